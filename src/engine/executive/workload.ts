/**
 * Keeps the books of a clock on which work takes time: how far the work has got, and how long jobs have waited.
 *
 * Invariant: it reads only the meter and the agent's time, so its numbers repeat wherever those do.
 */
import { SECOND_US } from '../terms/time.ts';
import type { Meter } from './meter.ts';

/** Totals since the start of the run. */
export interface Waits {
  /** Of all reductions. */
  queuedUs: number;
  events: number;
  lateUs: number;
  worstLateUs: number;
  /** The instants at which events were due, and the time that was to spare before them. */
  instants: number;
  aheadUs: number;
}

export interface Peaks {
  lateUs: number;
  depth: number;
}

export class Workload {
  /** When all that has been started is done. The agent's time follows this only in jumps. */
  freeUs = 0;
  readonly waits: Waits = { queuedUs: 0, events: 0, lateUs: 0, worstLateUs: 0, instants: 0, aheadUs: 0 };
  /** When an event last waited for more than half a frame. */
  private overdueAtUs = -Infinity;
  private peaks: Peaks = { lateUs: 0, depth: 0 };
  private readonly unitUs: number;
  private unitsBefore = 0;
  private lastDueUs = 0;

  /** With an infinite `capacity` only the caller makes time pass. A lag of up to `grainUs` does not show in the time. */
  constructor(
    private readonly meter: Meter,
    capacity: number,
    readonly grainUs: number,
    private readonly frameUs: number,
  ) {
    this.unitUs = SECOND_US / capacity;
  }

  /** Readings may have been missed in the last two frames, or put in the wrong one. */
  get wasBehind(): boolean {
    return this.freeUs - this.overdueAtUs <= 2 * this.frameUs;
  }

  /** `depth` is the number of reductions that wait. */
  beginJob(nowUs: number, depth: number): void {
    this.unitsBefore = this.meter.units;
    this.pass(Math.max(0, nowUs - this.freeUs), depth);
  }

  /** The job that has begun is an event. */
  beginEvent(dueUs: number): void {
    const { waits, peaks, freeUs } = this;
    if (dueUs > this.lastDueUs) {
      this.lastDueUs = dueUs;
      waits.instants++;
      waits.aheadUs += dueUs - freeUs;
    }
    const lateUs = Math.max(0, freeUs - dueUs);
    if (lateUs > this.frameUs / 2) this.overdueAtUs = freeUs;
    waits.events++;
    waits.lateUs += lateUs;
    waits.worstLateUs = Math.max(waits.worstLateUs, lateUs);
    peaks.lateUs = Math.max(peaks.lateUs, lateUs);
    this.freeUs = Math.max(freeUs, dueUs);
  }

  endJob(nowUs: number, depth: number): void {
    this.freeUs = Math.max(this.freeUs, nowUs);
    this.pass((this.meter.units - this.unitsBefore) * this.unitUs, depth);
    this.peaks.depth = Math.max(this.peaks.depth, depth);
  }

  /** Since the last call. */
  takePeaks(): Peaks {
    const { peaks } = this;
    this.peaks = { lateUs: 0, depth: 0 };
    return peaks;
  }

  /** The waits of all reductions add up to the depth of their queue over time, so none needs a timestamp. */
  private pass(lengthUs: number, depth: number): void {
    this.freeUs += lengthUs;
    this.waits.queuedUs += lengthUs * depth;
  }
}
