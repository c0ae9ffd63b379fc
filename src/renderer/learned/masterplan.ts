/** The Masterplan that a recording's models are held against, which may have changed or moved since the run. */
import { dirname, relative, resolve } from 'pathe';
import type { Answer, Arguments, Query } from '../../engine/analysis/editor/queries.ts';
import type { Learned } from '../../engine/analysis/promotion/harvest.ts';
import { withoutForeignBytes } from '../../protocol/foreign-bytes.ts';
import type { Snapshot } from '../../protocol/snapshot.ts';
import type { Subject } from '../analysis/analyse.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { asEdited, type Checked } from '../analysis/check-target.ts';
import { updateFor, worker } from '../analysis/worker-link.ts';
import { currentPath } from '../workspace/workspace.ts';

let lastChecked: Checked | undefined;

export function currentMasterplan(): Subject | undefined {
  const { checked } = useAnalysis.getState();
  return checked ? asEdited(checked) : undefined;
}

/** The one that ran, as it now stands. Opening a file that it does not load makes another one current. */
export function masterplanThatRan({ seed }: Snapshot): Subject | undefined {
  const isIt = (checked: Checked | null | undefined): checked is Checked =>
    checked?.snapshot?.seed === currentPath(seed);
  const { checked } = useAnalysis.getState();
  if (isIt(checked)) lastChecked = checked;
  return isIt(lastChecked) ? asEdited(lastChecked) : undefined;
}

/** Undefined if that Masterplan does not read the file. */
export function askOf<Q extends Query>(
  now: Subject,
  file: string,
  query: Q,
  ...rest: Arguments<Q>
): Promise<Answer<Q> | undefined> {
  return Promise.resolve(worker.ask(updateFor(now), file, query, rest) as Answer<Q> | undefined);
}

/** The text that ran, under the paths that it would have beside the seed of `now`. */
export function learnedWith(models: Learned['models'], ran: Snapshot, now: Snapshot): Learned {
  const moved = (file: string): string => resolve(dirname(now.seed), relative(dirname(ran.seed), file));
  const texts = Object.entries(ran.sources).flatMap(([file, { text }]) =>
    text === null ? [] : [[file, withoutForeignBytes(text)] as const],
  );
  // A `!load` of an absolute path still means the old one.
  const sources = Object.fromEntries([...texts, ...texts.map(([file, text]) => [moved(file), text] as const)]);
  const classes = ran.classes === null ? undefined : moved(ran.classes);
  return { models, sources, roots: { seed: moved(ran.seed), classes, load: ran.load.map(moved) } };
}
