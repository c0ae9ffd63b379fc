import { setImmediate, setTimeout } from 'node:timers/promises';
import type { RunEnding } from '../cli/drive-run.ts';
import type { CompiledTarget } from '../cli/load-target.ts';
import { recordRun, type StartedRun } from '../cli/record-run.ts';
import { modelsFileWriter } from '../cli/results.ts';
import { locator } from '../cli/run-command.ts';
import type { Run as InnerRun, RunOptions, RunStatus } from '../engine/run/contract.ts';
import { createRun } from '../engine/run/create-run.ts';
import { loadParts } from '../engine/run/parts.ts';
import type { Settings } from '../engine/settings/settings.ts';
import { MILLISECOND_US } from '../engine/terms/time.ts';
import type { Report, TraceEvent } from '../engine/trace/event.ts';
import { Pacer } from '../host/runs/pacer.ts';
import type { Run, StartOptions } from './api.ts';
import { AttachedDevice, checkDevice, withEjector } from './device.ts';
import { MasterplanError } from './error.ts';
import { Events } from './events.ts';
import { checkKeys, checkString, errorOf, shown, withPublicErrors } from './faults.ts';
import { changedSettings } from './settings.ts';

export async function startRun(compiled: CompiledTarget, options: StartOptions): Promise<Run> {
  checkKeys(options, ['settings', 'device', 'record', 'onEvent'], 'option');
  const { device, record, onEvent } = options;
  if (record !== undefined) checkString(record, 'record');
  if (device !== undefined) checkDevice(device);
  if (onEvent !== undefined && typeof onEvent !== 'function') {
    throw new MasterplanError(`onEvent must be a function, not ${shown(onEvent)}.`);
  }
  const settings = changedSettings(compiled.target.settings, options.settings ?? {});
  if (settings.io_device === 'tcp_io_device' && device === undefined && compiled.program.world === undefined) {
    throw new MasterplanError('The library opens no socket for tcp_io_device. Attach a device, or use masterplan run.');
  }
  await loadParts(compiled.program, settings);
  return new GuardedRun(compiled, settings, options);
}

function create(
  compiled: CompiledTarget,
  settings: Settings,
  record: string | undefined,
  options: RunOptions,
): StartedRun {
  if (record === undefined) return { run: createRun(compiled.program, settings, options), finish: () => true };
  const output = { message: (text: string): void => process.emitWarning(text) };
  return withPublicErrors(() => recordRun(compiled, settings, options, { record }, output));
}

/** Invariant: nothing enters the engine while it is at work, and nothing advances it after a fault. */
class GuardedRun implements Run {
  readonly #compiled: CompiledTarget;
  readonly #settings: Settings;
  readonly #run: InnerRun;
  readonly #endRecording: StartedRun['finish'];
  #status: Run['status'] = 'running';
  /** The start of the frame that the next step will do. */
  #steppedUs = 0;
  #isAtWork = false;
  #isFinishing = false;
  /** What the executive has given up on. */
  #fault: MasterplanError | undefined;
  /** Wrapped, as the executive would take a `RangeError` for the Masterplan's own. */
  #thrownByListener: { readonly error: unknown } | undefined;

  constructor(compiled: CompiledTarget, settings: Settings, { device, record, onEvent }: StartOptions) {
    const running = device ? withEjector(compiled) : compiled;
    const { program } = running;
    const events = new Events(program, locator(running));
    const onReport = (report: Report): void => {
      if (report.kind === 'problem' && report.severity === 'error')
        this.#fault = errorOf([events.diagnosticOf(report)]);
    };
    const tell = (inner: TraceEvent): void => {
      const event = this.#status === 'running' ? events.translate(inner) : undefined;
      try {
        if (event) onEvent?.(event);
      } catch (error) {
        this.#thrownByListener = { error };
        this.stop();
      }
    };
    this.#compiled = compiled;
    this.#settings = settings;
    const started = create(running, settings, record, {
      onReport,
      onEvent: onEvent && tell,
      outside: device && ((port) => new AttachedDevice(device, program, port)),
    });
    this.#run = started.run;
    this.#endRecording = started.finish;
  }

  get status(): Run['status'] {
    return this.#status;
  }

  get nowMs(): number {
    return this.#nowUs / MILLISECOND_US;
  }

  step(): boolean {
    this.#checkIdle('step');
    const { frameUs } = this.#run.agent.executive.scheduler;
    const nextFrameUs = (Math.floor(this.#nowUs / frameUs) + 1) * frameUs;
    const goesOn = this.#work(() => this.#run.advance(Infinity, nextFrameUs - 1));
    if (goesOn) this.#steppedUs = nextFrameUs;
    return goesOn;
  }

  async finish(): Promise<void> {
    this.#checkIdle('finish');
    this.#isFinishing = true;
    try {
      const pacer = new Pacer(this.#run, this.#settings);
      // The time that it takes to load is not the agent's.
      this.#work(() => this.#run.advance(0));
      pacer.start(null);
      while (this.#work(() => pacer.slice(Infinity, () => this.#status !== 'running')))
        await (pacer.waitMs > 0 ? setTimeout(pacer.waitMs) : setImmediate());
    } finally {
      this.#isFinishing = false;
    }
  }

  stop(): void {
    if (this.#status !== 'running') return;
    this.#status = 'stopped';
    if (this.#isAtWork) this.#run.agent.executive.scheduler.isHalted = true;
    else this.#endRecording('interrupted');
  }

  saveModels(file: string): void {
    this.#checkNotAtWork('saveModels');
    withPublicErrors(() => modelsFileWriter(checkString(file, 'A path'), this.#compiled)(this.#run));
  }

  get #nowUs(): number {
    return Math.max(this.#run.nowUs, this.#steppedUs);
  }

  /** To a replay, a run that the user's code has failed was only stopped. */
  get #ending(): RunEnding {
    if (this.#fault) return 'failed';
    return this.#status === 'finished' ? 'finished' : 'interrupted';
  }

  #checkNotAtWork(call: string): void {
    if (this.#isAtWork) throw new MasterplanError(`A listener or a device cannot call ${call}. Call it between steps.`);
  }

  #checkIdle(call: string): void {
    this.#checkNotAtWork(call);
    if (this.#isFinishing) throw new MasterplanError(`Cannot call ${call} while finish is under way. Await it first.`);
  }

  /** @returns whether the run goes on */
  #work(advance: () => RunStatus): boolean {
    if (this.#status !== 'running') return false;
    this.#isAtWork = true;
    try {
      const status = advance();
      if (this.#thrownByListener) throw this.#thrownByListener.error;
      if (this.#fault) throw this.#fault;
      if (this.#status === 'running') this.#status = status;
      return this.#status === 'running';
    } catch (error) {
      this.#status = 'failed';
      throw error;
    } finally {
      this.#isAtWork = false;
      if (this.#status !== 'running') this.#endRecording(this.#ending);
    }
  }
}
