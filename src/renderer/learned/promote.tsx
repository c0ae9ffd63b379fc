/** Makes what was learned a part of the text. */
import { useAnalysis } from '../analysis/analysis.ts';
import { ask } from '../analysis/ask.ts';
import { carryOut } from '../editor/language/apply-changes.ts';
import { useRun } from '../run/run.ts';
import { openFile } from '../workspace/documents.ts';

export interface Destination {
  /** By default, the seed. */
  readonly file?: string;
  /** By default, the end of the file. */
  readonly offset?: number;
}

/** `names` are the labels that the run gave, which are also the keys of the graph's learned nodes. */
export async function promoteLearned(names: readonly string[], { file, offset }: Destination = {}): Promise<void> {
  const model = await openFile(file ?? useAnalysis.getState().seed);
  const learned = { models: useRun.getState().models?.text ?? '', sources: {} };
  if (model) await carryOut(() => ask({ model }, 'promote', { learned, names, offset }));
}
