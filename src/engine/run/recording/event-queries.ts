import type { ObjectId } from '../../terms/value.ts';
import type { Input } from '../../trace/change.ts';
import type { TraceEvent } from '../../trace/event.ts';
import { common, within } from '../../trace/store.ts';
import type { Described } from './directory.ts';
import { boundsOf, type Page, type Paging } from './paging.ts';
import type { Recording } from './recording.ts';

/** An event must meet all that is given. Both ends of the time count. */
export interface EventFilter {
  readonly fromUs?: number;
  readonly toUs?: number;
  readonly kind?: TraceEvent['kind'];
  /** Its `by` or its `model`. */
  readonly actor?: ObjectId;
  /** One of its `from`. */
  readonly ground?: ObjectId;
}

export function event({ store }: Recording, seq: number): TraceEvent | null {
  return store.event(seq) ?? null;
}

export function introducing({ store }: Recording, id: ObjectId): TraceEvent | null {
  return store.introducing(id) ?? null;
}

export function events({ store }: Recording, filter: EventFilter & Paging): Page<TraceEvent> {
  const { fromUs = 0, toUs = Infinity, kind, actor, ground } = filter;
  const [fromSeq, toSeq] = [store.seqAt(fromUs), store.seqAfter(toUs)];
  const [start, end] = boundsOf(filter);
  const lists = [
    kind === undefined ? undefined : store.seqsOfKind(kind),
    actor === undefined ? undefined : store.seqsOfActor(actor),
    ground === undefined ? undefined : store.seqsOfConsumers(ground),
  ].flatMap((seqs) => (seqs ? [within(seqs, fromSeq, toSeq)] : []));
  if (lists.length === 0) {
    const items = [...store.events(fromSeq + start, Math.min(toSeq, fromSeq + end))];
    return { total: Math.max(0, toSeq - fromSeq), items };
  }
  const seqs = lists.reduce(common);
  return { total: seqs.length, items: [...seqs.subarray(start, end)].flatMap((seq) => store.event(seq) ?? []) };
}

export function describe(
  { names }: Recording,
  { ids, atUs }: { ids: readonly ObjectId[]; atUs?: number },
): (Described | null)[] {
  return ids.map((id) => names.describe(id, atUs) ?? null);
}

export function labelled({ names }: Recording, label: string): Described | null {
  return names.describe(names.idOf(label) ?? -1) ?? null;
}

export function changes(recording: Recording): Input[] {
  return [...recording.changes];
}

/** The nearest instants with events, on either side of a time. */
export function neighbours({ store }: Recording, atUs: number): { earlierUs: number | null; laterUs: number | null } {
  return {
    earlierUs: store.timeOf(store.seqAt(atUs) - 1) ?? null,
    laterUs: store.timeOf(store.seqAfter(atUs)) ?? null,
  };
}
