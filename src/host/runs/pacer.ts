/**
 * Advances a run against the wall clock, for the command and for the window's run process. The engine never reads
 * that clock: here it decides only when jobs are done and, on the `real` clock, what readings enter the input log.
 */
import type { Run, RunStatus } from '../../engine/run/contract.ts';
import type { Settings } from '../../engine/settings/settings.ts';
import { MILLISECOND_US } from '../../engine/terms/time.ts';

/** Short enough that a pause or Ctrl-C feels immediate, and long enough that the gaps between slices cost nothing. */
const SLICE_MS = 10;
const JOBS_BETWEEN_LOOKS = 100;

export type PacedRun = Pick<Run, 'nowUs' | 'nextUs' | 'waitsFor' | 'advance' | 'readClock'>;

export class Pacer {
  private readonly isReal: boolean;
  /** A smaller lag is not logged: timestamps that close match anyway, and timers are no more exact. */
  private readonly grainUs: number;
  /** The agent's time for each unit of the wall's. */
  private speed = Infinity;
  private wasWaiting = false;
  private origin = { agentUs: 0, wallMs: 0 };

  constructor(
    private readonly run: PacedRun,
    { clock, time_tolerance }: Pick<Settings, 'clock' | 'time_tolerance'>,
  ) {
    this.isReal = clock === 'real';
    this.grainUs = Math.max(time_tolerance, 2 * MILLISECOND_US);
  }

  /** Lets time flow from where the run stands. With null it goes as fast as its clock allows. */
  start(speed: number | null): void {
    this.speed = speed ?? (this.isReal ? 1 : Infinity);
    this.origin = { agentUs: this.run.nowUs, wallMs: performance.now() };
    this.wasWaiting = this.run.waitsFor !== undefined;
  }

  /** Without losing the part of a wait that has passed. */
  changeSpeed(speed: number | null): void {
    const agentUs = Math.min(this.dueUs, this.run.nextUs);
    const wasPaced = this.speed !== Infinity;
    this.start(speed);
    if (wasPaced) this.origin.agentUs = agentUs;
  }

  /** Until the next `start`, nothing waits and nothing is late. */
  release(): void {
    this.speed = Infinity;
  }

  /** How long there is nothing to do, unless a device has news. */
  get waitMs(): number {
    if (this.run.waitsFor !== undefined) return Infinity;
    if (this.speed === Infinity) return 0;
    return Math.max(0, Math.ceil((this.run.nextUs - this.dueUs) / MILLISECOND_US / this.speed));
  }

  /** On the real clock, what comes in from outside is stamped with the time at which it does. */
  catchUp(): void {
    if (this.isReal && this.speed !== Infinity) this.run.readClock(Math.min(this.dueUs, this.run.nextUs));
  }

  /** Works until nothing is due, the slice's time is spent, or `isEnough`. */
  slice(untilUs = Infinity, isEnough: () => boolean = () => false): RunStatus {
    const { run } = this;
    // Time spent waiting for a device is not the agent's, and is not made up for.
    if (this.wasWaiting && this.dueUs > run.nextUs) this.origin = { agentUs: run.nextUs, wallMs: performance.now() };
    const endMs = performance.now() + SLICE_MS;
    for (;;) {
      // In the first instant all code is compiled as it is met, which is a part of loading.
      if (run.nextUs === 0) this.origin = { agentUs: 0, wallMs: performance.now() };
      const dueUs = Math.min(this.dueUs, untilUs);
      if (this.isReal && this.speed !== Infinity && dueUs - run.nextUs > this.grainUs) run.readClock(dueUs);
      const status = run.advance(JOBS_BETWEEN_LOOKS, dueUs);
      this.wasWaiting = run.waitsFor !== undefined;
      if (status !== 'running' || this.wasWaiting || run.nextUs > dueUs) return status;
      if (isEnough() || performance.now() >= endMs) return status;
    }
  }

  private get dueUs(): number {
    if (this.speed === Infinity) return Infinity;
    return this.origin.agentUs + Math.floor((performance.now() - this.origin.wallMs) * MILLISECOND_US * this.speed);
  }
}
