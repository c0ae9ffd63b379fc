/** Pausing, stepping and changing the run. A step or a time to run until also starts one. */
import { throttle } from 'es-toolkit';
import type { Change, ChangeResult } from '../../engine/trace/change.ts';
import type { RunOrder } from '../../protocol/run.ts';
import { useBreakpoints } from '../breakpoints/breakpoints.ts';
import { host } from '../connection/host.ts';
import { useRecordings } from '../recording/recording.ts';
import { attempt, notify } from '../shell/notices.ts';
import { usePace } from './pace.ts';
import { breakpointsOrder, runningRequest, startRun } from './run.ts';
import { changesOnTrial, subjectOf, type Trial } from './trials.ts';

/** Each change is a line of the console and an entry of the input log, so a dragged slider sends only a few. */
const ADJUSTING_MS = 150;

const unsent = new Map<string, Change>();
const sendSoon = throttle(sendAdjustments, ADJUSTING_MS);

/** A run hears of the breakpoints and the speed whenever they change. */
export function keepRunInformed(): void {
  useBreakpoints.subscribe(() => steer(breakpointsOrder()));
  usePace.subscribe(({ speed }) => steer({ kind: 'speed', speed }));
}

export function steer(order: RunOrder): void {
  sendAdjustments();
  if (runningRequest() !== undefined) void attempt('Cannot reach the run', host().steer(order));
}

export async function proceed(order: RunOrder & { kind: 'resume' | 'step' }): Promise<void> {
  if (runningRequest() === undefined) await restart(order);
  else steer(order);
}

/** Starts from the present text, with the numbers that are on trial. */
export async function restart(
  order: RunOrder & { kind: 'resume' | 'step' } = { kind: 'resume', untilUs: null },
): Promise<void> {
  unsent.clear();
  const changes = await attempt('Cannot start with the values on trial', changesOnTrial());
  await startRun(undefined, { ...order, changes });
}

/** Tells the running agent, if the panels show it: only then are their ids its own. */
export function adjustRun(trial: Trial): void {
  if (!useRecordings.getState().current?.open?.isLive) return;
  unsent.set(subjectOf(trial), trial.change);
  sendSoon();
}

function sendAdjustments(): void {
  const changes = runningRequest() === undefined ? [] : [...unsent.values()];
  unsent.clear();
  for (const change of changes) void attempt('Cannot change the running agent', changeOrFail(change));
}

async function changeOrFail(change: Change): Promise<void> {
  const result = await changeRun(change);
  // A run that has just ended is no fault: the next one gets the change.
  if (result.status === 'refused' && runningRequest() !== undefined) notify('info', result.faults[0]?.message ?? '');
}

/** Takes effect between two jobs, paused or not. The caller is to show a refusal. */
export function changeRun(change: Change): Promise<ChangeResult> {
  return host().change(change);
}

/** If it is not, says how to start one that waits. */
export function isAgentRunning(): boolean {
  const isRunning = runningRequest() !== undefined;
  const start = { title: 'Start paused', act: () => void proceed({ kind: 'step', step: 'frame' }) };
  if (!isRunning) notify('info', 'No agent is running.', start);
  return isRunning;
}
