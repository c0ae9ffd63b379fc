/** Pausing, stepping and changing the run. A step or a time to run until also starts one. */
import type { Change, ChangeResult } from '../../engine/trace/change.ts';
import type { RunOrder } from '../../protocol/run.ts';
import { useBreakpoints } from '../breakpoints/breakpoints.ts';
import { host } from '../connection/host.ts';
import { attempt, notify } from '../shell/notices.ts';
import { usePace } from './pace.ts';
import { breakpointsOrder, runningRequest, startRun } from './run.ts';

/** A run hears of the breakpoints and the speed whenever they change. */
export function keepRunInformed(): void {
  useBreakpoints.subscribe(() => steer(breakpointsOrder()));
  usePace.subscribe(({ speed }) => steer({ kind: 'speed', speed }));
}

export function steer(order: RunOrder): void {
  if (runningRequest() !== undefined) void attempt('Cannot reach the run', host().steer(order));
}

export async function proceed(order: RunOrder & { kind: 'resume' | 'step' }): Promise<void> {
  if (runningRequest() === undefined) await startRun(undefined, order);
  else steer(order);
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
