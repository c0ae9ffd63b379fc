/**
 * A trace that is too long to hold, indexed so that any event can be found at once.
 *
 * Invariant: of the events themselves only a few chunks are kept. All else is numbers in typed arrays.
 * Guarded by store.test.ts, which compares each lookup with a scan.
 */
import QuickLRU from 'quick-lru';
import type { Program } from '../language/program.ts';
import type { ObjectId } from '../terms/value.ts';
import { countBelow } from '../terms/ascending.ts';
import { Column, IdLists, IdTable } from './columns.ts';
import type { TraceEvent } from './event.ts';
import { introducedBy, type EventQuery, type TraceSource } from './source.ts';

/** What a panel wants to know of the whole trace. It sees each event once, in order, and must not keep it. */
export interface TraceIndex {
  add(event: TraceEvent): void;
}

export type IndexClass<Index extends TraceIndex = TraceIndex> = new (store: TraceStore) => Index;

const CACHED_CHUNKS = 32;

export class TraceStore implements TraceSource {
  /** Above 0 if the oldest events have made room for newer ones. */
  firstSeq = 0;
  /** One more than that of the last event. */
  endSeq = 0;
  private readonly loaders: (() => readonly TraceEvent[])[] = [];
  private readonly chunkSeqs = new Column();
  private readonly chunks = new QuickLRU<number, readonly TraceEvent[]>({ maxSize: CACHED_CHUNKS });
  /** Not among `chunks`, where each would live long enough to fill the old generation while a recording opens. */
  private newest: readonly TraceEvent[] = [];
  /** Each instant that has events, and the first of them. */
  private readonly instantsUs = new Column();
  private readonly instantSeqs = new Column();
  private readonly kinds = new Map<TraceEvent['kind'], Column>();
  private readonly introductions = new IdTable();
  private readonly actors = new IdLists();
  private readonly consumers = new IdLists();
  private readonly indexes = new Map<IndexClass, TraceIndex>();

  /** `program` is the one that ran, for an index that must know what a label stands for. */
  constructor(readonly program?: Program) {}

  /** Adds the next events. `reload` gives the same ones again. */
  append(events: readonly TraceEvent[], reload: () => readonly TraceEvent[] = () => events): void {
    const [first] = events;
    if (first === undefined) return;
    if (this.loaders.length === 0) this.firstSeq = first.seq;
    this.newest = events;
    this.loaders.push(reload);
    this.chunkSeqs.push(first.seq);
    this.endSeq = first.seq + events.length;
    const indexes = [...this.indexes.values()];
    for (const event of events) {
      this.enter(event);
      for (const index of indexes) index.add(event);
    }
  }

  /** The store's one index of that class. If it is new, it first reads all events so far. */
  index<Index extends TraceIndex>(Class: IndexClass<Index>): Index {
    const known = this.indexes.get(Class);
    if (known instanceof Class) return known;
    const index = new Class(this);
    for (const event of this.events()) index.add(event);
    this.indexes.set(Class, index);
    return index;
  }

  event(seq: number | undefined): TraceEvent | undefined {
    if (seq === undefined || !(seq >= this.firstSeq && seq < this.endSeq)) return undefined;
    const chunk = countBelow(this.chunkSeqs.values, seq + 1) - 1;
    return this.chunk(chunk)[seq - (this.chunkSeqs.at(chunk) ?? 0)];
  }

  /** From `fromSeq` up to, but without, `toSeq`. */
  *events(fromSeq: number = 0, toSeq: number = this.endSeq): Generator<TraceEvent, void> {
    const first = Math.max(0, countBelow(this.chunkSeqs.values, fromSeq + 1) - 1);
    for (let chunk = first; (this.chunkSeqs.at(chunk) ?? toSeq) < toSeq; chunk++) {
      const start = this.chunkSeqs.at(chunk) ?? 0;
      yield* this.chunk(chunk).slice(Math.max(0, fromSeq - start), toSeq - start);
    }
  }

  /** Both ends count. */
  between(fromUs: number, toUs: number): Iterable<TraceEvent> {
    return this.events(this.seqAt(fromUs), this.seqAfter(toUs));
  }

  /** The first event at that time or later, or else `endSeq`. */
  seqAt(atUs: number): number {
    return this.instantSeqs.at(countBelow(this.instantsUs.values, atUs)) ?? this.endSeq;
  }

  /** The first event after that time, or else `endSeq`. */
  seqAfter(atUs: number): number {
    const instant = countBelow(this.instantsUs.values, atUs);
    return this.instantSeqs.at(this.instantsUs.at(instant) === atUs ? instant + 1 : instant) ?? this.endSeq;
  }

  /** Reads no chunk. */
  timeOf(seq: number): number | undefined {
    return seq < this.endSeq ? this.instantsUs.at(countBelow(this.instantSeqs.values, seq + 1) - 1) : undefined;
  }

  introducing(id: ObjectId): TraceEvent | undefined {
    return this.event(this.introductions.get(id));
  }

  *select({ fromUs, toUs, kinds, by }: EventQuery): Iterable<TraceEvent> {
    const [fromSeq, toSeq] = [this.seqAt(fromUs), this.seqAfter(toUs)];
    const acted = by === undefined ? undefined : this.seqsOfActor(by);
    const lists = [...new Set(kinds)].map((kind) => within(this.seqsOfKind(kind), fromSeq, toSeq));
    const seqs = Float64Array.from(lists.flatMap((list) => [...(acted ? common(list, acted) : list)])).sort();
    for (const seq of seqs) {
      const event = this.event(seq);
      if (event && (by === undefined || ('by' in event && event.by === by))) yield event;
    }
  }

  /** Ascending, as the other lists are. */
  seqsOfKind(kind: TraceEvent['kind']): Float64Array {
    return this.kinds.get(kind)?.values ?? new Float64Array();
  }

  /** The events that have it as their `by` or their `model`. */
  seqsOfActor(id: ObjectId): Float64Array {
    return this.actors.get(id);
  }

  /** The events that have it in their `from`. */
  seqsOfConsumers(id: ObjectId): Float64Array {
    return this.consumers.get(id);
  }

  private chunk(number: number): readonly TraceEvent[] {
    if (number === this.loaders.length - 1) return this.newest;
    let events = this.chunks.get(number);
    if (events === undefined) this.chunks.set(number, (events = this.loaders[number]?.() ?? []));
    return events;
  }

  private enter(event: TraceEvent): void {
    const { seq, atUs, kind } = event;
    if (this.instantsUs.at(this.instantsUs.length - 1) !== atUs) {
      this.instantsUs.push(atUs);
      this.instantSeqs.push(seq);
    }
    let ofKind = this.kinds.get(kind);
    if (ofKind === undefined) this.kinds.set(kind, (ofKind = new Column()));
    ofKind.push(seq);
    const id = introducedBy(event);
    if (id !== undefined && this.introductions.get(id) === undefined) this.introductions.set(id, seq);
    if ('by' in event && event.by !== undefined) this.actors.add(event.by, seq);
    if ('model' in event && event.model !== undefined) this.actors.add(event.model, seq);
    if ('from' in event) for (const ground of event.from ?? []) this.consumers.add(ground, seq);
  }
}

/** The part of an ascending list from `fromSeq` up to, but without, `toSeq`. */
export function within(seqs: Float64Array, fromSeq: number, toSeq: number): Float64Array {
  return seqs.subarray(countBelow(seqs, fromSeq), countBelow(seqs, toSeq));
}

/** What two ascending lists share. */
export function common(a: Float64Array, b: Float64Array): Float64Array {
  return a.length > b.length ? common(b, a) : a.filter((seq) => b[countBelow(b, seq)] === seq);
}
