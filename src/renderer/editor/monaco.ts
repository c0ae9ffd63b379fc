/** Monaco with only the features in use, set up for Replicode. Everything else imports it from here. */
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/caretOperations/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codeEditor/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/contextmenu/register';
import 'monaco-editor/features/cursorUndo/register';
import 'monaco-editor/features/diffEditor/register';
import 'monaco-editor/features/dnd/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/format/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/gotoLine/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/inlayHints/register';
import 'monaco-editor/features/lineSelection/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/parameterHints/register';
import 'monaco-editor/features/readOnlyMessage/register';
import 'monaco-editor/features/rename/register';
import 'monaco-editor/features/semanticTokens/register';
import 'monaco-editor/features/smartSelect/register';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordHighlighter/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/xml/register';
import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import { extname } from 'pathe';
import type { Location } from '../../engine/language/diagnostic.ts';
import type { Theme } from '../shell/theme.ts';
import { EDITOR_THEMES } from './editor-themes.ts';
import { JSON_TOKENS, REPLICODE_CONFIGURATION, REPLICODE_TOKENS } from './grammars.ts';

export { monaco };
export type TextModel = monaco.editor.ITextModel;

const LANGUAGES: Readonly<Record<string, string>> = {
  '.replicode': 'replicode',
  '.world': 'replicode',
  '.json': 'json',
  '.xml': 'xml',
};

globalThis.MonacoEnvironment = { getWorker: () => new EditorWorker() };

// Monaco rejects a request that a later one has replaced, and leaves some of those rejections to its host.
addEventListener('unhandledrejection', (event) => {
  if (event.reason instanceof Error && event.reason.name === 'Canceled') event.preventDefault();
});

monaco.languages.register({ id: 'replicode' });
monaco.languages.setMonarchTokensProvider('replicode', REPLICODE_TOKENS);
monaco.languages.setLanguageConfiguration('replicode', REPLICODE_CONFIGURATION);
monaco.languages.register({ id: 'json' });
monaco.languages.setMonarchTokensProvider('json', JSON_TOKENS);
for (const [name, theme] of Object.entries(EDITOR_THEMES)) monaco.editor.defineTheme(`masterplan-${name}`, theme);

export function setEditorTheme(theme: Theme): void {
  monaco.editor.setTheme(`masterplan-${theme}`);
}

export function createModel(text: string, path: string): TextModel {
  const model = monaco.editor.createModel(text);
  setLanguageFor(model, path);
  return model;
}

export function setLanguageFor(model: TextModel, path: string): void {
  const language = LANGUAGES[extname(path).toLowerCase()] ?? 'plaintext';
  monaco.editor.setModelLanguage(model, language);
  // OpenAERA reads no other indent reliably.
  if (language === 'replicode') model.updateOptions({ tabSize: 3, indentSize: 3, insertSpaces: true });
}

export function rangeOf({ line, column, endLine, endColumn }: Location): monaco.IRange {
  return { startLineNumber: line, startColumn: column, endLineNumber: endLine, endColumn };
}
