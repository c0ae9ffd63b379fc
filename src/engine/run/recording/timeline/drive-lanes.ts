/** A lane for each drive, with the states that it went through. */
import { MAX_TIME_US } from '../../../terms/time.ts';
import type { ObjectId } from '../../../terms/value.ts';
import { DriveHistory, type DriveMoment, type DriveState } from '../../../trace/drive-history.ts';
import type { Recording } from '../recording.ts';
import { Lane, type Look } from './lane.ts';
import { subjectOf } from './subject.ts';

/** The words come before the target. */
const STATES: Readonly<Record<DriveState, readonly [look: Look, words: string]>> = {
  ignored: ['stalled', 'ignored'],
  unmatched: ['stalled', 'gives no goal'],
  muted: ['stalled', 'muted'],
  shed: ['stalled', 'switched off'],
  planning: ['drive', 'wants'],
  pursued: ['drive', 'wants'],
  'held-back': ['stalled', 'held back from'],
  'no-plan': ['stalled', 'no plan for'],
  secured: ['drive', 'expects'],
  met: ['success', 'met'],
  failed: ['failure', 'failed'],
};

export class DriveLanes {
  readonly byKey = new Map<string, Lane>();
  /** How many moments of each top-level model are in its lane. */
  private readonly counts = new Map<ObjectId, number>();

  catchUp({ store, names }: Recording): void {
    const entities = new Set<ObjectId>();
    for (const { entity, model, moments } of store.index(DriveHistory).records()) {
      const key = `drive ${model}`;
      let lane = this.byKey.get(key);
      if (lane === undefined && moments.length > 0) {
        const name = names.nameOf(entity) ?? 'a drive';
        const title = entities.has(entity) ? `${name} (${names.nameOf(model) ?? 'another model'})` : name;
        this.byKey.set(key, (lane = new Lane(key, 'drive', title)));
      }
      entities.add(entity);
      for (const moment of moments.slice(this.counts.get(model) ?? 0)) enter(lane!, model, moment);
      this.counts.set(model, moments.length);
    }
  }
}

function enter(lane: Lane, actor: ObjectId, { seq, atUs, state, target }: DriveMoment): void {
  const [look, words] = STATES[state];
  for (const { track } of lane.layers) track.close(atUs);
  const endUs = state === 'met' || state === 'failed' ? atUs : MAX_TIME_US;
  const hasTarget = look === 'drive' || state === 'held-back' || state === 'no-plan';
  const label = hasTarget ? `${words} ${target ? subjectOf(target).caption : 'its goal'}` : words;
  lane.trackOf(look, false, 0).add({ startUs: atUs, endUs, seq, actor, label, values: [] });
}
