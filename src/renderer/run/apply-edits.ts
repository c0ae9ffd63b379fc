/** Hands the text in the window to the running agent, and says what came of it. */
import type { ChangeResult, Fault } from '../../engine/trace/change.ts';
import type { RunRequest } from '../../protocol/run.ts';
import type { Snapshot } from '../../protocol/snapshot.ts';
import { withoutForeignBytes } from '../../protocol/foreign-bytes.ts';
import { check } from '../analysis/analysis.ts';
import { appendLines } from '../console/console-log.ts';
import { showPanel } from '../shell/layout.ts';
import { attempt, notify } from '../shell/notices.ts';
import { countOf } from '../shell/words.ts';
import { copySettled } from '../workspace/example-copy.ts';
import { shortPath } from '../workspace/workspace.ts';
import { pathInRun, runningRequest, useRun } from './run.ts';
import { changeRun, isAgentRunning } from './steering.ts';

/** By run, the texts that have taken the place of those it began with. */
const applied = new WeakMap<RunRequest, Readonly<Record<string, string>>>();

export async function applyEdits(): Promise<void> {
  const request = runningRequest();
  if (!isAgentRunning() || request === undefined) return;
  await copySettled();
  const checked = await check();
  if (!checked?.snapshot || checked.graph === null) {
    showPanel('problems');
    return notify('info', 'Nothing was applied, because the Masterplan has errors. The agent runs on as it was.');
  }
  const { seed } = request.snapshot;
  if (pathInRun(checked.snapshot.seed) !== seed) {
    return notify('info', `The running agent is that of ${shortPath(seed)}. Open one of its files first.`);
  }
  const files = editedFiles(checked.snapshot, request);
  const result = await attempt('Cannot apply the edits', changeRun({ kind: 'define', files }));
  if (result?.status === 'applied') applied.set(request, { ...applied.get(request), ...files });
  if (result) tell(result);
}

function editedFiles({ sources }: Snapshot, request: RunRequest): Record<string, string> {
  const entries = Object.entries(sources).flatMap(([path, { text }]) => {
    const file = pathInRun(path);
    const running = applied.get(request)?.[file] ?? request.snapshot.sources[file]?.text;
    return text === null || text === running ? [] : [[file, withoutForeignBytes(text)] as const];
  });
  return Object.fromEntries(entries);
}

function tell(result: ChangeResult): void {
  const faults: readonly Fault[] = result.status === 'applied' ? result.skipped : result.faults;
  const atUs = useRun.getState().nowUs;
  appendLines(
    faults.map(({ message, location }) => ({ atUs, kind: 'warning', text: `Not applied: ${message}`, location })),
  );
  showPanel('console');
  if (result.status === 'refused') return notify('info', `Nothing was applied. ${faults[0]?.message}`);
  const rest =
    faults.length > 0 ? ` The console lists ${countOf(faults.length, 'edit')} that only a restart can apply.` : '';
  notify('info', `Applied ${countOf(result.defined.length, 'definition')} to the running agent.${rest}`);
}
