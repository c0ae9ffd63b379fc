/**
 * The order of a run's jobs. All reductions that follow from one event run before the next event.
 *
 * Left alone this is the `instant` clock, on which work takes no time. On the others time also passes between two
 * jobs, with `moveTo`: when the workload has got ahead of it, or when a caller has read the wall clock. What fell due
 * meanwhile then runs late, in its usual order.
 *
 * Invariant: the order of jobs depends on nothing but the jobs, and so not on how `advance` slices them.
 */
import TinyQueue from 'tinyqueue';
import { RUN_LIMITS } from '../settings/run-limits.ts';
import { WORK_COSTS } from '../settings/work-costs.ts';
import { UNBOXED } from '../terms/unboxed.ts';
import type { Meter } from './meter.ts';
import type { MemoryObject } from './object.ts';
import { ReductionQueue } from './reduction-queue.ts';
import { limitText, RunError } from './reporter.ts';
import type { Workload } from './workload.ts';

/** A due time that is ahead of every other event. */
export const AT_ONCE = -1;

interface TimedEvent {
  readonly dueUs: number;
  readonly scheduledUs: number;
  readonly order: number;
  readonly run: () => void;
  readonly subject: MemoryObject | undefined;
}

export interface SchedulerHooks {
  /** The start of a frame. It comes after the events of its instant, except at time 0. */
  tick(): void;
  /** A loop of reductions was interrupted to let time pass. */
  interrupted(): void;
}

export class Scheduler {
  nowUs: number = UNBOXED;
  /** Reductions, starts of their generations, events and ticks that have been done. */
  jobs = 0;
  /** Once this is set, `advance` returns after the present job. */
  isHalted = false;
  /** Asked before each job, if a device can keep the run waiting. */
  isHeld: (() => boolean) | undefined = undefined;
  readonly reductions: ReductionQueue;
  private readonly events = new TinyQueue<TimedEvent>([], (a, b) => a.dueUs - b.dueUs || a.order - b.order);
  private eventCount = 0;
  private immediateTimers = 0;
  private nextTickUs: number;
  private generations = 0;
  private reductionsThisFrame = 0;
  private interruptedThisFrame = false;
  /** Events that were due before this go ahead of the next generation. */
  private overdueUs = -Infinity;
  private stopped = false;

  constructor(
    readonly frameUs: number,
    private readonly endUs: number,
    private readonly meter: Meter,
    /** Absent on the instant clock. */
    readonly workload: Workload | undefined,
    private readonly hooks: SchedulerHooks,
  ) {
    this.nowUs = 0;
    this.reductions = new ReductionQueue(meter);
    this.nextTickUs = frameUs;
  }

  /** Events that are due together run in the order they were scheduled. `subject` is who to blame for too many. */
  schedule(dueUs: number, run: () => void, subject?: MemoryObject): void {
    this.events.push({ dueUs, scheduledUs: this.nowUs, order: this.eventCount++, run, subject });
    if (this.events.length > RUN_LIMITS.events) {
      throw runaway(subject, `More than ${limitText('events')} timers and injections are waiting`);
    }
    if (subject && dueUs <= this.nowUs && ++this.immediateTimers > RUN_LIMITS.immediateTimers) {
      throw runaway(subject, `More than ${limitText('immediateTimers')} timers were set with no time passing`);
    }
  }

  stop(): void {
    this.stopped = true;
  }

  /** When the next job is due. */
  get nextUs(): number {
    const { reductions, nowUs } = this;
    const isBusy = reductions.hasMore || (reductions.hasNextGeneration && !this.isAtGenerationLimit);
    if (isBusy || nowUs >= this.endUs) return nowUs;
    return Math.max(nowUs, this.nextStepUs);
  }

  /** The frame after the one that has last begun is due already. */
  get isFrameBehind(): boolean {
    return this.nextTickUs <= this.nowUs;
  }

  /** Never on the instant clock. */
  get wasBehind(): boolean {
    return this.workload?.wasBehind === true;
  }

  /** Whether the next job starts a frame. */
  get isTickNext(): boolean {
    const { reductions, nextTickUs } = this;
    if (reductions.hasMore || this.nowUs >= this.endUs) return false;
    if ((this.events.peek()?.dueUs ?? Infinity) <= nextTickUs) return false;
    const isOverdue = this.workload !== undefined && (this.isStarved || nextTickUs < this.overdueUs);
    return isOverdue || !reductions.hasNextGeneration || this.isAtGenerationLimit;
  }

  /** @returns whether the run goes on */
  advance(workLimit: number, untilUs: number): boolean {
    for (let work = 0; work < workLimit && !this.stopped && !this.isHalted; work++) {
      if (untilUs !== Infinity && this.nextUs > untilUs) break;
      if (this.isHeld?.()) break;
      this.jobs++;
      if (this.workload) this.doTimedJob(this.workload);
      else if (this.reductions.runOne()) this.reductionsThisFrame++;
      else if (!this.startGeneration()) this.step();
    }
    return !this.stopped;
  }

  private doTimedJob(workload: Workload): void {
    const { reductions } = this;
    workload.beginJob(this.nowUs, reductions.depth);
    if (reductions.runOne()) this.reductionsThisFrame++;
    else if (this.hasOverdueEvents() || !this.startGeneration()) this.step();
    workload.endJob(this.nowUs, reductions.depth);
    if (workload.freeUs - this.nextUs > workload.grainUs) this.moveTo(Math.floor(workload.freeUs));
  }

  /**
   * Behind time, what a program injects for later is due at once, so its reductions may never run out. The updates and
   * deadlines that free memory must then get their turn all the same.
   */
  private hasOverdueEvents(): boolean {
    if (this.isStarved) this.overdueUs = this.nowUs;
    return this.nextStepUs < this.overdueUs;
  }

  private get isStarved(): boolean {
    return this.generations >= RUN_LIMITS.generationsWhenLate && this.nextStepUs + this.frameUs <= this.nowUs;
  }

  private get nextStepUs(): number {
    return Math.min(this.events.peek()?.dueUs ?? Infinity, this.nextTickUs);
  }

  private get isAtGenerationLimit(): boolean {
    const isCongested = this.interruptedThisFrame && this.reductionsThisFrame >= RUN_LIMITS.reductionsPerFrame;
    return this.generations >= (isCongested ? 1 : RUN_LIMITS.generations);
  }

  private startGeneration(): boolean {
    if (!this.reductions.hasNextGeneration) return false;
    if (this.isAtGenerationLimit) {
      if (!this.interruptedThisFrame) this.hooks.interrupted();
      this.interruptedThisFrame = true;
      return false;
    }
    this.generations++;
    this.reductions.startNextGeneration();
    return true;
  }

  /** The first step at or after the end still runs, with its reductions, as it does in OpenAERA. */
  private step(): void {
    this.generations = 0;
    if (this.nowUs >= this.endUs) return this.stop();
    const event = (this.events.peek()?.dueUs ?? Infinity) <= this.nextTickUs ? this.events.pop() : undefined;
    if (event === undefined) return this.tick();
    this.workload?.beginEvent(Math.max(event.dueUs, event.scheduledUs));
    this.moveTo(event.dueUs);
    const { subject } = event;
    this.meter.enter?.({ activity: 'event', subject, group: subject?.views[0]?.host });
    this.meter.spend(WORK_COSTS.event);
    event.run();
    this.meter.leave?.();
  }

  private tick(): void {
    this.workload?.beginEvent(this.nextTickUs);
    this.moveTo(this.nextTickUs);
    this.nextTickUs += this.frameUs;
    this.reductionsThisFrame = 0;
    this.interruptedThisFrame = false;
    this.meter.enter?.({ activity: 'tick' });
    this.meter.spend(WORK_COSTS.event);
    this.hooks.tick();
    this.meter.leave?.();
  }

  /** Never backwards. */
  moveTo(timeUs: number): void {
    if (timeUs <= this.nowUs) return;
    this.nowUs = timeUs;
    this.immediateTimers = 0;
  }
}

/** The error for a limit that `culprit` was the one to go past. */
export function runaway(culprit: MemoryObject | undefined, excess: string): RunError {
  const source = culprit ? `, the latest from "${culprit.name}"` : '';
  return new RunError('runaway', culprit?.site ?? 0, `${excess}${source}.`);
}
