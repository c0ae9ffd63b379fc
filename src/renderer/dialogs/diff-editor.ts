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
    lineDecorationsWidth: 18,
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
  const hide = once(show(place, before, modified, false));
  // A shortcut can close the file behind the dialog, and the editor must let go before its model is disposed of.
  const unsubscribe = useWorkspace.subscribe((workspace) => {
    if (documentOf(modified, workspace) !== undefined) return;
    hide();
    closeDialog();
  });
  return () => {
    unsubscribe();
    hide();
  };
}

/** A change to Replicode that has yet to be made, in one column and only to be read. */
export function showPreview(place: HTMLElement, before: string, after: string): () => void {
  const modified = monaco.editor.createModel(after, 'replicode');
  const hide = show(place, before, modified, true);
  return () => {
    hide();
    modified.dispose();
  };
}

function show(place: HTMLElement, before: string, modified: TextModel, isPreview: boolean): () => void {
  place.append(container);
  const editor = diffEditor();
  const original = monaco.editor.createModel(before, modified.getLanguageId());
  editor.updateOptions({
    readOnly: isPreview,
    renderSideBySide: !isPreview,
    compactMode: isPreview,
    glyphMargin: !isPreview,
  });
  // Disposing of it cancels a comparison that is under way, which would fail once its texts are gone.
  const comparison = editor.createViewModel({ original, modified });
  editor.setModel(comparison);
  editor.getOriginalEditor().updateOptions({ ariaLabel: isPreview ? 'Before' : 'Theirs' });
  editor.getModifiedEditor().updateOptions({ ariaLabel: isPreview ? 'After' : 'Mine' });
  editor.revealFirstDiff();
  return () => {
    editor.setModel(null);
    comparison.dispose();
    original.dispose();
  };
}
