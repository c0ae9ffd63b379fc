/** Checking the current Masterplan's expectations, in a process of its own so that a run can go on beside it. */
import { create } from 'zustand';
import { MILLISECOND_US } from '../../engine/terms/time.ts';
import { messageOf } from '../../protocol/rpc.ts';
import type { RunRequest, TestEnd, TestProgress } from '../../protocol/run.ts';
import { host } from '../connection/host.ts';
import { onceAllowed } from '../run/connections.tsx';
import { prepareRun } from '../run/run.ts';
import { showPanel } from '../shell/layout.ts';
import { attempt } from '../shell/notices.ts';
import { useWorkspace } from '../workspace/workspace.ts';

type TestState = Readonly<{ status: 'idle' } | ({ status: 'running'; lengthUs: number } & TestProgress)> | TestEnd;

interface Tests {
  readonly state: TestState;
  /** What is, or was last, being tested. */
  readonly request: RunRequest | null;
  /** The workspace's count of edits when it started. */
  readonly edits: number;
}

const IDLE: Tests = { state: { status: 'idle' }, request: null, edits: 0 };

export const useTests = create<Tests>(() => IDLE);

export async function startTests(): Promise<void> {
  const request = await prepareRun();
  if (request !== undefined) await onceAllowed(request, () => test(request));
}

async function test(request: RunRequest): Promise<void> {
  const lengthUs = request.settings.run_time * MILLISECOND_US;
  const state = { status: 'running', nowUs: 0, waiting: null, note: null, lengthUs } as const;
  useTests.setState({ state, request, edits: useWorkspace.getState().edits });
  showPanel('tests');
  const end = await host()
    .test(request)
    .catch((error: unknown): TestEnd => ({ status: 'crashed', reason: messageOf(error) }));
  if (useTests.getState().request === request) useTests.setState({ state: end });
}

export function stopTests(): void {
  if (useTests.getState().state.status === 'running') void attempt('Cannot stop the tests', host().stopTests());
}

export function resetTests(): void {
  stopTests();
  useTests.setState(IDLE);
}

export function receiveTestProgress(progress: TestProgress): void {
  const { state } = useTests.getState();
  if (state.status === 'running') useTests.setState({ state: { ...state, ...progress } });
}
