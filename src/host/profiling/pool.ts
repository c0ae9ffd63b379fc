/**
 * Spreads runs over run processes.
 *
 * Invariant: whatever happens to one run or its process, the others are still made, and no process outlives the pool.
 * Guarded by test/cli/profile.test.ts.
 */
import { range } from 'es-toolkit';
import type { Outcome } from '../../engine/run/comparison/outcome.ts';
import { settingsOfRun, type Plan } from '../../engine/run/comparison/plan.ts';
import type { Settings } from '../../engine/settings/settings.ts';
import type { OutcomeListener } from '../../protocol/comparison.ts';
import { connect, messageOf, type Peer } from '../../protocol/rpc.ts';
import type { RecordedSources } from '../recordings/sources.ts';
import { PROCESS_LOST, type RunProcess } from '../runs/supervisor.ts';
import type { MeasuringApi } from './measuring.ts';

/** The longest delay that a timer takes. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

export interface PoolOptions {
  readonly sources: RecordedSources;
  readonly startProcess: () => RunProcess;
  readonly jobs: number;
  /** The wall time that one run may take. */
  readonly timeoutMs: number;
  /** Ends the runs that are under way, which then have no outcome. */
  readonly signal: AbortSignal;
  readonly onOutcome: OutcomeListener;
}

export async function makeRuns(plan: Plan, runs: readonly number[], options: PoolOptions): Promise<void> {
  const { jobs, signal, onOutcome } = options;
  const waiting = runs.toReversed();
  const workers = range(Math.min(jobs, runs.length)).map(() => new Worker(options));
  let isOver = signal.aborted;
  const end = (): void => {
    isOver = true;
    for (const worker of workers) worker.stop();
  };
  const work = async (worker: Worker): Promise<void> => {
    for (let run = waiting.pop(); run !== undefined; run = waiting.pop()) {
      if (isOver) return;
      const outcome = await worker.measure(settingsOfRun(plan, run));
      if (!isOver) onOutcome(run, outcome);
    }
    worker.stop();
  };
  signal.addEventListener('abort', end);
  try {
    await Promise.all(workers.map(work));
  } finally {
    signal.removeEventListener('abort', end);
    end();
  }
}

/** Keeps its process from run to run, since a warm one is several times as fast, and replaces one that broke. */
class Worker {
  private current: { readonly child: RunProcess; readonly peer: Peer<MeasuringApi, object> } | undefined;

  constructor(private readonly options: PoolOptions) {}

  async measure(settings: Settings): Promise<Outcome> {
    const { sources, timeoutMs } = this.options;
    const isNew = this.current === undefined;
    const { peer } = (this.current ??= this.start());
    let overdue: string | undefined;
    const giveUp = (): void => {
      overdue = `It was stopped after ${timeoutMs / 1000} s of wall time.`;
      peer.$close();
    };
    const timer = setTimeout(giveUp, Math.min(timeoutMs, LONGEST_WAIT_MS));
    try {
      return await peer.measure(settings, isNew ? sources : null);
    } catch (error) {
      const reason = overdue ?? (peer.$closed ? PROCESS_LOST : messageOf(error));
      this.stop();
      return { status: 'broke', reason };
    } finally {
      clearTimeout(timer);
    }
  }

  stop(): void {
    this.current?.child.kill();
    this.current = undefined;
  }

  private start(): NonNullable<Worker['current']> {
    const child = this.options.startProcess();
    return { child, peer: connect<MeasuringApi, object>(child, {}) };
  }
}
