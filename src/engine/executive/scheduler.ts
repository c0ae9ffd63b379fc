/**
 * The `instant` clock: work takes no time. All reductions that follow from one event run before the next event.
 *
 * Invariant: the order of jobs depends on nothing but the jobs, and so not on how `advance` slices them.
 */
import TinyQueue from 'tinyqueue';
import { RUN_LIMITS } from '../settings/run-limits.ts';
import type { MemoryObject } from './object.ts';
import { ReductionQueue } from './reduction-queue.ts';
import { RunError } from './reporter.ts';

/** A due time that is ahead of every other event. */
export const AT_ONCE = -1;

interface TimedEvent {
  readonly dueUs: number;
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
  nowUs = 0;
  readonly reductions = new ReductionQueue();
  private readonly events = new TinyQueue<TimedEvent>([], (a, b) => a.dueUs - b.dueUs || a.order - b.order);
  private eventCount = 0;
  private eventsThisInstant = 0;
  private nextTickUs: number;
  private generations = 0;
  private reductionsThisFrame = 0;
  private interruptedThisFrame = false;
  private stopped = false;

  constructor(
    readonly frameUs: number,
    private readonly endUs: number,
    private readonly hooks: SchedulerHooks,
  ) {
    this.nextTickUs = frameUs;
  }

  /** Events that are due together run in the order they were scheduled. `subject` is who to blame for too many. */
  schedule(dueUs: number, run: () => void, subject?: MemoryObject): void {
    this.events.push({ dueUs, order: this.eventCount++, run, subject });
    if (this.events.length > RUN_LIMITS.events) throw tooManyEvents(subject, 'are waiting');
  }

  stop(): void {
    this.stopped = true;
  }

  /** @returns whether the run goes on */
  advance(workLimit: number): boolean {
    for (let work = 0; work < workLimit && !this.stopped; work++) {
      if (this.reductions.runOne()) this.reductionsThisFrame++;
      else if (!this.startGeneration()) this.step();
    }
    return !this.stopped;
  }

  private startGeneration(): boolean {
    if (!this.reductions.hasNextGeneration) return false;
    const isCongested = this.interruptedThisFrame && this.reductionsThisFrame >= RUN_LIMITS.reductionsPerFrame;
    if (this.generations >= (isCongested ? 1 : RUN_LIMITS.generations)) {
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
    if (event.dueUs > this.nowUs) [this.nowUs, this.eventsThisInstant] = [event.dueUs, 0];
    else if (event.subject && ++this.eventsThisInstant > RUN_LIMITS.events) {
      throw tooManyEvents(event.subject, 'are due in one instant');
    }
    event.run();
  }

  private tick(): void {
    this.nowUs = this.nextTickUs;
    this.nextTickUs += this.frameUs;
    this.eventsThisInstant = this.reductionsThisFrame = 0;
    this.interruptedThisFrame = false;
    this.hooks.tick();
  }
}

function tooManyEvents(subject: MemoryObject | undefined, how: string): RunError {
  const source = subject ? `, the latest from "${subject.name}"` : '';
  const limit = RUN_LIMITS.events.toLocaleString('en');
  return new RunError('runaway', subject?.site ?? 0, `More than ${limit} timers and injections ${how}${source}.`);
}
