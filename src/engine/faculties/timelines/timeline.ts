/**
 * The last frames, and how a timeline is cut from them.
 *
 * A timeline is one vector: `past` whole timeframes and the present, then the readings `step` frames on, and last the
 * goal's timeframe. That one is `horizon` frames long and has only the pursued lines, each at its highest.
 */
import type { PlannerPlan } from '../../language/faculties/timelines/components.ts';
import type { Code } from './code.ts';
import type { Inputs } from './inputs.ts';
import type { Sheet } from './picture.ts';

export class Timeline {
  /** Where each timeframe starts. */
  readonly now: number;
  readonly next: number;
  readonly width: number;
  /** How many frames after its present a timeline is whole. */
  readonly lag: number;
  /** Where each pursued line is in the goal's timeframe. */
  readonly goalCells = new Map<number, number>();
  /** The latest first. */
  private readonly frames: Float64Array[] = [];

  constructor(
    private readonly plan: PlannerPlan,
    private readonly inputs: Inputs,
    private readonly pursued: readonly Code[],
  ) {
    this.now = plan.past * inputs.width;
    this.next = this.now + inputs.width;
    const later = this.next + inputs.busStart;
    for (const line of pursued.flatMap(({ lines }) => lines)) this.goalCells.set(line, later + this.goalCells.size);
    this.width = later + this.goalCells.size;
    this.lag = Math.max(plan.step, pursued.length > 0 ? plan.horizon : 0);
  }

  get sheet(): Sheet {
    const { now, next, goalCells, inputs } = this;
    const { past, step, horizon } = this.plan;
    const before = Array.from({ length: past }, (_, at) => `−${past - at}`);
    const cellAt = (timeframe: number, line: number): number | undefined => {
      if (timeframe <= past) return now + (timeframe - past) * inputs.width + line;
      if (timeframe > past + 1) return goalCells.get(line);
      return line < inputs.busStart ? next + line : undefined;
    };
    const goal = goalCells.size > 0 ? [`≤${horizon}`] : [];
    return { names: inputs.names, timeframes: [...before, 'now', `+${step}`, ...goal], cellAt };
  }

  /** Nothing if it has not seen so many. */
  frame(ago: number): Float64Array | undefined {
    return this.frames[ago];
  }

  push(timeframe: Float64Array): void {
    if (this.frames.unshift(timeframe) > this.plan.past + this.lag + 1) this.frames.pop();
  }

  forget(): void {
    this.frames.length = 0;
  }

  /** As it stood so many frames ago, with NaN for its future and for the commands of this frame. */
  upTo(ago: number): Float64Array {
    const { width, commandStart } = this.inputs;
    const timeline = new Float64Array(this.width).fill(NaN);
    for (let back = 0; back <= this.plan.past; back++)
      timeline.set(this.frames[ago + back] ?? [], this.now - back * width);
    return ago === 0 ? timeline.fill(NaN, this.now + commandStart, this.next) : timeline;
  }

  /** The latest that is whole. */
  whole(): Float64Array | undefined {
    const { frames, lag } = this;
    const { past, step, horizon } = this.plan;
    if (frames.length <= past + lag) return undefined;
    const timeline = this.upTo(lag);
    timeline.set(frames[lag - step]!.subarray(0, this.inputs.busStart), this.next);
    const later = frames.slice(lag - horizon, lag);
    for (const { lines, hasRange } of this.pursued) {
      for (const line of lines) {
        // The highest of a number's two lines would say nothing of the number, so it stands as it ends.
        timeline[this.goalCells.get(line)!] = hasRange
          ? later[0]![line]!
          : Math.max(...later.map((each) => each[line]!));
      }
    }
    return timeline;
  }
}
