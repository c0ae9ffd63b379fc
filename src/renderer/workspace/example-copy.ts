/** A bundled example is read-only. At its first edit it is copied, and the open files move to the copy as they are. */
import { exampleAt } from '../connection/environment.ts';
import { host } from '../connection/host.ts';
import { attempt, notify } from '../shell/notices.ts';
import { moveDrafts } from './drafts.ts';
import { currentPath, useWorkspace } from './workspace.ts';

let copying: Promise<boolean> | undefined;

/** False if the open folder is an example that could not be copied. */
export async function ensureEditable(): Promise<boolean> {
  const example = exampleAt(useWorkspace.getState().folder);
  if (example === undefined) return true;
  copying ??= moveToCopy(example.folder).finally(() => (copying = undefined));
  return copying;
}

/** Waits for a copy that is under way, during which the paths of the open files are about to change. */
export async function copySettled(): Promise<void> {
  await copying;
}

async function moveToCopy(example: string): Promise<boolean> {
  const copy = await attempt('Cannot copy the example', host().copyExample(example));
  const before = useWorkspace.getState();
  if (copy === undefined || before.folder !== example) return false;
  const after = { ...before, folder: copy, copiedFrom: example };
  const documents = before.documents.map((document) => ({ ...document, path: currentPath(document.path, after) }));
  useWorkspace.setState({ ...after, documents });
  if (before.keeper !== null) void attempt('Cannot open the copy', host().resumeFolder(copy, before.keeper));
  void moveDrafts(before.documents.filter(({ dirty }) => dirty));
  notify('info', `You are now editing your own copy, in ${copy}.`);
  return true;
}
