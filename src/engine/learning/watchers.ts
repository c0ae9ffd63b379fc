/** Notices when a reading differs from the one before it, and whether any model had something to say about that. */
import type { Executive } from '../executive/executive.ts';
import type { Group } from '../executive/group.ts';
import type { MemoryObject } from '../executive/object.ts';
import type { Perishable } from '../executive/sweeper.ts';
import { areRivals } from '../terms/evidence.ts';
import { keyOf, valuesMatch, type Tolerance } from '../terms/matching.ts';
import { hasRole, ObjectValue, type Value } from '../terms/value.ts';
import type { Observation } from './observation-log.ts';
import { attributeOf } from './values.ts';

export interface Watch {
  readonly premise: Observation;
  /** The update of the primary group at which it ends. */
  readonly untilUs: number;
  /** The original of a held reading, which stays true until another value comes. */
  readonly source: MemoryObject | undefined;
}

/** What is known of one attribute of one object. */
interface Track {
  watch: Watch | undefined;
  predictedUs: number;
}

export type Verdict =
  { readonly kind: 'new' | 'repeated' | 'predicted' } | { readonly kind: 'changed'; readonly premise: Observation };

export class Watchers {
  /** By attribute, then by object. */
  private readonly tracks = new Map<unknown, Map<unknown, Track>>();

  constructor(
    private readonly executive: Executive,
    private readonly primary: Group,
    private readonly tolerance: Tolerance,
  ) {}

  watch(watch: Watch): void {
    this.trackOf(watch.premise.fact.payload).watch = watch;
  }

  /** Any real prediction on the subject excuses the next change, whether or not it holds: that is for rating to judge. */
  predicted(payload: Value): void {
    this.trackOf(payload).predictedUs = this.executive.nowUs;
  }

  /** Compares a fact with the reading that is being watched, which ends that watch if the two are comparable. */
  compare({ fact }: Observation): Verdict {
    const track = this.tracks.get(attributeOf(fact.payload))?.get(objectKeyOf(fact.payload));
    const watch = track?.watch;
    if (!track || !watch || fact.afterUs < watch.premise.fact.afterUs) return { kind: 'new' };
    const { premise, source, untilUs } = watch;
    const isSame = valuesMatch(fact.payload, premise.fact.payload, this.tolerance);
    const areAsserted = !fact.negated && !premise.fact.negated;
    if (!isSame && !(areAsserted && areRivals(fact.payload, premise.fact.payload, this.tolerance)))
      return { kind: 'new' };
    track.watch = undefined;
    const { nowUs, memory } = this.executive;
    const isInTime = nowUs < untilUs || this.primary.nextUpdateUs === untilUs;
    if (isSame && fact.negated === premise.fact.negated) return { kind: isInTime ? 'repeated' : 'new' };
    if (source) for (const outdated of [source, premise.fact.object ?? source]) memory.kill(outdated);
    if (!isInTime || fact.afterUs === premise.fact.afterUs) return { kind: 'new' };
    return track.predictedUs >= premise.heardUs - this.tolerance.timeUs
      ? { kind: 'predicted' }
      : { kind: 'changed', premise };
  }

  private trackOf(payload: Value): Track {
    const attribute = attributeOf(payload);
    const object = objectKeyOf(payload);
    const ofAttribute = this.tracks.get(attribute) ?? new Map<unknown, Track>();
    let track = ofAttribute.get(object);
    if (track) return track;
    track = { watch: undefined, predictedUs: -Infinity };
    this.tracks.set(attribute, ofAttribute.set(object, track));
    this.executive.sweeper.add(this.forgetting(track, attribute, object), Infinity);
    return track;
  }

  private forgetting(track: Track, attribute: unknown, object: unknown): Perishable {
    return {
      sweep: (nowUs) => {
        if (nowUs <= Math.max(track.watch?.untilUs ?? 0, track.predictedUs + this.tolerance.timeUs)) return Infinity;
        const ofAttribute = this.tracks.get(attribute);
        if (ofAttribute?.delete(object) === true && ofAttribute.size === 0) this.tracks.delete(attribute);
        return undefined;
      },
    };
  }
}

function objectKeyOf(payload: Value): unknown {
  if (!hasRole(payload, 'mk.val')) return keyOf(payload);
  const object = payload.members[0] ?? null;
  return object instanceof ObjectValue ? object : keyOf(object);
}
