import { RUN_LIMITS } from '../settings/run-limits.ts';
import { WORK_COSTS } from '../settings/work-costs.ts';
import type { Site } from '../terms/value.ts';
import type { Reducer } from './controller.ts';
import type { Meter } from './meter.ts';
import type { MemoryObject } from './object.ts';
import { limitText, RunError } from './reporter.ts';
import type { View } from './view.ts';

interface Reduction {
  readonly reducer: Reducer;
  readonly input: View;
  next: Reduction | undefined;
}

/** First in, first out, in generations: what one generation queues is the next. Most have few, so each is a linked list. */
export class ReductionQueue {
  /** How many are waiting, and how many have run, without those that are only for show. */
  depth = 0;
  done = 0;
  /** The reducer that ran last in this generation, or is running. */
  latest: Reducer | undefined = undefined;
  /** The first of the present generation, and the first of them that is still to run. */
  private present: Reduction | undefined = undefined;
  private due: Reduction | undefined = undefined;
  /** The ends and the length of the next generation. */
  private first: Reduction | undefined = undefined;
  private last: Reduction | undefined = undefined;
  private length = 0;

  constructor(private readonly meter: Meter) {}

  push(reducer: Reducer, input: View): void {
    if (!input.object.isForShow) this.depth++;
    else if (reducer.subject?.cls.isSchema === true) return;
    const reduction = { reducer, input, next: undefined };
    if (this.last) this.last.next = reduction;
    else this.first = reduction;
    this.last = reduction;
    if (++this.length <= RUN_LIMITS.queuedReductions) return;
    const { names, site } = this.busiest();
    const limit = limitText('queuedReductions');
    throw new RunError('runaway', site, `More than ${limit} reductions are waiting, most of them for ${names}.`);
  }

  /** In the present generation. */
  get hasMore(): boolean {
    return this.due !== undefined;
  }

  get hasNextGeneration(): boolean {
    return this.first !== undefined;
  }

  startNextGeneration(): void {
    this.present = this.due = this.first;
    this.latest = this.first = this.last = undefined;
    this.length = 0;
  }

  /** Runs one reduction of the present generation, if it has any left. */
  runOne(): boolean {
    if (this.due === undefined) return false;
    const { reducer, input, next } = this.due;
    this.due = next;
    this.latest = reducer;
    const { meter } = this;
    const { object, host } = input;
    meter.enter?.({ activity: 'reduction', subject: reducer.subject, group: host, input: object });
    if (!object.isForShow) {
      this.depth--;
      this.done++;
      meter.spend(WORK_COSTS.reduction);
    }
    reducer.reduce(input);
    meter.leave?.();
    return true;
  }

  /** The few programs, states and models that fill the present and the next generation. */
  busiest(): { names: string; site: Site } {
    const counts = new Map<MemoryObject, number>();
    for (const start of [this.present, this.first]) {
      for (let reduction = start; reduction; reduction = reduction.next) {
        const { subject } = reduction.reducer;
        if (subject) counts.set(subject, (counts.get(subject) ?? 0) + 1);
      }
    }
    const subjects = [...counts].sort((a, b) => b[1] - a[1]).map(([subject]) => subject);
    // A native program only passes on what the author's own code feeds it.
    const isNative = ({ cls }: MemoryObject): number => Number(cls.role === 'icpp_pgm');
    subjects.sort((a, b) => isNative(a) - isNative(b));
    const names = [...new Set(subjects.map((subject) => `"${subject.name}"`))].slice(0, 3);
    return { names: names.join(', ') || 'the executive', site: subjects.find(({ site }) => site !== 0)?.site ?? 0 };
  }
}
