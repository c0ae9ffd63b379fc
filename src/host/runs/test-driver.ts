/** A run process that checks expectations. It reports only its time, and at the end its verdicts. */
import { setImmediate } from 'node:timers/promises';
import { formatDiagnostic, type Diagnostic } from '../../engine/language/diagnostic.ts';
import { startOfFile } from '../../engine/language/sources.ts';
import type { Run } from '../../engine/run/contract.ts';
import { createRun } from '../../engine/run/create-run.ts';
import { Judge } from '../../engine/run/expectations/judge.ts';
import { readExpectations } from '../../engine/analysis/expectations/read-expectations.ts';
import { loadParts } from '../../engine/run/parts.ts';
import type { Report } from '../../engine/trace/event.ts';
import type { RunListener, RunRequest, TestEnd, TestProgress } from '../../protocol/run.ts';
import { compileSnapshot } from '../../protocol/snapshot.ts';
import { hostDevice, type HostedDevice } from '../devices/hosted-device.ts';
import { Alarm } from './alarm.ts';
import { Pacer } from './pacer.ts';

const JOBS_PER_SLICE = 10_000;
const PROGRESS_PERIOD_MS = 200;

export async function driveTests(
  { snapshot, settings }: RunRequest,
  listener: RunListener<TestProgress>,
): Promise<TestEnd> {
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
  const device = await hostDevice(settings);
  let note: string | null = null;
  const run = createRun(program, settings, {
    onReport,
    onEvent: (event) => judge.see(event),
    onInput({ change }) {
      if (change.kind === 'note') note = change.message;
    },
    outside: device?.outside,
  });
  let progressDueMs = 0;
  const report = async ({ nowUs }: Run): Promise<void> => {
    if (Date.now() < progressDueMs) return;
    await listener.progress({ nowUs, waiting: device?.waiting ?? null, note });
    progressDueMs = Date.now() + PROGRESS_PERIOD_MS;
  };
  await (device ? finishWith(device, run, report) : finish(run, report));
  for (const other of judge.otherRuns) await finish(other.run, report);
  return { status: 'checked', verdicts: judge.verdicts(run.nowUs), errors };
}

async function finish(run: Run, report: (run: Run) => Promise<void>): Promise<void> {
  while (run.advance(JOBS_PER_SLICE) === 'running') {
    // The process hears that its host is gone only on a turn of the event loop.
    await setImmediate();
    await report(run);
  }
}

/** A simulator sets the pace, or shares the wall clock. */
async function finishWith(device: HostedDevice, run: Run, report: (run: Run) => Promise<void>): Promise<void> {
  const [pacer, alarm] = [new Pacer(run, run.agent.executive.settings), new Alarm()];
  device.onNews = alarm.ring;
  pacer.start(null);
  while (pacer.slice() === 'running') {
    await report(run);
    await alarm.rest(Math.min(pacer.waitMs, PROGRESS_PERIOD_MS));
  }
  await device.close();
}
