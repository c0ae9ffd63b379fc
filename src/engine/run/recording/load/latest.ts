import { countBelow } from '../../../terms/ascending.ts';
import type { EventOf, TraceEvent } from '../../../trace/event.ts';
import type { TraceStore } from '../../../trace/store.ts';

/** The last event of a kind that came before `seq`. */
export function latestOf<Kind extends TraceEvent['kind']>(
  store: TraceStore,
  kind: Kind,
  seq: number,
): EventOf<Kind> | undefined {
  const seqs = store.seqsOfKind(kind);
  const event = store.event(seqs[countBelow(seqs, seq) - 1]);
  return isOfKind(event, kind) ? event : undefined;
}

export function isOfKind<Kind extends TraceEvent['kind']>(
  event: TraceEvent | undefined,
  kind: Kind,
): event is EventOf<Kind> {
  return event?.kind === kind;
}
