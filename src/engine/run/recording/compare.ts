/** Two runs side by side. Events are compared by their meaning, so an edit that only renumbers objects makes no difference. */
import { diffArrays } from 'diff';
import type { TraceEvent } from '../../trace/event.ts';
import type { Sliced } from '../sliced.ts';
import { actorOf, meaningOf, printEvent } from './meaning.ts';
import { boundsOf } from './paging.ts';
import type { Recording } from './recording.ts';
import { sentenceOf } from './sentence.ts';

/** The next event of each run. */
export interface Place {
  readonly a: number;
  readonly b: number;
}

export interface Side {
  readonly seq: number;
  readonly text: string;
}

/** With both sides, the runs agree here. Otherwise only one has this event. */
export interface AlignedRow {
  readonly atUs: number;
  readonly a: Side | null;
  readonly b: Side | null;
}

interface Difference extends Place {
  readonly atUs: number;
  /** The run that has no more events there, if that is all the difference. */
  readonly ended: 'a' | 'b' | null;
}

export interface Comparison {
  /** Above 0 if either recording has lost its oldest events. */
  readonly fromUs: number;
  /** How many events agree before the first difference. */
  readonly same: number;
  /** Null if there is none. */
  readonly difference: Difference | null;
}

const EVENTS_PER_SLICE = 256;
/** Aligning takes time by the square of the differences, so a busy instant is aligned in parts. */
const EVENTS_PER_PART = 400;

export function* firstDifference(a: Recording, b: Recording): Sliced<Comparison> {
  // Of the instant at which a recording was cut, some events may be gone.
  const fromUs = Math.max(...[a, b].map(({ store, startUs }) => (store.firstSeq > 0 ? startUs + 1 : 0)));
  const start = { a: a.store.seqAt(fromUs), b: b.store.seqAt(fromUs) };
  for (let same = 0; ; same++) {
    const place = { a: start.a + same, b: start.b + same };
    const [left, right] = [a.store.event(place.a), b.store.event(place.b)];
    if (left === undefined && right === undefined) return { fromUs, same, difference: null };
    if (!left || !right || meaningOf(left, a.names) !== meaningOf(right, b.names)) {
      const ended = left ? (right ? null : 'b') : 'a';
      return { fromUs, same, difference: { ...place, atUs: earliestUs(a, b, place), ended } };
    }
    if (same % EVENTS_PER_SLICE === 0) yield same / (a.store.endSeq - start.a);
  }
}

/** `next` starts the following page, and is null at the end of both runs. */
export function* alignedRows(
  a: Recording,
  b: Recording,
  page: { from: Place; limit?: number },
): Sliced<{ rows: AlignedRow[]; next: Place | null }> {
  const [, limit] = boundsOf({ limit: page.limit });
  const rows: AlignedRow[] = [];
  const place = { a: Math.max(page.from.a, a.store.firstSeq), b: Math.max(page.from.b, b.store.firstSeq) };
  while (earliestUs(a, b, place) < Infinity) {
    if (rows.length === limit) return { rows, next: place };
    for (const row of rowsOf(a, b, alignPart(a, b, place)).slice(0, limit - rows.length)) {
      rows.push(row);
      if (row.a) place.a++;
      if (row.b) place.b++;
    }
    yield rows.length / limit;
  }
  return { rows, next: null };
}

type Pair = readonly [TraceEvent | undefined, TraceEvent | undefined];

function alignPart(a: Recording, b: Recording, place: Place): Pair[] {
  const atUs = earliestUs(a, b, place);
  const [left, right] = [partOf(a, place.a, atUs), partOf(b, place.b, atUs)];
  const isCut = left.length === EVENTS_PER_PART || right.length === EVENTS_PER_PART;
  const changes = diffArrays(
    left.map((event) => meaningOf(event, a.names)),
    right.map((event) => meaningOf(event, b.names)),
  );
  const pairs = changes.flatMap(({ added, removed, value }) =>
    value.map((): Pair => [added ? undefined : left.shift(), removed ? undefined : right.shift()]),
  );
  // What follows the last agreement may have its partner just beyond the cut.
  const agreed = pairs.findLastIndex(([one, other]) => one && other) + 1;
  return isCut && agreed > 0 ? pairs.slice(0, agreed) : pairs;
}

function partOf({ store }: Recording, fromSeq: number, atUs: number): TraceEvent[] {
  return [...store.events(fromSeq, Math.min(store.seqAfter(atUs), fromSeq + EVENTS_PER_PART))];
}

function earliestUs(a: Recording, b: Recording, place: Place): number {
  return Math.min(a.store.timeOf(place.a) ?? Infinity, b.store.timeOf(place.b) ?? Infinity);
}

/** A sentence leaves details out. So where both runs have an event of their own that reads the same, all fields are shown. */
function rowsOf(a: Recording, b: Recording, pairs: readonly Pair[]): AlignedRow[] {
  const rows = pairs.map(([left, right]) => ({
    atUs: (left ?? right)?.atUs ?? 0,
    a: sideOf(left, (event) => wordsOf(a, event)),
    b: sideOf(right, (event) => wordsOf(b, event)),
  }));
  const onlyInA = new Set(rows.flatMap((row) => (row.a && !row.b ? row.a.text : [])));
  const alike = new Set(rows.flatMap((row) => (row.b && !row.a && onlyInA.has(row.b.text) ? row.b.text : [])));
  return rows.map((row, at) => {
    const [left, right] = pairs[at]!;
    if ((left && right) || !alike.has((row.a ?? row.b)!.text)) return row;
    return {
      ...row,
      a: sideOf(left, (event) => printEvent(event, a.names)),
      b: sideOf(right, (event) => printEvent(event, b.names)),
    };
  });
}

function sideOf(event: TraceEvent | undefined, print: (event: TraceEvent) => string): Side | null {
  return event ? { seq: event.seq, text: print(event) } : null;
}

/** On one line. A probe's text is the author's own, and needs no sentence. */
function wordsOf(recording: Recording, event: TraceEvent): string {
  if (event.kind === 'probe') return printEvent(event, recording.names);
  return sentenceOf(recording, event, actorOf(event, recording.names) ?? '').replaceAll(/\s*\n\s*/g, ' ');
}
