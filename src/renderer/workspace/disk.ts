/** What happens to an open file when it changes on disk: it follows, unless that would lose an edit. */
import { basename } from 'pathe';
import { host } from '../connection/host.ts';
import type { TextModel } from '../editor/monaco.ts';
import { attempt } from '../shell/notices.ts';
import { draftChanged } from './drafts.ts';
import { inTurn } from './turns.ts';
import { documentOf, inStepWith, isBundled, replaceText, updateDocument, useWorkspace } from './workspace.ts';

/** Looks at the open file at `path`, or else at all of them. */
export async function followDisk(path?: string): Promise<void> {
  const documents = useWorkspace.getState().documents.filter((document) => (path ?? document.path) === document.path);
  await Promise.all(documents.map(({ model }) => reread(model, false)));
}

/** With `revert`, unsaved text gives way. It is still one undo away. */
export function reread(model: TextModel, revert: boolean): Promise<void> {
  return inTurn(async () => {
    const path = documentOf(model)?.path;
    if (path === undefined || isBundled(path)) return;
    const file = await attempt(`Cannot read ${basename(path)}`, host().readFile(path));
    const document = documentOf(model);
    if (file === undefined || document?.path !== path) return;
    if (file === null) return updateDocument(model, { disk: 'deleted' });
    if (file.version === document.version && !revert) return updateDocument(model, { disk: null });
    if (document.dirty && !revert) return updateDocument(model, { disk: 'changed' });
    replaceText(model, file.text);
    updateDocument(model, inStepWith(model, file));
    draftChanged(model);
  });
}
