/** Renaming, deleting and restoring files and folders, with the open documents kept in step. */
import { basename } from 'pathe';
import type { Deleted } from '../../protocol/contract.ts';
import type { Move } from '../../protocol/references.ts';
import { pathAfter } from '../../protocol/references.ts';
import { host } from '../connection/host.ts';
import { setLanguageFor } from '../editor/monaco.ts';
import { followDisk } from './disk.ts';
import { discard } from './documents.ts';
import { moveDrafts } from './drafts.ts';
import { useMoves } from './moves.ts';
import { inTurn } from './turns.ts';
import { documentAt, useWorkspace } from './workspace.ts';

/** An open file keeps its model, and with it its unsaved text and its undo stack. */
export async function moveEntry(wanted: Move): Promise<Move> {
  const move = await inTurn(async () => {
    const clash = useWorkspace.getState().documents.find(({ path }) => {
      return pathAfter(wanted, path) !== path && documentAt(pathAfter(wanted, path)) !== undefined;
    });
    // Such a document may be all that is left of a deleted file, so the disk would not object.
    if (clash !== undefined) throw new Error(`${basename(pathAfter(wanted, clash.path))} already exists`);
    const done = await host().move(wanted);
    await repath(done);
    return done;
  });
  // Reading a file has its folder watched.
  await followDisk();
  return move;
}

async function repath(move: Move): Promise<void> {
  useMoves.setState(({ moves }) => ({ moves: [...moves, move] }));
  const { documents: before, edits } = useWorkspace.getState();
  const moved = before.filter(({ path }) => pathAfter(move, path) !== path);
  const documents = before.map((document) => ({ ...document, path: pathAfter(move, document.path) }));
  useWorkspace.setState({ documents, edits: edits + 1 });
  for (const { model, path } of moved) setLanguageFor(model, pathAfter(move, path));
  await moveDrafts(moved);
}

/** Files with unsaved text stay open, since the trash holds only what was on disk. */
export async function deleteEntry(folder: string, named: string): Promise<Deleted> {
  return inTurn(async () => {
    const deleted = await host().delete(folder, named);
    for (const { model, path, dirty, disk } of useWorkspace.getState().documents) {
      if (`${path}/`.startsWith(`${deleted.path}/`) && !dirty && disk === null) discard(model);
    }
    return deleted;
  }).finally(followDisk);
}

export async function restoreEntry(folder: string, { id }: Deleted): Promise<void> {
  await host().restore(folder, id);
  await followDisk();
}
