/** Says what was done about the load, by whom, and why. */
import { groupBy } from 'es-toolkit';
import { listed } from '../../../analysis/reading.ts';
import { COUNTERMEASURES } from '../../../settings/countermeasures.ts';
import { MILLISECOND_US } from '../../../terms/time.ts';
import type { CompactionEvent, RestorationReason } from '../../../trace/compaction.ts';
import { NO_ID, type EventOf, type TraceEvent } from '../../../trace/event.ts';
import { timeWords } from '../../../trace/fact-words.ts';
import type { Sample } from '../../../trace/load.ts';
import type { Recording } from '../recording.ts';
import { latestOf } from './latest.ts';

const MOST_NAMED = 6;

const WHY_RESTORED: Readonly<Record<RestorationReason, string>> = {
  failed: 'a prediction of one of them failed',
  inactive: 'one of them is no longer active',
  removed: 'one of them was deleted or edited',
  requirement: 'one of them got a requirement',
  shared: 'something else has a use for a step between them',
  extended: 'a longer path takes their place',
};

/** Nothing for an event of any other kind. */
export function loadSentence(recording: Recording, event: TraceEvent): string | undefined {
  if (event.kind === 'countermeasure') return actionSentence(recording, [event]);
  if (event.kind === 'sampled') return `The agent ${strainWords(event)}.`;
  if (event.kind === 'compacted') return `${pathWords(recording, event)} were compacted into one generator.`;
  if (event.kind !== 'restored') return undefined;
  return `${pathWords(recording, event)} were restored: ${WHY_RESTORED[event.reason]}.`;
}

/** For changes that one actor made at one time. */
export function actionSentence(recording: Recording, events: readonly EventOf<'countermeasure'>[]): string {
  const [first] = events;
  if (first === undefined) return '';
  const moves = (verb: string, sign: number): string[] => {
    const moved = events.filter(({ level, was }) => Math.sign(level - was) === sign);
    const parts = Object.entries(groupBy(moved, ({ level }) => level)).map(([level, alike]) => {
      const names = new Set(alike.map(({ name }) => name));
      return `${names.size === COUNTERMEASURES.length ? 'all five' : listed([...names])} to ${level}`;
    });
    return parts.length > 0 ? [`${verb} ${parts.toReversed().join(', and ')}`] : [];
  };
  const what = [...moves('raised', 1), ...moves('lowered', -1)].join(', and ');
  return `${whoSet(recording, first)} ${what}${groundsOf(recording, first)}.`;
}

function whoSet({ names }: Recording, { source, by = NO_ID }: EventOf<'countermeasure'>): string {
  if (source === 'program') return names.nameOf(by) ?? 'A program';
  return { settings: 'The settings', hand: 'You', controller: 'The meta-controller' }[source];
}

function groundsOf({ store, names }: Recording, { source, seq, from }: EventOf<'countermeasure'>): string {
  const sample = source === 'controller' ? latestOf(store, 'sampled', seq) : undefined;
  if (sample) return `: the agent ${strainWords(sample)}`;
  const inputs = from.flatMap((id) => names.nameOf(id) ?? []);
  return inputs.length > 0 ? `, on seeing ${listed(inputs)}` : '';
}

function strainWords({ load, worstLatencyUs }: Sample): string {
  const lateUs = Math.round(worstLatencyUs / MILLISECOND_US) * MILLISECOND_US;
  const lateness = lateUs > 0 ? `was up to ${timeWords(lateUs)} late` : 'was on time';
  return `used ${Math.round(100 * load)}% of its capacity and ${lateness}`;
}

function pathWords({ names }: Recording, { path }: CompactionEvent): string {
  const all = path.map((id) => names.nameOf(id) ?? 'a model');
  return all.length > MOST_NAMED ? `The ${all.length} models from ${all[0]} to ${all.at(-1)}` : listed(all);
}
