/** Puts the editor's questions to the worker, about the text as it stands and without waiting for a pause in typing. */
import type { Word } from '../../engine/analysis/authoring/vocabulary.ts';
import type { Answer, Arguments, Query } from '../../engine/analysis/editor/queries.ts';
import type { monaco, TextModel } from '../editor/monaco.ts';
import { documentOf } from '../workspace/workspace.ts';
import type { Subject } from './analyse.ts';
import { checksSettled, useAnalysis } from './analysis.ts';
import { asEdited } from './check-target.ts';
import { updateFor, worker } from './worker-link.ts';

interface Asker {
  readonly model: TextModel;
  readonly token?: monaco.CancellationToken;
}

let lastQuestion: Promise<unknown> = Promise.resolve();

function currentSubject(): Subject | undefined {
  const { checked } = useAnalysis.getState();
  return checked === null ? undefined : asEdited(checked);
}

/** For a question about the whole Masterplan, whichever of its files are open. Undefined if there is none. */
export async function askOfSeed<Q extends Query>(query: Q, ...rest: Arguments<Q>): Promise<Answer<Q> | undefined> {
  const subject = currentSubject();
  return subject && (worker.ask(updateFor(subject), subject.seed, query, rest) as Promise<Answer<Q> | undefined>);
}

export async function askVocabulary(): Promise<Word[]> {
  const subject = currentSubject();
  return subject ? worker.words(updateFor(subject)) : [];
}

/** Undefined if the file is in no Masterplan, or the question was cancelled. */
export async function ask<Q extends Query>(
  { model, token }: Asker,
  query: Q,
  ...rest: Arguments<Q>
): Promise<Answer<Q> | undefined> {
  // A file that has just been opened may be about to bring its own Masterplan.
  if (!useAnalysis.getState().checked?.files.includes(documentOf(model)?.path ?? '')) await checksSettled();
  const [subject, file] = [currentSubject(), documentOf(model)?.path];
  if (!subject || file === undefined) return undefined;
  // Questions wait here and not in the worker, so one that typing has overtaken costs no compilation.
  const answer = lastQuestion.then(() =>
    token?.isCancellationRequested ? undefined : worker.ask(updateFor(subject), file, query, rest),
  );
  lastQuestion = answer.catch(() => undefined);
  return answer as Promise<Answer<Q> | undefined>;
}
