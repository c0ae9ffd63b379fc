/** The requests that change the text. */
import { InsertTextFormat, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import type * as lsp from 'vscode-languageserver';
import type { Completion } from '../../engine/analysis/editor/completion.ts';
import { fillSnippet } from '../../engine/analysis/editor/snippets.ts';
import { KINDS } from './kinds.ts';
import { rangeOf, textEditOf } from './places.ts';
import { markup } from './reading.ts';
import type { Session } from './session.ts';

export function answerWriting(connection: lsp.Connection, session: Session, takesSnippets: boolean): void {
  const { places, masterplans } = session;
  connection.onCompletion(async ({ textDocument, position }) => {
    const isLoad = session.lineAt(textDocument, position).includes('!load');
    const files = isLoad ? await masterplans.filesAround(places.fileOf(textDocument.uri)) : [];
    const found = await session.ask(textDocument, 'complete', (at) => [at(position), files]);
    const items = found?.items.map((item) => completionItem(item, rangeOf(found.typed), takesSnippets));
    return { items: items ?? [], isIncomplete: found?.isCut ?? false };
  });
  connection.onCodeAction(async ({ textDocument, range, context: { only } }) => {
    const offered = await session.ask(textDocument, 'actions', (at) => [at(range.start), at(range.end)]);
    const actions = offered?.map(({ title, changes, mends, isPreferred }) => ({
      title,
      isPreferred,
      kind: mends === undefined ? 'refactor.rewrite' : 'quickfix',
      diagnostics: mends && [places.diagnostic(mends)],
      edit: places.workspaceEdit(changes),
    }));
    return actions?.filter(({ kind }) => only?.some((wanted) => kind.startsWith(wanted)) ?? true);
  });
  connection.onPrepareRename(async ({ textDocument, position }) => {
    const found = unlessRefused(await session.ask(textDocument, 'prepareRename', (at) => [at(position)]));
    return found && { range: rangeOf(found), placeholder: found.name };
  });
  connection.onRenameRequest(async ({ textDocument, position, newName }) => {
    const outcome = unlessRefused(await session.ask(textDocument, 'rename', (at) => [at(position), newName]));
    return outcome && places.workspaceEdit(outcome.changes);
  });
  connection.onDocumentFormatting(async ({ textDocument }) => {
    return unlessRefused(await session.ask(textDocument, 'format', () => []))?.changes.map(textEditOf);
  });
}

function completionItem(item: Completion, range: lsp.Range, takesSnippets: boolean): lsp.CompletionItem {
  const { label, kind, detail, markdown, snippet, sortText } = item;
  const newText = snippet === undefined ? label : takesSnippets ? snippet : fillSnippet(snippet);
  const insertTextFormat =
    snippet !== undefined && takesSnippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText;
  return {
    label,
    kind: KINDS[kind][1],
    detail,
    documentation: markup(markdown),
    sortText,
    insertTextFormat,
    textEdit: { range, newText },
  };
}

/** Editors show the message of a failed request. */
function unlessRefused<Found extends object>(
  found: Found | { readonly refusal: string } | undefined,
): Found | undefined {
  if (found !== undefined && 'refusal' in found) throw new ResponseError(LSPErrorCodes.RequestFailed, found.refusal);
  return found;
}
