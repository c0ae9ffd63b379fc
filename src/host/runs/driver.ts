/**
 * The whole of a run process: compiles a snapshot, advances the run in slices, takes orders between them, and reports
 * in batches.
 *
 * Invariant: at most one batch is unanswered. While it is, the run goes on until its digest is full and then waits,
 * so a slow window slows the run and nothing piles up between them. Guarded by driver.test.ts.
 */
import { setImmediate, setTimeout } from 'node:timers/promises';
import { formatDiagnostic } from '../../engine/language/diagnostic.ts';
import type { Program } from '../../engine/language/program.ts';
import type { Run, RunStatus } from '../../engine/run/contract.ts';
import { loadParts } from '../../engine/run/parts.ts';
import type { Change, ChangeResult } from '../../engine/trace/change.ts';
import type { TraceEvent } from '../../engine/trace/event.ts';
import type { Port } from '../../protocol/rpc.ts';
import { connect } from '../../protocol/rpc.ts';
import type {
  RunBatch,
  RunEnd,
  RunListener,
  RunOrder,
  RunProcessApi,
  RunRequest,
  TestEnd,
} from '../../protocol/run.ts';
import { NO_RUN } from '../../protocol/run.ts';
import { compileSnapshot } from '../../protocol/snapshot.ts';
import type { ReaderApi } from '../../protocol/recordings.ts';
import { measuringApi, type MeasuringApi } from '../profiling/measuring.ts';
import { readerApi } from '../recordings/reader-api.ts';
import { startRun } from '../recordings/start-run.ts';
import type { RecordedRun } from '../recordings/writer.ts';
import { Digest } from './digest.ts';
import { learnedModels } from './learned-models.ts';
import { Steering } from './steering.ts';

const BATCH_INTERVAL_MS = 30;
/** Below the longest delay that a timer takes. */
const LONGEST_REST_MS = 3_600_000;

export function serveRun(port: Port): void {
  let driver: Promise<Driver> | undefined;
  const host = connect<RunListener<RunBatch | number>, RunProcessApi & ReaderApi & MeasuringApi>(port, {
    ...readerApi(),
    ...measuringApi(),
    run: async (request): Promise<RunEnd> => (await (driver = Driver.start(request, host))).drive(),
    steer: async (order) => (await driver)?.steer(order),
    change: async (change) => (await driver)?.change(change) ?? NO_RUN,
    test: async (request): Promise<TestEnd> => (await import('./test-driver.ts')).driveTests(request, host),
  });
}

export class Driver {
  private readonly run: Run;
  private readonly recorded: RecordedRun;
  private readonly digest: Digest;
  private readonly steering: Steering;
  private readonly end: (status: Exclude<RunStatus, 'running'>) => RunEnd;
  private unanswered: Promise<void> | undefined;
  /** Whether anything may have happened since the last batch. */
  private hasNews = true;
  private alarm = new AbortController();

  static async start(request: RunRequest, listener: RunListener): Promise<Driver> {
    const { program, diagnostics, files } = compileSnapshot(request.snapshot);
    if (program === undefined) throw new Error(diagnostics.slice(0, 1).map(formatDiagnostic).join());
    await loadParts(program, request.settings);
    return new Driver(request, program, files, listener);
  }

  private constructor(
    request: RunRequest,
    program: Program,
    files: ReturnType<typeof compileSnapshot>['files'],
    private readonly listener: RunListener,
  ) {
    const { snapshot, orders = [] } = request;
    // A run warns of its settings while it is being put together.
    const early: TraceEvent[] = [];
    let hear = (event: TraceEvent): void => void early.push(event);
    this.recorded = startRun(request, program, (event) => hear(event));
    this.run = this.recorded.run;
    this.digest = new Digest(this.run.agent);
    this.steering = new Steering(this.run);
    hear = (event) => {
      this.digest.add(event);
      this.steering.breakpoints.see(event);
    };
    early.forEach(hear);
    this.end = (status) => ({ status, models: learnedModels(this.run, program, files, snapshot) });
    for (const order of orders) this.steering.obey(order);
  }

  steer(order: RunOrder): void {
    this.steering.obey(order);
    this.wake();
  }

  change(change: Change): ChangeResult {
    this.wake();
    return this.steering.change(change);
  }

  async drive(): Promise<RunEnd> {
    const { steering, digest } = this;
    for (;;) {
      this.hasNews ||= steering.waitMs === 0;
      const { jobs } = this.run;
      const status = steering.slice(() => digest.isFull);
      this.hasNews ||= this.run.jobs > jobs;
      if (status !== 'running') {
        this.recorded.finish({ status });
        await this.unanswered;
        await this.listener.progress(this.batch());
        return this.end(status);
      }
      if (digest.isFull) await this.unanswered;
      if (this.hasNews) this.unanswered ??= this.report();
      await this.rest(steering.waitMs);
    }
  }

  /** The pause after each answer leaves the window time to draw, and to take keys. */
  private async report(): Promise<void> {
    this.hasNews = false;
    await this.listener.progress(this.batch());
    await setTimeout(BATCH_INTERVAL_MS);
    this.unanswered = undefined;
    this.alarm.abort();
  }

  private batch(): RunBatch {
    // What the window has been told must outlast a Stop.
    this.recorded.flush();
    return { ...this.digest.take(this.run.nowUs), pause: this.steering.pause };
  }

  /** Even with no time to wait there is a turn of the event loop, in which orders come in. */
  private async rest(waitMs: number): Promise<void> {
    if (waitMs === 0) return setImmediate();
    this.alarm = new AbortController();
    await setTimeout(Math.min(waitMs, LONGEST_REST_MS), undefined, this.alarm).catch(() => undefined);
  }

  private wake(): void {
    this.hasNews = true;
    this.alarm.abort();
  }
}
