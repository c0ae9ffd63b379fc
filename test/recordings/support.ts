import { Command } from 'commander';
import { RECORD, RECORD_BUDGET } from '../../src/cli/grammar/recordings.ts';
import { loadTarget } from '../../src/cli/load-target.ts';
import { Output } from '../../src/cli/output.ts';
import { recordRun, type RecordOptions } from '../../src/cli/record-run.ts';
import { LAMP } from '../../src/engine/run/control/test-support.ts';
import type { Recording } from '../../src/engine/run/recording/recording.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../src/engine/settings/settings.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';
import { RecordingFile } from '../../src/host/recordings/recording-file.ts';
import { compileRecorded, recordedSources } from '../../src/host/recordings/sources.ts';
import { createRecordedRun, type RecordedRun } from '../../src/host/recordings/writer.ts';
import { Capture } from '../cli/harness.ts';

export const SEED = '/lamp/seed.replicode';

interface Recorded extends RecordedRun {
  readonly events: TraceEvent[];
  readonly warnings: string[];
}

/** A run that is advanced by hand. */
export function recording(
  path: string,
  { text = LAMP, budgetBytes, ...settings }: Partial<Settings> & { text?: string; budgetBytes?: number } = {},
): Recorded {
  const sources = recordedSources({ seed: SEED, classes: null, load: [], sources: { [SEED]: { text } } });
  const [events, warnings]: [TraceEvent[], string[]] = [[], []];
  const { program, diagnostics } = compileRecorded(sources);
  if (program === undefined) throw new Error(diagnostics[0]?.message);
  const recorded = createRecordedRun(
    program,
    { ...DEFAULT_SETTINGS, ...settings },
    { onEvent: (event) => events.push(event) },
    { path, sources, budgetBytes, onWarning: (warning) => warnings.push(warning) },
  );
  return { ...recorded, events, warnings };
}

/** With a block for every `stepUs`. */
export function runToEnd(recorded: Recorded, stepUs = 100_000): Recorded {
  const { run } = recorded;
  for (let atUs = run.nowUs; run.advance(Infinity, atUs) === 'running'; atUs += stepUs) recorded.flush();
  recorded.finish({ status: 'finished' });
  return recorded;
}

/** A target on disk, as the command records it. */
export function recordingOfTarget(named: string, ...args: string[]): ReturnType<typeof recordRun> {
  const options = new Command().addOption(RECORD).addOption(RECORD_BUDGET).parse(args, { from: 'user' });
  const loaded = loadTarget(named, {});
  const output = new Output({ stdout: new Capture(), stderr: new Capture() });
  const compiled = { ...loaded, program: loaded.program! };
  return recordRun(compiled, loaded.target.settings, {}, options.opts<RecordOptions>(), output);
}

export function recordTarget(named: string, file: string): string {
  const { run, finish } = recordingOfTarget(named, '--record', file);
  finish(run.advance(Infinity) === 'failed' ? 'failed' : 'finished');
  return file;
}

export function opened(path: string): Recording {
  const file = new RecordingFile(path);
  file.read();
  return file.recording!;
}
