/** A run process that checks expectations. It reports only its time, and at the end its verdicts. */
import { setImmediate } from 'node:timers/promises';
import { formatDiagnostic, type Diagnostic } from '../../engine/language/diagnostic.ts';
import { startOfFile } from '../../engine/language/sources.ts';
import { createRun } from '../../engine/run/create-run.ts';
import { Judge } from '../../engine/run/expectations/judge.ts';
import { readExpectations } from '../../engine/analysis/expectations/read-expectations.ts';
import { loadParts } from '../../engine/run/parts.ts';
import type { Report } from '../../engine/trace/event.ts';
import type { RunListener, RunRequest, TestEnd } from '../../protocol/run.ts';
import { compileSnapshot } from '../../protocol/snapshot.ts';

const JOBS_PER_SLICE = 10_000;
const PROGRESS_PERIOD_MS = 200;

export async function driveTests({ snapshot, settings }: RunRequest, listener: RunListener<number>): Promise<TestEnd> {
  const { program, diagnostics, trees } = compileSnapshot(snapshot);
  if (program === undefined) throw new Error(diagnostics.slice(0, 1).map(formatDiagnostic).join());
  const expected = readExpectations(program, trees);
  const errors: Diagnostic[] = [...expected.diagnostics];
  if (errors.length > 0 || expected.expectations.length === 0) return { status: 'checked', verdicts: [], errors };

  const onReport = (report: Report): void => {
    if (report.kind !== 'problem' || report.severity !== 'error') return;
    const { severity, code, message, site } = report;
    const place = site === 0 ? startOfFile(snapshot.seed) : program.locate(site);
    errors.push({ ...place, severity, code, message, related: [] });
  };
  await loadParts(program, settings, ...expected.expectations.flatMap((each) => each.settings ?? []));
  const judge = new Judge(program, expected, settings);
  const run = createRun(program, settings, { onReport, onEvent: (event) => judge.see(event) });
  let progressDueMs = 0;
  for (const each of [run, ...judge.otherRuns.map((other) => other.run)]) {
    while (each.advance(JOBS_PER_SLICE) === 'running') {
      // The process hears that its host is gone only on a turn of the event loop.
      await setImmediate();
      if (Date.now() < progressDueMs) continue;
      await listener.progress(each.nowUs);
      progressDueMs = Date.now() + PROGRESS_PERIOD_MS;
    }
  }
  return { status: 'checked', verdicts: judge.verdicts(run.nowUs), errors };
}
