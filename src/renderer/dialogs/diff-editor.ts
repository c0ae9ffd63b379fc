/** The one diff editor. It is never disposed of, because Monaco's tooltips everywhere belong to the last editor made. */
import { once } from 'es-toolkit';
import type { TextModel } from '../editor/monaco.ts';
import { monaco } from '../editor/monaco.ts';
import { documentOf, useWorkspace } from '../workspace/workspace.ts';
import { closeDialog } from './dialogs.ts';

const container = document.createElement('div');

const diffEditor = once(() =>
  monaco.editor.createDiffEditor(container, {
    automaticLayout: true,
    fontFamily: '"JetBrains Mono Variable", monospace',
    fontSize: 12.5,
    wordWrap: 'on',
    glyphMargin: true,
    scrollBeyondLastLine: false,
    ignoreTrimWhitespace: false,
    enableSplitViewResizing: false,
    useInlineViewWhenSpaceIsLimited: false,
    renderGutterMenu: false,
    renderOverviewRuler: false,
    tabFocusMode: true,
    // Only the open file has hints, so they would make equal lines look different.
    inlayHints: { enabled: 'off' },
  }),
);

/** Gives the function that takes it away again. */
export function showDifferences(place: HTMLElement, before: string, modified: TextModel): () => void {
  place.append(container);
  const editor = diffEditor();
  const original = monaco.editor.createModel(before, modified.getLanguageId());
  editor.setModel({ original, modified });
  editor.getOriginalEditor().updateOptions({ ariaLabel: 'Theirs' });
  editor.getModifiedEditor().updateOptions({ ariaLabel: 'Mine' });
  editor.revealFirstDiff();
  // A shortcut can close the file behind the dialog, and the editor must let go before its model is disposed of.
  const unsubscribe = useWorkspace.subscribe((workspace) => {
    if (documentOf(modified, workspace) !== undefined) return;
    editor.setModel(null);
    closeDialog();
  });
  return () => {
    unsubscribe();
    editor.setModel(null);
    original.dispose();
  };
}
