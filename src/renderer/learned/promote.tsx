/** Opens the dialog that makes what was learned, as it stood at the cursor, a part of the text. */
import { showDialog } from '../dialogs/dialogs.ts';
import { useCursor } from '../recording/cursor.ts';
import { useRecordings } from '../recording/recording.ts';
import { notify } from '../shell/notices.ts';
import { isAlive, useLearning } from './learning.ts';
import { PromoteDialog } from './promote-dialog.tsx';

export interface Destination {
  /** By default, the seed. */
  readonly file?: string;
  /** By default, the end of the file. */
  readonly offset?: number;
}

/** `names` are the labels that the run gave, which are also the keys of the graph's learned nodes. */
export async function promoteLearned(names: readonly string[] | 'all', destination: Destination = {}): Promise<void> {
  const open = useRecordings.getState().current?.open;
  const { ran, items } = useLearning.getState();
  if (!open || ran === null)
    return notify('info', 'Run first, or open a recording: what is learned can then be promoted.');
  const alive = (names === 'all' ? [...items.keys()] : names).filter((name) => isAlive(items.get(name)));
  if (alive.length === 0 && (names !== 'all' || open.startUs === 0)) {
    const advice = items.size === 0 ? '' : ' Move the time cursor to when it was alive.';
    return notify('info', `${names === 'all' ? 'Nothing learned is' : 'That is not'} alive at this time.${advice}`);
  }
  const chosen = { handle: open.handle, ran, names: names === 'all' ? names : alive, atUs: useCursor.getState().atUs };
  showDialog(<PromoteDialog chosen={chosen} dropped={destination} />);
}
