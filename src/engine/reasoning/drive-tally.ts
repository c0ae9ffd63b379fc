import type { Goal } from './goal.ts';

/** What came of the drives of one priority. Those that are neither met nor missed are open, or were never taken up. */
export interface DriveCounts {
  readonly priority: number;
  raised: number;
  met: number;
  missed: number;
  /** Switched off for a while or for good. They are also among the others. */
  shed: number;
}

export class DriveTally {
  raised = 0;
  highestPriority = 0;
  /** Priorities are rounded, so that there are few. */
  readonly byPriority = new Map<number, DriveCounts>();
  private readonly countsOf = new WeakMap<Goal, DriveCounts>();
  private readonly shed = new WeakSet<Goal>();

  /** A drive counts once, however many top-level models take it. */
  noteRaised(drive: Goal, exactPriority: number): void {
    if (this.countsOf.has(drive)) return;
    const priority = Math.round(exactPriority * 1000) / 1000;
    const counts = this.byPriority.get(priority) ?? { priority, raised: 0, met: 0, missed: 0, shed: 0 };
    this.byPriority.set(priority, counts);
    this.countsOf.set(drive, counts);
    this.highestPriority = Math.max(this.highestPriority, exactPriority);
    this.raised++;
    counts.raised++;
  }

  noteShed(drive: Goal): void {
    if (!this.shed.has(drive)) this.count(drive, 'shed');
    this.shed.add(drive);
  }

  count(drive: Goal, what: 'met' | 'missed' | 'shed'): void {
    const counts = this.countsOf.get(drive);
    if (counts) counts[what]++;
  }
}
