/** What can be done with the chosen row: run it once, or write its policy into masterplan.json. */
import { basename, join } from 'pathe';
import type { Row } from '../../engine/run/comparison/comparison.ts';
import { POLICY_SETTINGS } from '../../engine/run/comparison/policies.ts';
import { MANIFEST_NAME, type Masterplan } from '../../protocol/contract.ts';
import { check } from '../analysis/analysis.ts';
import { showDialog } from '../dialogs/dialogs.ts';
import { Question } from '../dialogs/question.tsx';
import { startRun } from '../run/run.ts';
import { createManifest, manifestInTheWay, setSettings } from '../settings/manifest.ts';
import { attempt, notify } from '../shell/notices.ts';
import { save } from '../workspace/documents.ts';
import { ensureEditable } from '../workspace/example-copy.ts';
import { currentPath, documentAt, shortPath, useWorkspace } from '../workspace/workspace.ts';
import { chosenRow, startComparison, useComparison, type Compared } from './comparison.ts';

interface Choice {
  readonly row: Row;
  readonly compared: Compared;
  /** The seed or settings file that Run takes. */
  readonly path: string;
  readonly masterplan: Masterplan;
}

/** It repeats the row's run with the first seed, as long as the text is the same. */
export async function runChosen(): Promise<void> {
  const choice = await currentChoice();
  if (choice) await startRun(undefined, undefined, { ...choice.compared.plan.settings, ...choice.row.change });
}

export async function keepChosen(): Promise<void> {
  if (chosenRow() && !(await ensureEditable())) return;
  const choice = await currentChoice();
  if (choice === undefined) return;
  const keep = /\.json$/i.test(choice.path) ? write(choice.path, choice) : offerManifest(choice);
  await attempt(`Cannot keep ${choice.row.name}`, keep);
}

/** If there is none, says why. */
async function currentChoice(): Promise<Choice | undefined> {
  const [row, { compared }] = [chosenRow(), useComparison.getState()];
  if (compared === null) {
    notify('info', 'Nothing has been compared yet.', { title: 'Compare', act: () => void startComparison() });
    return undefined;
  }
  const { path = '', masterplan } = (await check())?.target ?? {};
  if (row && masterplan?.seed === currentPath(compared.seed)) return { row, compared, path, masterplan };
  if (row === undefined) notify('info', 'Choose a row in the Comparison panel first.');
  else if (masterplan === null) notify('info', `${basename(path)} has errors. Mend them first.`);
  else notify('info', `The comparison is of ${shortPath(currentPath(compared.seed))}. Open one of its files first.`);
  return undefined;
}

async function offerManifest(choice: Choice): Promise<void> {
  const { path, masterplan, row } = choice;
  const folder = useWorkspace.getState().folder ?? '';
  const other = await manifestInTheWay(folder, masterplan.seed);
  if (other !== null) throw new Error(`make ${shortPath(masterplan.seed)} the seed of ${shortPath(other)} first`);
  const create = async (): Promise<void> => {
    await createManifest(folder, masterplan);
    await write(join(folder, MANIFEST_NAME), choice);
  };
  const answers = { 'Create and keep': () => attempt(`Cannot keep ${row.name}`, create()) };
  const view = (
    <Question title={`Create ${MANIFEST_NAME}?`} answers={answers}>
      <p>
        Countermeasures are kept in a {MANIFEST_NAME}, and {shortPath(path)} has none. The new file starts with the
        settings that Run uses now.
      </p>
    </Question>
  );
  showDialog(view);
}

/** As one step that can be undone. The controller sees no load on the instant clock, so it brings its own along. */
async function write(manifest: string, { row, masterplan }: Choice): Promise<void> {
  const isFresh = useComparison.getState().edits === useWorkspace.getState().edits;
  const needsClock = Boolean(row.change.meta_controller?.length) && masterplan.settings.clock === 'instant';
  const members = POLICY_SETTINGS.map((name): [string, unknown] => {
    const value = row.change[name] ?? {};
    return [name, Object.keys(value).length > 0 ? value : undefined];
  });
  const hadEdits = documentAt(currentPath(manifest))?.dirty;
  await setSettings(manifest, { ...(needsClock && { clock: 'budgeted' }), ...Object.fromEntries(members) });
  // Each row brings its own policy, so this edit leaves the results true.
  if (isFresh) useComparison.setState({ edits: useWorkspace.getState().edits });
  // Edits of the user's own are theirs to save.
  const model = hadEdits ? undefined : documentAt(currentPath(manifest))?.model;
  const isSaved = model !== undefined && (await save(model));
  const clock = needsClock ? ', with the budgeted clock that it needs' : '';
  notify(
    'info',
    `Kept ${row.name} in ${shortPath(manifest)}${clock}. ${isSaved ? 'Run uses it from now on.' : 'Run uses it, but the file is not saved yet.'}`,
  );
}
