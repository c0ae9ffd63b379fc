/**
 * The whole of a run process: compiles a snapshot, advances the run in slices, and reports in batches.
 *
 * Invariant: at most one batch is unanswered. While it is, the run goes on until its digest is full and then waits,
 * so a slow window slows the run and nothing piles up between them. Guarded by driver.test.ts.
 */
import { setImmediate, setTimeout } from 'node:timers/promises';
import { formatDiagnostic } from '../../engine/language/diagnostic.ts';
import { createRun } from '../../engine/run/create-run.ts';
import type { Port } from '../../protocol/rpc.ts';
import { connect } from '../../protocol/rpc.ts';
import type { RunBatch, RunEnd, RunListener, RunProcessApi, RunRequest, TestEnd } from '../../protocol/run.ts';
import { compileSnapshot } from '../../protocol/snapshot.ts';
import { Digest } from './digest.ts';
import { learnedModels } from './learned-models.ts';

const JOBS_PER_SLICE = 1000;
const BATCH_INTERVAL_MS = 30;

export function serveRun(port: Port): void {
  const host = connect<RunListener<RunBatch | number>, RunProcessApi>(port, {
    run: (request): Promise<RunEnd> => drive(request, host),
    test: async (request): Promise<TestEnd> => (await import('./test-driver.ts')).driveTests(request, host),
  });
}

export async function drive({ snapshot, settings }: RunRequest, listener: RunListener): Promise<RunEnd> {
  const { program, diagnostics, files } = compileSnapshot(snapshot);
  if (program === undefined) throw new Error(diagnostics.slice(0, 1).map(formatDiagnostic).join());
  const digest = new Digest(program);
  const run = createRun(program, settings, { onEvent: (event) => digest.add(event) });
  let unanswered: Promise<void> | undefined;
  for (;;) {
    const status = run.advance(JOBS_PER_SLICE);
    if (status !== 'running') {
      await unanswered;
      await listener.progress(digest.take(run.nowUs));
      return { status, models: learnedModels(run, program, files, snapshot) };
    }
    await (digest.isFull && unanswered ? unanswered : setImmediate());
    // The pause after each answer leaves the window time to draw, and to take keys.
    unanswered ??= listener
      .progress(digest.take(run.nowUs))
      .then(() => setTimeout(BATCH_INTERVAL_MS))
      .then(() => (unanswered = undefined));
  }
}
