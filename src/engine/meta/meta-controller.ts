/**
 * Decides from samples how many countermeasures are needed. It climbs a ladder whose rungs raise each in turn by a level.
 *
 * A countermeasure that works hides the load that called for it, so a low load alone is no reason to relax. A rung is
 * given up once the demand is clearly less than when it was taken. Failing that it is tried without, and each try that
 * brings the overload back makes the wait for the next many times longer.
 */
import { COUNTERMEASURES, TOP_LEVEL, type Countermeasure } from '../settings/countermeasures.ts';
import type { Sample } from '../trace/load.ts';

/** What is asked of the agent each second, whether or not a countermeasure holds it back. */
export interface Demand {
  readonly inputs: number;
  readonly drives: number;
}

/** The load is third among them, since a demand can also lie in how hard the same inputs and drives are. */
type Signals = readonly number[];

/** The load is a share of the capacity, and the lateness of a frame. Between the first two states, nothing changes. */
const CALM = { load: 0.5, lateness: 0.3 };
const BUSY = { load: 0.75, lateness: 0.4 };
const BEHIND = { load: 0.95, lateness: 0.6 };
/** The weight of the newest sample in the signals. */
const SMOOTHING = 0.4;
/** A signal has clearly fallen at this share of what it was. */
const FALLEN = 0.6;

// These count samples.
const SETTLING = 5;
const CALM_BEFORE_RELAXING = 3;
const CALM_BEFORE_TRYING = 20;
/** An overload this soon after relaxing is put down to that. */
const RELAPSE = 30;

const WAIT_GROWTH = { relaxing: 2, trying: 8 };
const MOST_RELAPSES = 4;

export class MetaController {
  private readonly allowed: readonly Countermeasure[];
  /** For each rung that is taken, the signals once it had taken effect. */
  private rungs: (Signals | undefined)[] = [];
  private signals: Signals | undefined;
  private calm = 0;
  private sinceEscalating = Infinity;
  private sinceRelaxing = Infinity;
  private relapses = 0;

  constructor(
    allowed: readonly Countermeasure[],
    private readonly frameUs: number,
  ) {
    this.allowed = COUNTERMEASURES.filter((name) => allowed.includes(name));
  }

  levelOf(name: Countermeasure): number {
    const place = this.allowed.indexOf(name);
    return place < 0 ? 0 : Math.ceil(Math.max(0, this.rungs.length - place) / this.allowed.length);
  }

  see({ load, worstLatencyUs }: Pick<Sample, 'load' | 'worstLatencyUs'>, { inputs, drives }: Demand): void {
    const old = this.signals;
    const signals = [inputs, drives, load].map((now, i) => SMOOTHING * now + (1 - SMOOTHING) * (old?.[i] ?? now));
    this.signals = signals;
    // Lower down the same demand makes a higher load, and it is from there that it must fall.
    if (++this.sinceRelaxing === SETTLING)
      this.rungs = this.rungs.map((rung) => rung?.map((was, i) => Math.max(was, signals[i] ?? 0)));
    if (++this.sinceEscalating === SETTLING) this.rungs = this.rungs.map((rung) => rung ?? signals);
    const exceeds = (state: typeof CALM): boolean =>
      load > state.load || worstLatencyUs > state.lateness * this.frameUs;
    this.calm = exceeds(CALM) ? 0 : this.calm + 1;
    const round = this.allowed.length;
    // An agent that is behind has a backlog to clear as well. For a first sign of strain, one rung may be enough.
    if (exceeds(BEHIND)) this.escalate(2 * round);
    else if (exceeds(BUSY)) this.escalate(this.sinceEscalating < SETTLING ? round : 1);
    else if (this.mayRelax(signals)) {
      this.rungs.pop();
      this.sinceRelaxing = 0;
    }
  }

  private escalate(count: number): void {
    const isRelapse = this.sinceRelaxing <= RELAPSE;
    if (isRelapse) this.relapses = Math.min(MOST_RELAPSES, this.relapses + 1);
    // A load that comes long after the last was over is a new one.
    else if (this.rungs.length === 0 && this.sinceRelaxing > this.wait('relaxing') + RELAPSE) this.relapses = 0;
    // What the lower rungs remember has just been shown to be no guide.
    if (isRelapse) this.rungs.fill(undefined);
    const height = Math.min(this.rungs.length + count, TOP_LEVEL * this.allowed.length);
    while (this.rungs.length < height) this.rungs.push(undefined);
    this.sinceEscalating = 0;
    this.sinceRelaxing = Infinity;
  }

  private mayRelax(signals: Signals): boolean {
    const needed = this.rungs.at(-1);
    if (needed === undefined) return false;
    const hasFallen = signals.some((signal, i) => signal < FALLEN * (needed[i] ?? 0));
    return this.calm >= this.wait(hasFallen ? 'relaxing' : 'trying');
  }

  private wait(before: keyof typeof WAIT_GROWTH): number {
    return (before === 'trying' ? CALM_BEFORE_TRYING : CALM_BEFORE_RELAXING) * WAIT_GROWTH[before] ** this.relapses;
  }
}
