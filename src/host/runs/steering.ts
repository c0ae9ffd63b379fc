/** Whether a run is going, how far it is to go, and why it has paused. */
import type { Run, RunStatus } from '../../engine/run/contract.ts';
import { Debugger } from '../../engine/run/control/debugger.ts';
import type { Change, ChangeResult } from '../../engine/trace/change.ts';
import type { Pause, RunOrder, Step } from '../../protocol/run.ts';
import { Pacer } from './pacer.ts';

export class Steering {
  readonly breakpoints: Debugger;
  pause: Pause | null = null;
  private readonly pacer: Pacer;
  private pauses = 0;
  private speed: number | null = null;
  private step: Step | undefined;
  private untilUs = Infinity;
  private isPacerStale = true;

  constructor(private readonly run: Run) {
    this.breakpoints = new Debugger(run.agent);
    this.pacer = new Pacer(run, run.agent.executive.settings);
  }

  /** How long there is nothing to do, unless an order comes. */
  get waitMs(): number {
    return this.pause ? Infinity : this.pacer.waitMs;
  }

  obey(order: RunOrder): void {
    if ('changes' in order) for (const change of order.changes ?? []) this.run.apply(change);
    switch (order.kind) {
      case 'pause':
        return this.pause ? undefined : this.halt('asked');
      case 'resume':
        return this.resume(undefined, order.untilUs ?? Infinity);
      case 'step':
        return this.resume(order.step, order.step === 'frame' ? this.nextFrameUs : Infinity);
      case 'speed':
        this.speed = order.speed;
        return this.pause || this.step || this.isPacerStale ? undefined : this.pacer.changeSpeed(order.speed);
      default:
        return this.breakpoints.breakAt(order.breakpoints);
    }
  }

  change(change: Change): ChangeResult {
    if (!this.pause) this.pacer.catchUp();
    const result = this.run.apply(change);
    if (change.kind === 'define') this.breakpoints.breakAt();
    return result;
  }

  /** A run that ends in the very job that hit a breakpoint pauses first, and ends when it is resumed. */
  slice(isEnough: () => boolean): RunStatus {
    const { run, pacer, breakpoints, untilUs } = this;
    if (this.pause) return 'running';
    if (this.isPacerStale) this.startPacer();
    const status = pacer.slice(untilUs, () => breakpoints.hasHits || isEnough());
    if (breakpoints.hasHits) this.halt(breakpoints.isStepDone ? 'step' : 'breakpoint');
    else if (status !== 'running') return status;
    else if (run.nextUs > untilUs) this.halt(this.step ? 'step' : 'time');
    return 'running';
  }

  private get nextFrameUs(): number {
    const { frameUs } = this.run.agent.executive.scheduler;
    return (Math.floor(this.run.nowUs / frameUs) + 1) * frameUs;
  }

  /** Time spent loading or paused does not count as the agent's, and a step does not wait for the wall clock. */
  private startPacer(): void {
    this.run.advance(0);
    if (this.step) this.pacer.release();
    else this.pacer.start(this.speed);
    this.isPacerStale = false;
  }

  private resume(step: Step | undefined, untilUs: number): void {
    this.pause = null;
    this.step = step;
    this.untilUs = untilUs;
    this.isPacerStale = true;
    this.breakpoints.await(step === 'frame' ? undefined : step);
  }

  private halt(reason: Pause['reason']): void {
    this.pause = { number: ++this.pauses, reason, hits: this.breakpoints.takeHits() };
  }
}
