/** Starting and stopping a run, and what the window keeps of it. */
import { mapKeys, uniq } from 'es-toolkit';
import { create } from 'zustand';
import type { Diagnostic } from '../../engine/language/diagnostic.ts';
import type { Totals } from '../../engine/run/recording/agent/totals.ts';
import type { Settings } from '../../engine/settings/settings.ts';
import { MILLISECOND_US } from '../../engine/terms/time.ts';
import { pathAfter, type Move } from '../../protocol/references.ts';
import { messageOf } from '../../protocol/rpc.ts';
import type { ConsoleLine, LearnedModels, Pause, RunBatch, RunEnd, RunOrder, RunRequest } from '../../protocol/run.ts';
import { check } from '../analysis/analysis.ts';
import { useBreakpoints } from '../breakpoints/breakpoints.ts';
import { host } from '../connection/host.ts';
import { appendLines, clearConsole, useConsole } from '../console/console-log.ts';
import { endReplay, replay } from '../graph/activity.ts';
import { useRecordings } from '../recording/recording.ts';
import { showPanel } from '../shell/layout.ts';
import { attempt, notify } from '../shell/notices.ts';
import { countOf } from '../shell/words.ts';
import { copySettled } from '../workspace/example-copy.ts';
import { useMoves } from '../workspace/moves.ts';
import { projectSettled } from '../workspace/project.ts';
import { currentPath, useWorkspace } from '../workspace/workspace.ts';
import { onceAllowed } from './connections.tsx';
import { chosenClock, usePace } from './pace.ts';

interface RunState extends Totals {
  readonly status: 'idle' | 'running' | RunEnd['status'];
  /** A paused run still has the status `running`. */
  readonly pause: Pause | null;
  /** What an outside device keeps it waiting for. */
  readonly waiting: string | null;
  readonly clock: Settings['clock'];
  readonly nowUs: number;
  readonly lengthUs: number;
  /** Null until the run ends by itself. */
  readonly models: LearnedModels | null;
  /** Kept apart from the console, where they could scroll away. */
  readonly problems: readonly Diagnostic[];
}

const MAX_PROBLEMS = 100;
/** A run that is over sooner than this was too quick to watch, so the graph replays it. */
const WATCHABLE_MS = 3000;
const IDLE: RunState = {
  status: 'idle',
  pause: null,
  waiting: null,
  clock: 'instant',
  nowUs: 0,
  lengthUs: 0,
  commands: 0,
  drivesMet: 0,
  drivesFailed: 0,
  learned: 0,
  models: null,
  problems: [],
};
const ENDINGS = { finished: 'Finished', failed: 'Ended by an error', stopped: 'Stopped' } as const;

export const useRun = create<RunState>(() => IDLE);
/** The length that the user chose for each target, in place of its `run_time`. */
export const useRunLengths = create<Readonly<Record<string, number>>>(() => ({}));

// The copy of an example keeps the length that was chosen for it.
useWorkspace.subscribe(({ copiedFrom }, previous) => {
  if (copiedFrom !== previous.copiedFrom)
    useRunLengths.setState((lengths) => mapKeys(lengths, (_, path) => currentPath(path)));
});

/** Tells the end of the latest run from the end of one that it replaced. */
let latest: RunRequest | undefined;
/** The recording of the latest run, which is the first to be shown after it starts. */
let ownPath: string | undefined;
/** How many moves there had been when the latest run started. */
let earlierMoves = 0;

useRecordings.subscribe(({ current }, before) => {
  if (current?.path === before.current?.path) return;
  if (latest !== undefined) ownPath ??= current?.path;
  useConsole.setState({ isStored: current !== null && current.path !== ownPath });
});

/** Runs the current Masterplan, or `seed` on its own, from the text in the window. `change` holds for this run only. */
export async function startRun(seed?: string, first?: RunOrder, change?: Partial<Settings>): Promise<void> {
  const request = await prepareRun(seed);
  if (request === undefined) return;
  const untilMs = first?.kind === 'resume' ? (first.untilUs ?? 0) / MILLISECOND_US : 0;
  const settings = {
    ...request.settings,
    clock: chosenClock(),
    run_time: Math.max(request.settings.run_time, untilMs),
    ...change,
  };
  const chosen = { ...request, settings };
  await onceAllowed(chosen, () => follow(chosen, first));
}

/** What the run was started with, until it ends. */
export function runningRequest(): RunRequest | undefined {
  return latest;
}

/** A run of an example goes on knowing its files by the example's paths once the example has been copied. */
export function pathInRun(path: string): string {
  const { folder, copiedFrom } = useWorkspace.getState();
  const isOfExample = copiedFrom !== null && latest?.snapshot.seed.startsWith(`${copiedFrom}/`);
  return isOfExample && path.startsWith(`${folder}/`) ? copiedFrom + path.slice(folder?.length) : path;
}

/** Where a file of the latest run is now. */
export function pathAfterRun(path: string): string {
  return movesInRun().reduce((moved, move) => pathAfter(move, moved), currentPath(path));
}

function movesInRun(): readonly Move[] {
  return useMoves.getState().moves.slice(earlierMoves);
}

/** A run knows a renamed file by its old name, and what is applied from it afterwards by its new one. */
function namesInRun(path: string): string[] {
  const old = movesInRun().reduceRight((moved, { from, to }) => pathAfter({ from: to, to: from }, moved), path);
  return uniq([old, path]).map(pathInRun);
}

export function breakpointsOrder(): RunOrder {
  const { places, events } = useBreakpoints.getState();
  const known = places.flatMap((place) => namesInRun(place.file).map((file) => ({ ...place, file })));
  return { kind: 'breakpoints', breakpoints: { places: known, events } };
}

/** If there is nothing to run, says why. */
export async function prepareRun(seed?: string): Promise<RunRequest | undefined> {
  await projectSettled();
  await copySettled();
  const checked = await check(seed && currentPath(seed));
  if (checked === undefined) return refuse('Open a Masterplan to run.');
  const { target, snapshot, diagnostics } = checked;
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  // Only what does not compile is held back. What lint calls an error can still be watched going wrong.
  if (checked.graph === null || snapshot === null || target.masterplan === null) {
    showPanel('problems');
    return refuse(`The Masterplan did not start: it has ${countOf(errors, 'error')}.`);
  }
  const { settings } = target.masterplan;
  const lengthMs = useRunLengths.getState()[target.path] ?? settings.run_time;
  return { snapshot, settings: { ...settings, run_time: lengthMs } };
}

function refuse(reason: string): undefined {
  notify('info', reason);
  return undefined;
}

async function follow(request: RunRequest, first: RunOrder | undefined): Promise<void> {
  resetRun();
  latest = request;
  earlierMoves = useMoves.getState().moves.length;
  const { clock, run_time } = request.settings;
  useRun.setState({ status: 'running', clock, lengthUs: run_time * MILLISECOND_US });
  const orders: RunOrder[] = [breakpointsOrder(), { kind: 'speed', speed: usePace.getState().speed }];
  // Someone who watches the timeline or the profiler wants to see the next run there too.
  const isWatching = [...document.querySelectorAll('.timeline, .profiler')].some((panel) => panel.checkVisibility());
  if (!isWatching) showPanel('console');
  const startedAtMs = performance.now();
  const end = await host()
    .run({ ...request, orders: first ? [...orders, first] : orders })
    .catch((error: unknown): RunEnd => ({ status: 'crashed', reason: messageOf(error) }));
  if (latest !== request) return;
  latest = undefined;
  const atUs = useRun.getState().nowUs;
  appendLines([
    end.status === 'crashed'
      ? { atUs, kind: 'error', text: `The run broke off. ${end.reason} Your edits are safe, and you can run again.` }
      : { atUs, kind: 'end', text: ENDINGS[end.status] },
  ]);
  useRun.setState({ status: end.status, pause: null, waiting: null, models: 'models' in end ? end.models : null });
  if (end.status === 'finished' && performance.now() - startedAtMs < WATCHABLE_MS) replay();
}

export function stopRun(): void {
  if (latest !== undefined) void attempt('Cannot stop the run', host().stop());
}

export function resetRun(): void {
  stopRun();
  latest = ownPath = undefined;
  clearConsole();
  endReplay();
  useRun.setState(IDLE);
}

export function receiveBatch(batch: RunBatch): void {
  if (latest === undefined) return;
  appendLines(batch.lines);
  useRun.setState((run) => ({
    pause: batch.pause?.number === run.pause?.number ? run.pause : batch.pause,
    waiting: batch.waiting,
    nowUs: batch.nowUs,
    ...batch.totals,
    problems: batch.lines.reduce(withProblem, run.problems),
  }));
}

/** A problem that recurs at one place is listed once. The error that ends a run always finds room. */
function withProblem(problems: readonly Diagnostic[], line: ConsoleLine): readonly Diagnostic[] {
  const { kind, code = '', text, location } = line;
  if ((kind !== 'warning' && kind !== 'error') || location === undefined) return problems;
  const isListed = (other: Diagnostic): boolean =>
    other.code === code && other.file === location.file && other.line === location.line;
  if (kind === 'warning' && (problems.length >= MAX_PROBLEMS || problems.some(isListed))) return problems;
  return [...problems, { ...location, severity: kind, code, message: text, related: [] }];
}
