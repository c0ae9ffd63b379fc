/** Completion and hover in a masterplan.json, from its schema. Errors come from the host, in the command's words. */
import { once } from 'es-toolkit';
import type { CompletionItem, JSONDocument, LanguageService, Position, Range } from 'vscode-json-languageservice';
import { TextDocument } from 'vscode-languageserver-textdocument';
import schema from '../../../resources/schema/masterplan.schema.json?raw';
import type { TextModel } from '../editor/monaco.ts';
import { monaco } from '../editor/monaco.ts';
import { documentOf } from '../workspace/workspace.ts';
import { isManifest } from './manifest.ts';

type Query = [TextDocument, Position, JSONDocument];

const loadService = once(async (): Promise<LanguageService> => {
  const { getLanguageService, ClientCapabilities } = await import('vscode-json-languageservice');
  // Whatever a file's `$schema` says, the bundled schema answers.
  const service = getLanguageService({
    clientCapabilities: ClientCapabilities.LATEST,
    schemaRequestService: async () => schema,
  });
  service.configure({ allowComments: true, schemas: [{ uri: 'masterplan:schema', fileMatch: ['*'] }] });
  return service;
});

async function ask<Answer>(
  model: TextModel,
  { lineNumber, column }: monaco.Position,
  question: (service: LanguageService, query: Query) => PromiseLike<Answer>,
): Promise<Answer | null> {
  if (!isManifest(documentOf(model)?.path)) return null;
  const document = TextDocument.create('file:///masterplan.json', 'jsonc', 0, model.getValue());
  const service = await loadService();
  return question(service, [
    document,
    { line: lineNumber - 1, character: column - 1 },
    service.parseJSONDocument(document),
  ]);
}

function rangeOf({ start, end }: Range): monaco.Range {
  return new monaco.Range(start.line + 1, start.character + 1, end.line + 1, end.character + 1);
}

function suggestionsOf({
  label,
  filterText,
  documentation,
  textEdit,
}: CompletionItem): monaco.languages.CompletionItem[] {
  if (textEdit === undefined || !('range' in textEdit)) return [];
  const kind = monaco.languages.CompletionItemKind.Property;
  const insertTextRules = monaco.languages.CompletionItemInsertTextRule.InsertAsSnippet;
  const edit = { insertText: textEdit.newText, insertTextRules, range: rangeOf(textEdit.range) };
  return [{ label, kind, filterText, documentation, ...edit }];
}

export function offerSchemaHelp(): void {
  monaco.languages.setLanguageConfiguration('json', {
    comments: { lineComment: '//', blockComment: ['/*', '*/'] },
    brackets: [
      ['{', '}'],
      ['[', ']'],
    ],
    autoClosingPairs: [
      { open: '{', close: '}' },
      { open: '[', close: ']' },
      { open: '"', close: '"' },
    ],
  });
  monaco.languages.registerCompletionItemProvider('json', {
    triggerCharacters: ['"', ':'],
    async provideCompletionItems(model, position) {
      const list = await ask(model, position, (service, query) => service.doComplete(...query));
      return { suggestions: list?.items.flatMap(suggestionsOf) ?? [] };
    },
  });
  monaco.languages.registerHoverProvider('json', {
    async provideHover(model, position) {
      const hover = await ask(model, position, (service, query) => service.doHover(...query));
      if (hover === null) return null;
      const contents = [hover.contents].flat().map((part) => ({ value: typeof part === 'string' ? part : part.value }));
      return { contents, range: hover.range && rangeOf(hover.range) };
    },
  });
}
