/**
 * Counts a run's work.
 *
 * Invariant: the count depends on the program, the settings and the input log alone, and so not on who listens.
 * Guarded by test/examples/congestion.test.ts.
 */
import type { Group } from './group.ts';
import type { MemoryObject } from './object.ts';

export type Activity = 'reduction' | 'event' | 'update' | 'tick' | 'planning' | 'simulating' | 'learning';

/** A job, or a part of one. */
export interface Task {
  readonly activity: Activity;
  /** The program, state or model at work. */
  readonly subject?: MemoryObject | undefined;
  readonly group?: Group | undefined;
  /** What it works on. A goal leads to the drive that is served. */
  readonly input?: MemoryObject | undefined;
}

/** Tasks nest. Each call gives the run's count so far, and is the moment to read a wall clock. It must change nothing. */
export interface WorkListener {
  enter(task: Task, units: number): void;
  leave(units: number): void;
}

export class Meter {
  units = 0;
  /** What is being built is only there to be looked at. */
  isShowing = false;
  /** Absent without a listener, so that `meter.enter?.({…})` builds nothing. */
  readonly enter: ((task: Task) => void) | undefined;
  readonly leave: (() => void) | undefined;

  constructor(listener: WorkListener | undefined) {
    this.enter = listener && ((task) => listener.enter(task, this.units));
    this.leave = listener && (() => listener.leave(this.units));
  }

  /** `cost` is one of `WORK_COSTS`. */
  spend(cost: number, count: number = 1): void {
    if (!this.isShowing) this.units += cost * count;
  }

  /** For work whose extent depends on whether there is a trace. It costs nothing, nor do its objects later on. */
  forShow<Result>(work: () => Result): Result {
    const { isShowing } = this;
    this.isShowing = true;
    const result = work();
    this.isShowing = isShowing;
    return result;
  }
}
