import type { Location } from '../engine/language/diagnostic.ts';
import type { Program } from '../engine/language/program.ts';
import type { RunOptions } from '../engine/run/contract.ts';
import { printTimestamp } from '../engine/terms/time.ts';
import type { Report, TraceEvent } from '../engine/trace/event.ts';
import type { Site } from '../engine/terms/value.ts';
import type { Output } from './output.ts';
import { printDiagnostic } from './show-diagnostics.ts';

export interface Listening {
  readonly program: Program;
  readonly locate: (site: Site) => Location;
  readonly json: boolean;
  readonly output: Output;
}

/** Turns what a run reports into text. Problems go to standard error in either form of output. */
export function runListeners({ program, locate, json, output }: Listening): RunOptions {
  const onReport = (report: Report, atUs: number): void => {
    if (report.kind === 'problem') {
      const { severity, code, message, site } = report;
      const timed = `${message} (at ${printTimestamp(atUs)})`;
      output.message(printDiagnostic({ ...locate(site), severity, code, message: timed, related: [] }));
    } else if (report.kind === 'device') {
      output.message(report.message);
    } else if (!json) {
      output.print(`${printTimestamp(atUs)}: ${report.text}\n`);
      for (const object of report.objects) output.print(`${object.replace(/^/gm, '   ')}\n`);
    }
  };
  // Sites and ids mean nothing to a reader who lacks the compiled program.
  const onEvent = (event: TraceEvent): void => {
    const location = event.kind === 'problem' ? locate(event.site) : undefined;
    const byLabel = 'by' in event && event.by !== undefined ? program.definitions[event.by]?.object.label : undefined;
    output.print(`${JSON.stringify({ ...event, site: undefined, location, byLabel })}\n`);
  };
  return json ? { onReport, onEvent } : { onReport };
}
