/** The run that `explain` is asked about: a recording, or a Masterplan that is run for the purpose. */
import { kebabCase } from 'es-toolkit';
import type { Program } from '../engine/language/program.ts';
import type { RunOptions } from '../engine/run/contract.ts';
import { createRun } from '../engine/run/create-run.ts';
import { loadParts } from '../engine/run/parts.ts';
import { pastOf, settingsUpToEnd } from '../engine/run/recording/explain/explain.ts';
import type { Past } from '../engine/run/why/explanation.ts';
import type { Settings } from '../engine/settings/settings.ts';
import { MILLISECOND_US } from '../engine/terms/time.ts';
import type { ObjectId } from '../engine/terms/value.ts';
import type { Input } from '../engine/trace/change.ts';
import type { TraceEvent } from '../engine/trace/event.ts';
import { TraceStore } from '../engine/trace/store.ts';
import { timeWords } from '../engine/trace/fact-words.ts';
import { InputError } from '../host/target/input-error.ts';
import { ExitCode } from './exit-code.ts';
import { loadRecording } from './load-recording.ts';
import { loadTarget } from './load-target.ts';
import type { Output } from './output.ts';
import {
  locator,
  namesResults,
  runProgram,
  settingsOf,
  withoutResults,
  type RunCommandOptions,
} from './run-command.ts';
import { runListeners } from './run-listeners.ts';
import { printDiagnostic } from './show-diagnostics.ts';

export interface History {
  readonly program: Program;
  readonly settings: Settings;
  readonly inputs: readonly Input[];
  readonly endUs: number;
  /** Hands over the events in order, for as long as `wantsMore` says so. */
  scan(wantsMore: (event: TraceEvent) => boolean): void;
  /** What led up to an event that `scan` gave. */
  pastOf(event: TraceEvent): Past;
}

/** How far back a derivation is followed. This bounds the memory, however long the run. */
const KEPT_EVENTS = 200_000;
const SLICE_JOBS = 500;
const PROGRESS_PERIOD_MS = 500;
const RUN_OPTIONS = [
  'for',
  'clock',
  'classes',
  'load',
  'seed',
  'set',
  'dump',
  'models',
  'record',
  'runtimeOut',
] as const;

export async function recordedHistory(named: string, options: RunCommandOptions, output: Output): Promise<History> {
  const given = RUN_OPTIONS.find((option) => options[option] !== undefined);
  if (given)
    throw new InputError(`--${kebabCase(given)} is for a run, but ${named} is a recording of one that is over.`);
  const recording = await loadRecording(named, output);
  const { program, endUs, store } = recording;
  if (program === undefined) throw new InputError(`Cannot explain ${named}: its sources do not compile.`);
  return {
    program,
    settings: settingsUpToEnd(recording),
    get inputs() {
      return recording.readInputs();
    },
    endUs,
    scan(wantsMore) {
      for (const event of store.events()) if (!wantsMore(event)) return;
    },
    pastOf: () => pastOf(recording),
  };
}

/**
 * Runs repeat exactly, so one finds the moment and another keeps its past.
 * @returns the exit code instead, if the Masterplan has errors or the user gave up
 */
export async function freshHistory(
  named: string,
  options: RunCommandOptions,
  output: Output,
): Promise<History | ExitCode> {
  const loaded = loadTarget(named, options);
  const { target, program } = loaded;
  for (const diagnostic of loaded.diagnostics) output.message(printDiagnostic(diagnostic));
  if (program === undefined) return ExitCode.faulty;
  const settings = settingsOf(target, options);
  await loadParts(program, settings);
  const inputs: Input[] = [];
  const isConnected = settings.io_device === 'tcp_io_device';
  // Results need the whole run. So do the real clock and a simulator, whose readings make such a run repeat.
  if (settings.clock === 'real' || isConnected || namesResults(options)) {
    const whole = { ...loaded, named, program, target: withoutResults(target) };
    const { exitCode } = await runProgram(whole, options, output, (listening) => ({
      onInput: (input) => inputs.push(input),
      // The user has to know where the run listens, and why it waits.
      onReport: isConnected ? runListeners({ ...listening, json: true }).onReport : undefined,
    }));
    if (exitCode === ExitCode.interrupted) return exitCode;
  }
  const { onReport } = runListeners({
    program,
    locate: locator({ ...loaded, named, program }),
    json: true,
    output,
  });
  const scan = (wantsMore: (event: TraceEvent) => boolean, listeners: RunOptions = {}): void => {
    let isWanted = true;
    const onEvent = (event: TraceEvent): boolean => (isWanted &&= wantsMore(event));
    const run = createRun(program, settings, { ...listeners, inputs, onEvent });
    const show = progressOn(output);
    while (run.advance(SLICE_JOBS) === 'running') {
      if (!isWanted) return;
      show(run.nowUs);
    }
  };
  return {
    program,
    settings,
    inputs,
    endUs: settings.run_time * MILLISECOND_US,
    scan: (wantsMore) => scan(wantsMore, isConnected ? {} : { onReport }),
    pastOf: (event) => pastUpTo(event.seq, program, scan),
  };
}

/** Says now and then how far a replay has come. Nothing needs saving, so Ctrl-C may simply end the process. */
export function progressOn(output: Output): (nowUs: number) => void {
  let dueMs = Date.now() + PROGRESS_PERIOD_MS;
  return (nowUs) => {
    if (Date.now() < dueMs) return;
    output.status(`Looking at ${timeWords(nowUs)}. Ctrl-C stops.`);
    dueMs = Date.now() + PROGRESS_PERIOD_MS;
  };
}

function pastUpTo(lastSeq: number, program: Program, scan: History['scan']): Past {
  const kept: TraceEvent[] = [];
  const lessons = new Map<ObjectId, TraceEvent>();
  scan((event) => {
    if (event.kind === 'learned') lessons.set(event.model, event);
    if (event.seq > lastSeq - KEPT_EVENTS) kept.push(event);
    return event.seq < lastSeq;
  });
  const store = new TraceStore();
  store.append(kept);
  return {
    program,
    trace: {
      event: (seq) => store.event(seq),
      introducing: (id) => lessons.get(id) ?? store.introducing(id),
      select: (query) => store.select(query),
    },
  };
}
