/** A run process that makes one run after another of the same Masterplan, with no trace, and gives their summaries. */
import { setImmediate } from 'node:timers/promises';
import { basename } from 'pathe';
import { formatDiagnostic } from '../../engine/language/diagnostic.ts';
import type { Program } from '../../engine/language/program.ts';
import type { Outcome } from '../../engine/run/comparison/outcome.ts';
import { createRun } from '../../engine/run/create-run.ts';
import { loadParts } from '../../engine/run/parts.ts';
import type { Settings } from '../../engine/settings/settings.ts';
import { printTimestamp } from '../../engine/terms/time.ts';
import type { Report } from '../../engine/trace/event.ts';
import { compileRecorded, type RecordedSources } from '../recordings/sources.ts';

const JOBS_PER_SLICE = 10_000;

export interface MeasuringApi {
  /** `sources` come with the first run only. */
  measure(settings: Settings, sources: RecordedSources | null): Promise<Outcome>;
}

export function measuringApi(): MeasuringApi {
  let compiled: ReturnType<typeof compileRecorded> | undefined;
  return {
    async measure(settings, sources) {
      if (sources) compiled = compileRecorded(sources);
      if (!compiled?.program) throw new Error(compiled?.diagnostics.slice(0, 1).map(formatDiagnostic).join());
      return measure(compiled.program, settings);
    },
  };
}

async function measure(program: Program, settings: Settings): Promise<Outcome> {
  let reason = '';
  const onReport = (report: Report, atUs: number): void => {
    if (report.kind !== 'problem' || report.severity !== 'error') return;
    // Without its folder, the place reads the same from any machine.
    const place = report.site === 0 ? undefined : program.locate(report.site);
    const where = place ? `${basename(place.file)}:${place.line}:${place.column}: ` : '';
    reason = `${where}${report.message} (at ${printTimestamp(atUs)})`;
  };
  await loadParts(program, settings);
  const run = createRun(program, settings, { onReport });
  for (;;) {
    const status = run.advance(JOBS_PER_SLICE);
    if (status === 'finished') return { status, summary: run.summary() };
    if (status === 'failed') return { status, reason };
    // The process hears that its host is gone only on a turn of the event loop.
    await setImmediate();
  }
}
