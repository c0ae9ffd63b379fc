import type { Run } from '../../src/engine/run/contract.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { Recording } from '../../src/engine/run/recording/recording.ts';
import { DEFAULT_SETTINGS, NEW_PROJECT_SETTINGS, type Settings } from '../../src/engine/settings/settings.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';
import type { Project } from '../authoring/project.ts';

/** A whole run of the project, and its events from `fromUs` on as a recording. */
export function recorded(
  project: Project,
  changed: Partial<Settings> = {},
  fromUs = 0,
): { run: Run; recording: Recording } {
  const settings = { ...DEFAULT_SETTINGS, ...NEW_PROJECT_SETTINGS, ...changed };
  const [program, events] = [project.analysis.compilation.program!, [] as TraceEvent[]];
  const run = createRun(program, settings, { onEvent: (event) => events.push(event) });
  run.advance(Infinity);
  const recording = new Recording(program, settings);
  recording.store.append(events.filter(({ atUs }) => atUs >= fromUs));
  [recording.startUs, recording.endUs] = [fromUs, run.nowUs];
  return { run, recording };
}
