/** The requests that explain the text. */
import type * as lsp from 'vscode-languageserver';
import type { OutlineEntry } from '../../engine/analysis/editor/outline.ts';
import { KINDS } from './kinds.ts';
import { rangeOf } from './places.ts';
import type { Session } from './session.ts';

export function markup(value: string): lsp.MarkupContent | undefined {
  return value === '' ? undefined : { kind: 'markdown', value };
}

export function answerExplanations(connection: lsp.Connection, session: Session): void {
  connection.onHover(async ({ textDocument, position }) => {
    const found = await session.ask(textDocument, 'hover', (at) => [at(position)]);
    return found && { range: rangeOf(found), contents: { kind: 'markdown', value: found.markdown } };
  });
  connection.onSignatureHelp(async ({ textDocument, position }) => {
    const found = await session.ask(textDocument, 'signature', (at) => [at(position)]);
    if (found === undefined) return null;
    const parameters = found.members.map(({ start, end, markdown }): lsp.ParameterInformation => {
      return { label: [start, end], documentation: markup(markdown) };
    });
    const signatures = [{ label: found.label, parameters, documentation: markup(found.markdown) }];
    return { signatures, activeSignature: 0, activeParameter: found.active };
  });
  connection.languages.inlayHint.on(async ({ textDocument, range }) => {
    const hints = await session.ask(textDocument, 'hints', (at) => [at(range.start), at(range.end)]);
    return hints?.map(({ line, column, text, side, markdown }) => ({
      position: { line: line - 1, character: column - 1 },
      label: text,
      tooltip: markup(markdown),
      paddingLeft: side === 'after',
      paddingRight: side === 'before',
    }));
  });
  const colours = async ({
    textDocument,
    range,
  }: lsp.SemanticTokensParams & { range?: lsp.Range }): Promise<lsp.SemanticTokens> => ({
    data: (await session.ask(textDocument, 'colours', (at) => [range ? at(range.start) : 0, at(range?.end)])) ?? [],
  });
  connection.languages.semanticTokens.on(colours);
  connection.languages.semanticTokens.onRange(colours);
}

export function answerNavigation(connection: lsp.Connection, session: Session): void {
  const { places } = session;
  connection.onDefinition(async ({ textDocument, position }) => {
    const jump = await session.ask(textDocument, 'definition', (at) => [at(position)]);
    return jump && places.location(jump.to);
  });
  connection.onReferences(async ({ textDocument, position, context }) => {
    const references = await session.ask(textDocument, 'references', (at) => [at(position)]);
    return references
      ?.filter(({ declares }) => context.includeDeclaration || !declares)
      .map((each) => places.location(each));
  });
  connection.onDocumentHighlight(async ({ textDocument, position }) => {
    const found = await session.ask(textDocument, 'highlights', (at) => [at(position)]);
    return found?.map((place) => ({ range: rangeOf(place) }));
  });
  connection.onDocumentSymbol(async ({ textDocument }) =>
    nested((await session.ask(textDocument, 'outline', () => [])) ?? []),
  );
  connection.onFoldingRanges(async ({ textDocument }) => {
    const folds = await session.ask(textDocument, 'folds', () => []);
    return folds?.map(({ line, endLine, kind }) => ({ startLine: line - 1, endLine: endLine - 1, kind }));
  });
}

/** Each heading holds the entries up to the next. */
function nested(entries: readonly OutlineEntry[]): lsp.DocumentSymbol[] {
  const top: lsp.DocumentSymbol[] = [];
  let siblings = top;
  for (const entry of entries) {
    const { name, kind, detail } = entry;
    const range = rangeOf(entry);
    const selectionRange = { start: range.start, end: range.start };
    const symbol = {
      name,
      kind: KINDS[kind][2],
      detail: kind === 'heading' ? '' : detail || kind,
      range,
      selectionRange,
    };
    if (kind === 'heading') top.push({ ...symbol, children: (siblings = []) });
    else siblings.push(symbol);
  }
  return top;
}
