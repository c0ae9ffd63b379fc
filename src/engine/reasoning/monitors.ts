import type { Reducer } from '../executive/controller.ts';
import type { View } from '../executive/view.ts';
import { WORK_COSTS } from '../settings/work-costs.ts';
import type { Claim } from '../terms/claim.ts';
import { evidenceOn, subjectOf } from '../terms/evidence.ts';
import { PatternIndex } from '../terms/pattern-index.ts';
import type { Belief } from './belief.ts';
import { isWithinNoise } from './noise.ts';
import { Prediction } from './prediction.ts';
import type { Reasoner } from './reasoner.ts';

export interface Listener {
  /** A fact or prediction speaks for or against the target. */
  hear(belief: Belief, isFor: boolean): void;
  /** Nothing has closed the monitor by its deadline. It is closed now. */
  timeOut(): void;
  /** Asked now and then while the deadline is far off. If so, the monitor is closed. */
  isObsolete?(): boolean;
  /** However the monitor was closed. */
  onClosed?(): void;
}

interface Monitor {
  readonly order: number;
  readonly target: Claim;
  readonly deadlineUs: number;
  /** Nothing once it is closed. */
  listener: Listener | undefined;
}

/** A timer cannot be taken back. So none is set further ahead than this, or closed monitors would pile up. */
const LONGEST_TIMER_FRAMES = 32;

/** Watches over the targets of predictions and goals. An input reaches only the monitors on its own subject. */
export class Monitors implements Reducer {
  /** Monitors hear an input before any model fires on it, so that a model is rated before it predicts again. */
  readonly order = 0;
  readonly subject = undefined;
  /** The outcomes of the predictions that were not silent. */
  readonly predictions = { held: 0, failed: 0 };
  private readonly index = new PatternIndex<Monitor>('tolerant');
  private readonly sharing = new Map<number, [Monitor, close: () => void][]>();
  private count = 0;

  constructor(private readonly reasoner: Reasoner) {}

  /**
   * @param isLikelyMet it then shares a timer with others of that deadline, and gets its own only if it is still open
   * @returns the function that closes the monitor
   */
  open(target: Claim, deadlineUs: number, listener: Listener, isLikelyMet: boolean = false): () => void {
    const monitor: Monitor = { order: this.count++, target, deadlineUs, listener };
    const handle = this.index.add(subjectOf(target.payload), monitor);
    const close = (): void => {
      const closed = monitor.listener;
      if (closed === undefined) return;
      monitor.listener = undefined;
      this.index.remove(handle, monitor);
      closed.onClosed?.();
    };
    if (isLikelyMet && deadlineUs <= this.latestTimerUs) this.shareTimer(monitor, close);
    else this.setTimer(monitor, close);
    return close;
  }

  reduce(input: View): void {
    const belief = this.index.size > 0 ? this.reasoner.inputs.beliefOf(input.object) : undefined;
    if (belief?.isValid !== true) return;
    const monitors = this.index.find(belief.payload);
    this.reasoner.executive.meter.spend(WORK_COSTS.match, monitors.length);
    for (let i = 0; i < monitors.length; i++) {
      const monitor = monitors[i]!;
      const evidence = monitor.listener && evidenceOn(monitor.target, belief, this.reasoner.tolerance);
      if (evidence === undefined) continue;
      const prediction = belief.footing === 'real' ? spoken(monitor.listener) : undefined;
      if (prediction)
        this.predictions[evidence === 'for' || isWithinNoise(prediction.firing, belief) ? 'held' : 'failed']++;
      monitor.listener?.hear(belief, evidence === 'for');
    }
  }

  private get latestTimerUs(): number {
    const { nowUs, frameUs } = this.reasoner.executive.scheduler;
    return nowUs + LONGEST_TIMER_FRAMES * frameUs;
  }

  /** Only one times out in it, since all that follows from that comes before the next. */
  private shareTimer(monitor: Monitor, close: () => void): void {
    const { deadlineUs } = monitor;
    const sharers = this.sharing.get(deadlineUs) ?? [];
    if (sharers.push([monitor, close]) > 1) return;
    this.sharing.set(deadlineUs, sharers);
    this.reasoner.executive.scheduler.schedule(deadlineUs, () => {
      this.sharing.delete(deadlineUs);
      const [first, ...others] = sharers.filter(([{ listener }]) => listener);
      for (const other of others) this.setTimer(...other);
      if (first) this.timeOut(...first);
    });
  }

  private setTimer(monitor: Monitor, close: () => void): void {
    const dueUs = Math.min(monitor.deadlineUs, this.latestTimerUs);
    this.reasoner.executive.scheduler.schedule(dueUs, () => {
      const { listener } = monitor;
      if (listener === undefined) return;
      if (dueUs === monitor.deadlineUs) this.timeOut(monitor, close);
      else if (listener.isObsolete?.() === true) close();
      else this.setTimer(monitor, close);
    });
  }

  private timeOut({ listener, target }: Monitor, close: () => void): void {
    close();
    if (spoken(listener) && !target.negated) this.predictions.failed++;
    listener?.timeOut();
  }
}

function spoken(listener: Listener | undefined): Prediction | undefined {
  return listener instanceof Prediction && !listener.isSilent ? listener : undefined;
}
