/** Monaco's providers for what changes the text: completion, quick fixes, renaming and formatting. */
import type { CompletionKind } from '../../../engine/analysis/editor/candidates.ts';
import type { Change } from '../../../engine/analysis/editor/changes.ts';
import { ask } from '../../analysis/ask.ts';
import { host } from '../../connection/host.ts';
import { notify } from '../../shell/notices.ts';
import { countOf } from '../../shell/words.ts';
import { useWorkspace } from '../../workspace/workspace.ts';
import { monaco, rangeOf, type TextModel } from '../monaco.ts';
import { applyChanges, carryOut, textState } from './apply-changes.ts';

const { CompletionItemKind: Kind, CompletionItemInsertTextRule } = monaco.languages;
/** Monaco would reuse one member's list for the next if typing outran it. As triggers, these make it start afresh. */
const WORD_ENDS = [' ', '[', ':'];
const APPLY_CHANGES = 'masterplan.applyChanges';

const ICONS: Readonly<Record<CompletionKind, monaco.languages.CompletionItemKind>> = {
  state: Kind.Struct,
  model: Kind.Method,
  requirement: Kind.Interface,
  'anti-requirement': Kind.Interface,
  drive: Kind.Event,
  program: Kind.Function,
  group: Kind.Module,
  object: Kind.Value,
  variable: Kind.Variable,
  parameter: Kind.TypeParameter,
  macro: Kind.Constant,
  class: Kind.Class,
  operator: Kind.Operator,
  command: Kind.Event,
  member: Kind.Field,
  keyword: Kind.Keyword,
  snippet: Kind.Snippet,
  file: Kind.File,
};

export function offsetsOf(model: TextModel, range: monaco.Range): [number, number] {
  return [model.getOffsetAt(range.getStartPosition()), model.getOffsetAt(range.getEndPosition())];
}

export const completion: monaco.languages.CompletionItemProvider = {
  triggerCharacters: ['(', '.', '!', '#', ...WORD_ENDS],
  async provideCompletionItems(model, position, { triggerCharacter = '' }, token) {
    const offset = model.getOffsetAt(position);
    const line = model.getLineContent(position.lineNumber).slice(0, position.column - 1);
    if (WORD_ENDS.includes(triggerCharacter) && !/(\((imdl|icst)|!load) $/.test(line)) return undefined;
    const { folder } = useWorkspace.getState();
    const isLoad = folder !== null && line.includes('!load');
    const files = isLoad
      ? await host()
          .findFiles(folder)
          .catch(() => [])
      : [];
    const found = await ask({ model, token }, 'complete', offset, files);
    if (found === undefined) return undefined;
    const suggestions = found.items.map(({ label, kind, detail, markdown, snippet, sortText }) => ({
      label: { label, description: detail },
      kind: ICONS[kind],
      documentation: { value: markdown },
      insertText: snippet ?? label,
      insertTextRules: snippet === undefined ? undefined : CompletionItemInsertTextRule.InsertAsSnippet,
      sortText,
      range: rangeOf(found.typed),
    }));
    return { suggestions, incomplete: found.isCut };
  },
};

export function registerFixCommand(): void {
  monaco.editor.registerCommand(
    APPLY_CHANGES,
    (_, changes: Change[], state: number) => void applyChanges(changes, state),
  );
}

export const fixes: monaco.languages.CodeActionProvider = {
  async provideCodeActions(model, range, _, token) {
    const state = textState();
    const offered = (await ask({ model, token }, 'actions', ...offsetsOf(model, range))) ?? [];
    const actions = offered.map(({ title, changes, mends, isPreferred }) => ({
      title,
      isPreferred,
      kind: mends === undefined ? 'refactor.rewrite' : 'quickfix',
      command: { id: APPLY_CHANGES, title, arguments: [changes, state] },
    }));
    return { actions, dispose: () => undefined };
  },
};

export const renaming: monaco.languages.RenameProvider = {
  async resolveRenameLocation(model, position, token) {
    const found = await ask({ model, token }, 'prepareRename', model.getOffsetAt(position));
    if (found !== undefined && 'name' in found) return { range: rangeOf(found), text: found.name };
    const rejectReason = found?.refusal ?? 'This file is in no Masterplan.';
    return { range: monaco.Range.fromPositions(position), text: '', rejectReason };
  },
  /** Monaco could edit only the open files, and would give each an undo of its own. */
  async provideRenameEdits(model, position, name) {
    const changes = await carryOut(() => ask({ model }, 'rename', model.getOffsetAt(position), name.trim()));
    if (changes !== undefined) notify('info', `Renamed to "${name.trim()}": ${extentOf(changes)}.`);
    // Without a reason, which it only logs, Monaco announces its own empty edit as a success.
    return { edits: [], rejectReason: 'The workbench has handled the rename.' };
  },
};

function extentOf(changes: readonly Change[]): string {
  const files = new Set(changes.map(({ file }) => file));
  return `${countOf(changes.length, 'place')} in ${countOf(files.size, 'file')}`;
}

export const formatting: monaco.languages.DocumentFormattingEditProvider = {
  async provideDocumentFormattingEdits(model, _, token) {
    const outcome = await ask({ model, token }, 'format');
    if (outcome === undefined) return undefined;
    if ('changes' in outcome) return outcome.changes.map((change) => ({ range: rangeOf(change), text: change.text }));
    notify('info', `The file was not formatted. ${outcome.refusal}`);
    return undefined;
  },
};
