/** `--record`: a run that also writes its recording. */
import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { BUNDLED_FILES } from '../engine/language/library.ts';
import type { Run, RunOptions } from '../engine/run/contract.ts';
import type { Settings } from '../engine/settings/settings.ts';
import { checkReplaceable } from '../host/files/replace-file.ts';
import { reading } from '../host/recordings/format.ts';
import { recordedSources, type RecordedSources } from '../host/recordings/sources.ts';
import { createRecordedRun, TRIMMING_SUFFIX } from '../host/recordings/writer.ts';
import { canonicalName } from '../host/target/file-loader.ts';
import type { RunEnding } from './drive-run.ts';
import type { CompiledTarget, LoadedTarget } from './load-target.ts';
import type { Output } from './output.ts';
import { writing } from './results.ts';

export interface RecordOptions {
  readonly record: string;
  /** In megabytes. */
  readonly recordBudget?: number | undefined;
}

export interface StartedRun {
  readonly run: Run;
  /** False if the recording stopped short. */
  readonly finish: (ending: RunEnding) => boolean;
}

/** What was compiled, in a form that compiles to the same with no file at hand. */
export function sourcesOf({ target, trees, links }: Pick<LoadedTarget, 'target' | 'trees' | 'links'>): RecordedSources {
  const { seed, classes = null, load } = target;
  const texts = trees.filter(({ file }) => !BUNDLED_FILES.has(file)).map(({ file, text }) => [file, { text }]);
  return recordedSources({ seed, classes, load, sources: Object.fromEntries(texts) }, links);
}

/** Replaces an earlier recording, but no other file. One that cannot be written is found before the run is spent. */
export function recordRun(
  compiled: Omit<CompiledTarget, 'named'>,
  settings: Settings,
  options: RunOptions,
  { record, recordBudget }: RecordOptions,
  output: Pick<Output, 'message'>,
): StartedRun {
  writing(record, () => {
    if (existsSync(record)) reading(record, () => undefined);
    checkReplaceable(canonicalName(record));
    appendFileSync(record, '');
    rmSync(canonicalName(record) + TRIMMING_SUFFIX, { force: true });
  });
  let isWhole = true;
  const recorded = createRecordedRun(compiled.program, settings, options, {
    path: canonicalName(record),
    title: compiled.target.title,
    sources: sourcesOf(compiled),
    budgetBytes: recordBudget && recordBudget * 2 ** 20,
    onWarning(message) {
      isWhole = false;
      output.message(`warning: ${message}`);
    },
  });
  return {
    run: recorded.run,
    finish(ending) {
      recorded.finish({ status: ending === 'finished' || ending === 'failed' ? ending : 'stopped' });
      return isWhole;
    },
  };
}
