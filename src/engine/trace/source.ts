/** All that an explanation asks of the past. A store of a live run and a recording both answer it. */
import type { ObjectId } from '../terms/value.ts';
import type { TraceEvent } from './event.ts';

export interface EventQuery {
  /** Both ends count. */
  readonly fromUs: number;
  readonly toUs: number;
  readonly kinds: readonly TraceEvent['kind'][];
  /** Only the events whose `by` is this. */
  readonly by?: ObjectId | undefined;
}

/** What is no longer kept is answered with nothing. */
export interface TraceSource {
  event(seq: number): TraceEvent | undefined;
  /** The first event for which `introducedBy` gives the id. A definition has none, unless a program injects it. */
  introducing(id: ObjectId): TraceEvent | undefined;
  /** In order of `seq`. */
  select(query: EventQuery): Iterable<TraceEvent>;
}

/** The id by which later events cite this one. */
export function introducedBy(event: TraceEvent): ObjectId | undefined {
  if (event.kind === 'injected') return event.object;
  if (event.kind === 'learned') return event.model;
  return 'footing' in event ? event.fact.id : undefined;
}
