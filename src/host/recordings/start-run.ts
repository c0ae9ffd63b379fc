import type { Program } from '../../engine/language/program.ts';
import type { OutsideWorld } from '../../engine/run/outside/outside-device.ts';
import { createRun } from '../../engine/run/create-run.ts';
import type { TraceEvent } from '../../engine/trace/event.ts';
import type { RunRequest } from '../../protocol/run.ts';
import { recordedSources } from './sources.ts';
import { createRecordedRun, type RecordedRun } from './writer.ts';

/** A run of the window, recorded if the request names a file. A fault of the disk is told as a warning among its events. */
export function startRun(
  { snapshot, settings, record }: RunRequest,
  program: Program,
  onEvent: (event: TraceEvent) => void,
  outside?: OutsideWorld,
): RecordedRun {
  if (record === undefined) return { run: createRun(program, settings, { onEvent, outside }), flush() {}, finish() {} };
  let nowUs = (): number => 0;
  const onWarning = (message: string): void =>
    onEvent({ seq: -1, atUs: nowUs(), kind: 'problem', severity: 'warning', code: 'not-recorded', message, site: 0 });
  const options = { path: record, sources: recordedSources(snapshot), onWarning };
  const recorded = createRecordedRun(program, settings, { onEvent, outside }, options);
  nowUs = () => recorded.run.nowUs;
  return recorded;
}
