import { RUN_LIMITS } from '../settings/run-limits.ts';
import { WORK_COSTS } from '../settings/work-costs.ts';
import type { Site } from '../terms/value.ts';
import type { Reducer } from './controller.ts';
import type { Meter } from './meter.ts';
import type { MemoryObject } from './object.ts';
import { limitText, RunError } from './reporter.ts';
import type { View } from './view.ts';

/** First in, first out, in generations: what one generation queues is the next. */
export class ReductionQueue {
  /** How many are waiting, and how many have run, without those that are only for show. */
  depth = 0;
  done = 0;
  private reducers: Reducer[] = [];
  private inputs: View[] = [];
  private nextReducers: Reducer[] = [];
  private nextInputs: View[] = [];
  private position = 0;

  constructor(private readonly meter: Meter) {}

  push(reducer: Reducer, input: View): void {
    if (!input.object.isForShow) this.depth++;
    else if (reducer.subject?.cls.isSchema === true) return;
    this.nextReducers.push(reducer);
    if (this.nextInputs.push(input) <= RUN_LIMITS.queuedReductions) return;
    const { names, site } = this.busiest();
    const limit = limitText('queuedReductions');
    throw new RunError('runaway', site, `More than ${limit} reductions are waiting, most of them for ${names}.`);
  }

  /** In the present generation. */
  get hasMore(): boolean {
    return this.position < this.reducers.length;
  }

  get hasNextGeneration(): boolean {
    return this.nextReducers.length > 0;
  }

  startNextGeneration(): void {
    this.reducers = this.nextReducers;
    this.inputs = this.nextInputs;
    this.position = 0;
    this.nextReducers = [];
    this.nextInputs = [];
  }

  /** The reducer that ran last, or is running. */
  get latest(): Reducer | undefined {
    return this.reducers[this.position - 1];
  }

  /** Runs one reduction of the present generation, if it has any left. */
  runOne(): boolean {
    const reducer = this.reducers[this.position];
    const input = this.inputs[this.position];
    if (reducer === undefined || input === undefined) return false;
    this.position++;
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
    for (const { subject } of [...this.reducers, ...this.nextReducers]) {
      if (subject) counts.set(subject, (counts.get(subject) ?? 0) + 1);
    }
    const subjects = [...counts].sort((a, b) => b[1] - a[1]).map(([subject]) => subject);
    // A native program only passes on what the author's own code feeds it.
    const isNative = ({ cls }: MemoryObject): number => Number(cls.role === 'icpp_pgm');
    subjects.sort((a, b) => isNative(a) - isNative(b));
    const names = [...new Set(subjects.map((subject) => `"${subject.name}"`))].slice(0, 3);
    return { names: names.join(', ') || 'the executive', site: subjects.find(({ site }) => site !== 0)?.site ?? 0 };
  }
}
