/**
 * The whole of a run process: compiles a snapshot, advances the run in slices, takes orders between them, and reports
 * in batches.
 *
 * Invariant: at most one batch is unanswered. While it is, the run goes on until its digest is full and then waits,
 * so a slow window slows the run and nothing piles up between them. Guarded by driver.test.ts.
 */
import { setTimeout } from 'node:timers/promises';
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
  TestProgress,
} from '../../protocol/run.ts';
import { NO_RUN } from '../../protocol/run.ts';
import { compileSnapshot } from '../../protocol/snapshot.ts';
import type { ReaderApi } from '../../protocol/recordings.ts';
import { hostDevice, type HostedDevice } from '../devices/hosted-device.ts';
import { measuringApi, type MeasuringApi } from '../profiling/measuring.ts';
import { readerApi } from '../recordings/reader-api.ts';
import { startRun } from '../recordings/start-run.ts';
import type { RecordedRun } from '../recordings/writer.ts';
import { Alarm } from './alarm.ts';
import { Digest } from './digest.ts';
import { learnedModels } from './learned-models.ts';
import { Steering } from './steering.ts';

const BATCH_INTERVAL_MS = 30;

export function serveRun(port: Port): void {
  let driver: Promise<Driver> | undefined;
  const host = connect<RunListener<RunBatch | TestProgress>, RunProcessApi & ReaderApi & MeasuringApi>(port, {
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
  private readonly alarm = new Alarm();

  static async start(request: RunRequest, listener: RunListener): Promise<Driver> {
    const { program, diagnostics, files } = compileSnapshot(request.snapshot);
    if (program === undefined) throw new Error(diagnostics.slice(0, 1).map(formatDiagnostic).join());
    await loadParts(program, request.settings);
    return new Driver(request, program, files, listener, await hostDevice(request.settings));
  }

  private constructor(
    request: RunRequest,
    program: Program,
    files: ReturnType<typeof compileSnapshot>['files'],
    private readonly listener: RunListener,
    private readonly device: HostedDevice | undefined,
  ) {
    const { snapshot, orders = [] } = request;
    // A run warns of its settings while it is being put together.
    const early: TraceEvent[] = [];
    let hear = (event: TraceEvent): void => void early.push(event);
    this.recorded = startRun(request, program, (event) => hear(event), device?.outside);
    this.run = this.recorded.run;
    this.digest = new Digest(this.run.agent);
    this.steering = new Steering(this.run);
    hear = (event) => {
      this.digest.add(event);
      this.steering.breakpoints.see(event);
    };
    early.forEach(hear);
    this.end = (status) => ({ status, models: learnedModels(this.run, program, files, snapshot) });
    if (device) device.onNews = () => this.wake();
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
      // What a device has to say must not wait for the end of a pause.
      if (this.device && steering.pause) this.run.advance(0, this.run.nowUs);
      const status = steering.slice(() => digest.isFull);
      this.hasNews ||= this.run.jobs > jobs || digest.hasLines;
      if (status !== 'running') {
        this.recorded.finish({ status });
        await this.device?.close();
        await this.unanswered;
        await this.listener.progress(this.batch());
        return this.end(status);
      }
      if (digest.isFull) await this.unanswered;
      if (this.hasNews) this.unanswered ??= this.report();
      await this.alarm.rest(steering.waitMs);
    }
  }

  /** The pause after each answer leaves the window time to draw, and to take keys. */
  private async report(): Promise<void> {
    this.hasNews = false;
    await this.listener.progress(this.batch());
    await setTimeout(BATCH_INTERVAL_MS);
    this.unanswered = undefined;
    this.alarm.ring();
  }

  private batch(): RunBatch {
    // What the window has been told must outlast a Stop.
    this.recorded.flush();
    return { ...this.digest.take(this.run.nowUs), pause: this.steering.pause, waiting: this.device?.waiting ?? null };
  }

  private wake(): void {
    this.hasNews = true;
    this.alarm.ring();
  }
}
