/** The one editor, which shows the active document. It lives outside React, so docking never rebuilds it. */
import * as z from 'zod/mini';
import { create } from 'zustand';
import type { Location } from '../../engine/language/diagnostic.ts';
import { diagnosticsOf, useAnalysis } from '../analysis/analysis.ts';
import { recall, remember } from '../connection/environment.ts';
import { useTree } from '../files/tree.ts';
import { selectAt, selectOnArrival } from '../graph/selection.ts';
import { claimFocus } from '../shell/focus.ts';
import { showPanel } from '../shell/layout.ts';
import { openFile } from '../workspace/documents.ts';
import { activeDocument, currentPath, documentOf, isBundled, useWorkspace } from '../workspace/workspace.ts';
import type { TextModel } from './monaco.ts';
import { monaco, rangeOf } from './monaco.ts';

export const useCursor = create(() => ({ line: 1, column: 1 }));

const container = Object.assign(document.createElement('div'), { className: 'editor nokey' });
const viewStates = new WeakMap<TextModel, monaco.editor.ICodeEditorViewState | null>();
let editor: monaco.editor.IStandaloneCodeEditor | undefined;
let gutterListener: ((line: number) => void) | undefined;

/** `listener` is given the line. It must be there before the editor is first shown. */
export function onGutterClick(listener: (line: number) => void): void {
  gutterListener = listener;
}

export function attachEditor(parent: HTMLElement | null): void {
  parent?.append(container);
  if (parent !== null) editor ??= createEditor();
}

function createEditor(): monaco.editor.IStandaloneCodeEditor {
  const created = monaco.editor.create(container, {
    model: null,
    ariaLabel: 'Editor. Control+M makes Tab leave it.',
    automaticLayout: true,
    fontFamily: '"JetBrains Mono Variable", monospace',
    fontSize: 12.5,
    lineHeight: 20,
    glyphMargin: true,
    lineNumbersMinChars: 3,
    lineDecorationsWidth: 2,
    padding: { top: 8, bottom: 8 },
    minimap: { enabled: false },
    scrollBeyondLastLine: false,
    fixedOverflowWidgets: true,
    wordWrap: wrapping(),
    wrappingIndent: 'indent',
    overviewRulerBorder: false,
    'semanticHighlighting.enabled': true,
    wordBasedSuggestions: 'off',
    quickSuggestionsDelay: 0,
    acceptSuggestionOnEnter: 'smart',
    inlayHints: hintOptions(),
    scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  });
  const cursorMoved = (): void => {
    const { lineNumber: line = 1, column = 1 } = created.getPosition() ?? {};
    useCursor.setState({ line, column });
    if (created.hasTextFocus()) selectAt(activeDocument()?.path, line);
  };
  created.onDidChangeCursorPosition(cursorMoved);
  created.onDidChangeModel(cursorMoved);
  created.onDidFocusEditorText(() => useTree.setState({ chosen: activeDocument()?.path ?? null }));
  created.onMouseDown(({ target, event }) => {
    const isInGutter = target.type === monaco.editor.MouseTargetType.GUTTER_GLYPH_MARGIN;
    if (isInGutter && event.leftButton && !target.detail.isAfterLines) gutterListener?.(target.position.lineNumber);
  });
  show(created, useWorkspace.getState().active);
  useWorkspace.subscribe(({ active }) => show(created, active));
  return created;
}

function show(view: monaco.editor.IStandaloneCodeEditor, model: TextModel | null): void {
  const shown = view.getModel();
  if (model === shown) return;
  if (shown !== null) viewStates.set(shown, view.saveViewState());
  view.setModel(model);
  view.updateOptions({ readOnly: isBundled(documentOf(model)?.path ?? '') });
  if (model !== null) view.restoreViewState(viewStates.get(model) ?? null);
}

function wrapping(): 'on' | 'off' {
  return recall('wrap', z.enum(['on', 'off'])) ?? 'on';
}

export function toggleWrap(): void {
  remember('wrap', wrapping() === 'on' ? 'off' : 'on');
  editor?.updateOptions({ wordWrap: wrapping() });
}

function hintOptions(): monaco.editor.IEditorInlayHintsOptions {
  const enabled = recall('hints', z.enum(['on', 'off'])) ?? 'on';
  return { enabled, fontSize: 10, fontFamily: '"Inter Variable", sans-serif' };
}

export function toggleHints(): void {
  remember('hints', hintOptions().enabled === 'on' ? 'off' : 'on');
  editor?.updateOptions({ inlayHints: hintOptions() });
}

/** Undefined until the editor's panel has been shown. */
export function theEditor(): monaco.editor.IStandaloneCodeEditor | undefined {
  return editor;
}

export function focusEditor(takeFocus = claimFocus()): void {
  showPanel('editor');
  takeFocus(enterEditor);
}

/** Says whether it took the keyboard. */
export function enterEditor(): boolean {
  editor?.focus();
  return editor?.hasTextFocus() === true;
}

export async function edit(path: string): Promise<void> {
  const takeFocus = claimFocus();
  if (await openFile(path)) focusEditor(takeFocus);
}

/** Puts the cursor at the start of `place`. */
export async function reveal(place: Location, focus = true): Promise<void> {
  const takeFocus = focus && claimFocus();
  if (!(await openFile(currentPath(place.file)))) return;
  editor?.setPosition({ lineNumber: place.line, column: place.column });
  editor?.revealRangeNearTopIfOutsideViewport(rangeOf(place));
  if (!takeFocus) return;
  // The editor selects only while it has the keyboard, which it is yet to get.
  selectOnArrival(currentPath(place.file), place.line);
  focusEditor(takeFocus);
}

/** The first problem after the cursor, going on through the other files and round to the start. */
export async function revealNextProblem(): Promise<void> {
  const problems = diagnosticsOf(useAnalysis.getState());
  const file = activeDocument()?.path;
  const { line, column } = useCursor.getState();
  const passed = problems.findLastIndex(
    (problem) => problem.file === file && (problem.line - line || problem.column - column) <= 0,
  );
  const ahead = problems.findIndex((problem) => problem.file === file);
  const next = problems[(passed < 0 ? Math.max(ahead, 0) : passed + 1) % problems.length];
  if (next === undefined) return;
  await reveal(next);
  editor?.trigger('command', 'editor.action.showHover', null);
}

/** Does what the editor does for its own shortcut, or in a text field what the browser does. */
export function editorAction(action: string, fieldCommand?: string): void {
  if (fieldCommand !== undefined && document.activeElement instanceof HTMLInputElement) {
    document.execCommand(fieldCommand);
    return;
  }
  editor?.focus();
  editor?.trigger('command', action, null);
}
