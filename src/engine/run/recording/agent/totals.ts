/** What the status bar says of a run, counted as the console tells it. */
import type { ObjectId } from '../../../terms/value.ts';
import type { TraceEvent } from '../../../trace/event.ts';
import type { Recording } from '../recording.ts';
import { NewsFilter } from '../timeline/console-line.ts';

export interface Totals {
  readonly commands: number;
  readonly drivesMet: number;
  readonly drivesFailed: number;
  /** States and models that the run has learned, and still has. */
  readonly learned: number;
}

export class TotalsIndex {
  readonly counts = { commands: 0, drivesMet: 0, drivesFailed: 0 };
  readonly learned = new Set<ObjectId>();
  private readonly filter = new NewsFilter();

  add(event: TraceEvent): void {
    if (!this.filter.isNews(event)) return;
    if (event.kind === 'command') this.counts.commands++;
    else if (event.kind === 'outcome') this.counts[event.success ? 'drivesMet' : 'drivesFailed']++;
    else if (event.kind === 'learned') this.learned.add(event.model);
    else if (event.kind === 'deleted') this.learned.delete(event.model);
  }
}

export function totals({ store }: Recording): Totals {
  const { counts, learned } = store.index(TotalsIndex);
  return { ...counts, learned: learned.size };
}
