import { dirname, join } from 'pathe';
import type { Program } from '../../engine/language/program.ts';
import type { Run } from '../../engine/run/contract.ts';
import { isExport, objectionToReplacing } from '../../engine/run/export-destination.ts';
import type { LearnedModels } from '../../protocol/run.ts';
import type { Snapshot } from '../../protocol/snapshot.ts';

const USUAL_NAME = 'learned.replicode';

/** They belong in the last export among the `files` that the run read, or else in a file beside the seed. */
export function learnedModels(run: Run, program: Program, files: readonly string[], snapshot: Snapshot): LearnedModels {
  const textOf = (file: string): string => snapshot.sources[file]?.text ?? '';
  const file = files.findLast((each) => isExport(textOf(each))) ?? join(dirname(snapshot.seed), USUAL_NAME);
  const replaced = files.includes(file) ? textOf(file) : undefined;
  const objection = replaced === undefined ? undefined : objectionToReplacing(program, file, replaced);
  const text = [...run.exportModels((source) => source === file, replaced)].join('');
  return { file, text, replaced: replaced ?? null, objection: objection ?? null };
}
