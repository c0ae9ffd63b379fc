/** A bundled example is read-only. At its first edit it is copied, and the open files move to the copy as they are. */
import { join, relative } from 'pathe';
import { exampleAt } from '../connection/environment.ts';
import { host } from '../connection/host.ts';
import { attempt, notify } from '../shell/notices.ts';
import { draftChanged } from './drafts.ts';
import { useWorkspace } from './workspace.ts';

let copying: Promise<boolean> | undefined;

/** False if the open folder is an example that could not be copied. */
export async function ensureEditable(): Promise<boolean> {
  const example = exampleAt(useWorkspace.getState().folder);
  if (example === undefined) return true;
  copying ??= moveToCopy(example.folder).finally(() => (copying = undefined));
  return copying;
}

async function moveToCopy(example: string): Promise<boolean> {
  const copy = await attempt('Cannot copy the example', host().copyExample(example));
  const { folder, documents } = useWorkspace.getState();
  if (copy === undefined || folder !== example) return false;
  const moved = documents.map((document) =>
    document.path.startsWith(`${example}/`)
      ? { ...document, path: join(copy, relative(example, document.path)) }
      : document,
  );
  useWorkspace.setState({ folder: copy, documents: moved });
  for (const { model, path } of documents.filter((document, index) => document !== moved[index])) {
    draftChanged(model);
    void attempt('Cannot discard the unsaved text', host().dropDraft(path));
  }
  notify('info', `You are now editing your own copy, in ${copy}.`);
  return true;
}
