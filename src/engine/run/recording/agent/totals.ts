/** What the status bar says of a run. A live run and its recording are counted by the same index. */
import type { ObjectId } from '../../../terms/value.ts';
import type { TraceEvent } from '../../../trace/event.ts';
import type { Recording } from '../recording.ts';

export interface Totals {
  readonly commands: number;
  /** Each drive counts once, by its latest outcome, however often it is raised. */
  readonly drivesMet: number;
  readonly drivesFailed: number;
  /** States and models that the run has learned, and still has. */
  readonly learned: number;
}

export class TotalsIndex {
  private commands = 0;
  private readonly learned = new Set<ObjectId>();
  /** As in the Drives panel, a drive goes by its top-level model, or by its entity if a faculty pursues it. */
  private readonly isMet = new Map<ObjectId, boolean>();
  private readonly entityOfPursuit = new Map<ObjectId, ObjectId>();

  add(event: TraceEvent): void {
    if (event.kind === 'command') this.commands++;
    else if (event.kind === 'learned') this.learned.add(event.model);
    else if (event.kind === 'deleted') this.learned.delete(event.model);
    else if (event.kind === 'drive-raised' && event.byFaculty) this.entityOfPursuit.set(event.drive.id, event.entity);
    else if (event.kind === 'outcome' && event.of === 'drive') {
      this.isMet.set(this.entityOfPursuit.get(event.fact.id) ?? event.by, event.success);
      this.entityOfPursuit.delete(event.fact.id);
    }
  }

  get totals(): Totals {
    const drivesMet = [...this.isMet.values()].filter(Boolean).length;
    const drivesFailed = this.isMet.size - drivesMet;
    return { commands: this.commands, drivesMet, drivesFailed, learned: this.learned.size };
  }
}

export function totals({ store }: Recording): Totals {
  return store.index(TotalsIndex).totals;
}
