/**
 * Everything that can be asked of a recording. To add a question, write a function that takes the `Recording` first
 * and name it in `TABLE`. If it needs an index over all events, name that in `INDEXES` and get it with `store.index`.
 *
 * Arguments and answers travel as JSON, so absence is `null`. A query that may take long is `Sliced`,
 * and its progress goes from 0 to 1.
 */
import type { IndexClass } from '../../trace/store.ts';
import type { Sliced } from '../sliced.ts';
import { alignedRows, firstDifference } from './compare.ts';
import { changes, describe, event, events, introducing, labelled, neighbours } from './event-queries.ts';
import { FACULTY_INDEXES, FACULTY_QUERIES } from './faculties/queries.ts';
import { groups, histogram, views } from './memory-queries.ts';
import type { Recording } from './recording.ts';
import { replay } from './replay.ts';
import { TIMELINE_INDEXES, TIMELINE_QUERIES } from './timeline/queries.ts';
import { EXPLAIN_INDEXES, EXPLAIN_QUERIES } from './explain/queries.ts';
import { AGENT_INDEXES, AGENT_QUERIES } from './agent/queries.ts';
import { LEARNED_INDEXES, LEARNED_QUERIES } from './learned/queries.ts';
import { GRAPH_INDEXES, GRAPH_QUERIES } from './graph/queries.ts';
import { LOAD_INDEXES, LOAD_QUERIES } from './load/queries.ts';
import { WORLD_INDEXES, WORLD_QUERIES } from './world/queries.ts';

const TABLE = {
  alignedRows,
  changes,
  describe,
  event,
  events,
  firstDifference,
  groups,
  histogram,
  introducing,
  labelled,
  neighbours,
  replay,
  views,
  ...FACULTY_QUERIES,
  ...LOAD_QUERIES,
  ...GRAPH_QUERIES,
  ...LEARNED_QUERIES,
  ...AGENT_QUERIES,
  ...EXPLAIN_QUERIES,
  ...TIMELINE_QUERIES,
  ...WORLD_QUERIES,
};

/** These are built while a recording opens, so that no query has to wait for a pass over all events. */
export const INDEXES: readonly IndexClass[] = [
  ...TIMELINE_INDEXES,
  ...EXPLAIN_INDEXES,
  ...AGENT_INDEXES,
  ...LEARNED_INDEXES,
  ...LOAD_INDEXES,
  ...FACULTY_INDEXES,
  ...GRAPH_INDEXES,
  ...WORLD_INDEXES,
];

export type Query = keyof typeof TABLE;

/** Stands for an open recording, where a query takes a second one. */
export interface RecordingHandle {
  readonly recording: number;
}

type Sent<Given> = { [At in keyof Given]: Given[At] extends Recording ? RecordingHandle : Given[At] };
export type Arguments<Q extends Query> =
  Parameters<(typeof TABLE)[Q]> extends [Recording, ...infer Rest] ? Sent<Rest> : never;
export type Answer<Q extends Query> =
  ReturnType<(typeof TABLE)[Q]> extends Sliced<infer Result> ? Result : ReturnType<(typeof TABLE)[Q]>;

/** `rest` has recordings in place of their handles. */
export function* answer(recording: Recording, query: string, rest: readonly unknown[]): Sliced<unknown> {
  if (!Object.hasOwn(TABLE, query)) throw new Error(`there is no query named "${query}"`);
  const result: unknown = Reflect.apply(Reflect.get(TABLE, query), undefined, [recording, ...rest]);
  return isSliced(result) ? yield* result : result;
}

function isSliced(result: unknown): result is Sliced<unknown> {
  return Object.prototype.toString.call(result) === '[object Generator]';
}
