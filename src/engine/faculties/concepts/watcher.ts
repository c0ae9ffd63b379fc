/** Follows another actor from taking a thing until that thing is at rest. It sees only states, and infers the operators. */
import { minBy } from 'es-toolkit';
import { distance, lengthOf, times, type Vector } from '../../terms/space.ts';
import { valueIn, vectorOf } from '../body.ts';
import type { Part } from './part.ts';
import { NO_STATE, type Deed } from './procedure.ts';
import type { Surroundings } from './surroundings.ts';

export interface Demonstration {
  readonly actor: Part;
  readonly thing: Part;
  /** Of the hand while it held the thing, scaled from the actor's height to the agent's. */
  readonly path: readonly Vector[];
  readonly ending: Deed;
  /** What the thing came to rest at, which is taken for the actor's goal, and how far from that the actor let go. */
  readonly target: Part | undefined;
  readonly stance: number;
}

interface Episode {
  readonly actor: Part;
  readonly thing: Part;
  readonly path: Vector[];
  frames: number;
  parting?: { readonly ending: Deed; readonly from: Vector };
}

const OWN_HEIGHT = 1;
/** In metres a second. */
const THROWN = 1;
const AT_TARGET = 0.4;
const LONGEST_FRAMES = 300;

function endingOf({ seen }: Part): Deed {
  if (seen === undefined) return ['eat', NO_STATE];
  const speed = lengthOf(seen.motion);
  return speed < THROWN ? ['release', NO_STATE] : ['throw', [speed, Math.asin(seen.motion.z / speed), 0]];
}

export class Watcher {
  private episode: Episode | undefined;

  constructor(private readonly surroundings: Surroundings) {}

  /** What an actor holds, or has just let go. */
  get thing(): Part | undefined {
    return this.episode?.thing;
  }

  /** Once in each frame. */
  update(): Demonstration | undefined {
    const episode = (this.episode ??= this.begin());
    if (episode === undefined) return undefined;
    const { actor, thing, path, parting } = episode;
    if (++episode.frames > LONGEST_FRAMES || !(parting ? thing : actor).seen) return (this.episode = undefined);
    if (parting) return thing.isAtRest ? this.end(episode, parting) : undefined;
    const { readings } = actor.seen!;
    path.push(times(vectorOf(valueIn(readings, 'arm')), OWN_HEIGHT / actor.size.z));
    if (this.heldBy(actor) === thing) return undefined;
    episode.parting = { ending: endingOf(thing), from: actor.at };
    return thing.seen ? undefined : this.end(episode, episode.parting);
  }

  private heldBy({ seen }: Part): Part | undefined {
    const slot = seen && valueIn(seen.readings, 'holding');
    return slot ? this.surroundings.inView.find((part) => part.seen?.slot === slot) : undefined;
  }

  private begin(): Episode | undefined {
    const actor = this.surroundings.inView.find((part) => this.heldBy(part));
    return actor && { actor, thing: this.heldBy(actor)!, path: [], frames: 0 };
  }

  private end({ actor, thing, path }: Episode, { ending, from }: NonNullable<Episode['parting']>): Demonstration {
    this.episode = undefined;
    const gapOf = ({ at }: Part): number => distance(at, thing.at);
    const near = this.surroundings.inView.filter((part) => part !== thing && part !== actor && gapOf(part) < AT_TARGET);
    const target = minBy(near, gapOf);
    return { actor, thing, path, ending, target, stance: target ? distance(from, target.at) : 0 };
  }
}
