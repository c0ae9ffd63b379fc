/** Puts the editor's questions to the worker, about the text as it stands and without waiting for a pause in typing. */
import type { Answer, Arguments, Query } from '../../engine/analysis/editor/queries.ts';
import type { monaco, TextModel } from '../editor/monaco.ts';
import { documentOf } from '../workspace/workspace.ts';
import { checksSettled, useAnalysis } from './analysis.ts';
import { asEdited } from './check-target.ts';
import { updateFor, worker } from './worker-link.ts';

interface Asker {
  readonly model: TextModel;
  readonly token?: monaco.CancellationToken;
}

let lastQuestion: Promise<unknown> = Promise.resolve();

/** Undefined if the file is in no Masterplan, or the question was cancelled. */
export async function ask<Q extends Query>(
  { model, token }: Asker,
  query: Q,
  ...rest: Arguments<Q>
): Promise<Answer<Q> | undefined> {
  // A file that has just been opened may be about to bring its own Masterplan.
  if (!useAnalysis.getState().checked?.files.includes(documentOf(model)?.path ?? '')) await checksSettled();
  const { checked } = useAnalysis.getState();
  const file = documentOf(model)?.path;
  const subject = checked && asEdited(checked);
  if (!subject || file === undefined) return undefined;
  // Questions wait here and not in the worker, so one that typing has overtaken costs no compilation.
  const answer = lastQuestion.then(() =>
    token?.isCancellationRequested ? undefined : worker.ask(updateFor(subject), file, query, rest),
  );
  lastQuestion = answer.catch(() => undefined);
  return answer as Promise<Answer<Q> | undefined>;
}
