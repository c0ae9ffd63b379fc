/** The console of a recording, a page at a time. */
import { countBelow } from '../../../terms/ascending.ts';
import { Column } from '../../../trace/columns.ts';
import type { TraceEvent } from '../../../trace/event.ts';
import type { TraceIndex } from '../../../trace/store.ts';
import { boundsOf, type Paging } from '../paging.ts';
import type { Recording } from '../recording.ts';
import { consoleLine, NewsFilter, type Cast, type ConsoleLine } from './console-line.ts';

export class ConsoleIndex implements TraceIndex {
  readonly seqs = new Column();
  private readonly filter = new NewsFilter();

  add(event: TraceEvent): void {
    if (this.filter.isNews(event)) this.seqs.push(event.seq);
  }
}

/** How many lines there are, and how many of them had come by the end of that instant. */
export function consoleExtent({ store }: Recording, atUs: number): { total: number; passed: number } {
  const { values } = store.index(ConsoleIndex).seqs;
  return { total: values.length, passed: countBelow(values, store.seqAfter(atUs)) };
}

export function consoleLines(recording: Recording, paging: Paging): { offset: number; lines: (ConsoleLine | null)[] } {
  const { store } = recording;
  const [offset, end] = boundsOf(paging);
  const cast = castOf(recording);
  const events = [...store.index(ConsoleIndex).seqs.values.subarray(offset, end)].map((seq) => store.event(seq));
  return { offset, lines: events.map((event) => (event && consoleLine(event, cast)) ?? null) };
}

export function castOf({ names, store }: Recording): Cast {
  return {
    labelOf(id) {
      const name = names.nameOf(id);
      return name !== undefined && names.idOf(name) !== undefined ? name : undefined;
    },
    placeOf: (id) => names.describe(id)?.location ?? undefined,
    locate: (site) => names.locate(site) ?? undefined,
    raisedUs: (id) => store.introducing(id)?.atUs,
  };
}
