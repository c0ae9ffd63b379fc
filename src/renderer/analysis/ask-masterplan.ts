import type { Answer, Arguments, Query } from '../../engine/analysis/editor/queries.ts';
import { useAnalysis } from './analysis.ts';
import { asEdited } from './check-target.ts';
import { updateFor, worker } from './worker-link.ts';

/** Asks about the current Masterplan as a whole, whichever files are open. Undefined if there is none. */
export async function askMasterplan<Q extends Query>(query: Q, ...rest: Arguments<Q>): Promise<Answer<Q> | undefined> {
  const { checked } = useAnalysis.getState();
  const subject = checked && asEdited(checked);
  return subject ? (worker.ask(updateFor(subject), subject.seed, query, rest) as Promise<Answer<Q>>) : undefined;
}
