import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import * as lsp from 'vscode-languageserver-protocol/node';
import { KILN } from '../../src/engine/analysis/editor/test-kiln.ts';
import { builtCommand } from '../cli/built-command.ts';
import { Client } from './client.ts';

const COMMAND = builtCommand();
const SEED = 'my seed.replicode';
const PART = 'parts/part.replicode';
const PROJECT = { [SEED]: `${KILN}!load ${PART}\n`, [PART]: '; 🔥\r\n(val ["🔥" klin] 1) |[]\r\n' };
const WHOLE = lsp.Range.create(0, 0, 99, 0);
const SOON = { timeout: 15_000 };

async function start(files: Record<string, string> = PROJECT, capabilities = {}) {
  const client = new Client(COMMAND, files);
  const offers = await client.start(capabilities);
  const errors = (name: string) =>
    client
      .problems(name)
      ?.filter(({ severity }) => severity === 1)
      .map(({ code }) => code);
  return { client, offers, errors, send: client.connection.sendRequest.bind(client.connection) };
}

test('a loaded file is checked as part of its seed, fixed, and renamed together with it', async () => {
  const { client, errors, send } = await start();
  await client.open(PART);
  await expect.poll(() => errors(PART), SOON).toEqual(['unknown-name']);
  const { range } = client.problems(PART)![0]!;
  expect(range).toEqual(lsp.Range.create(1, 11, 1, 15));

  const textDocument = { uri: client.uri(PART) };
  const [fix] = (await send(lsp.CodeActionRequest.type, {
    textDocument,
    range,
    context: { diagnostics: [] },
  })) as lsp.CodeAction[];
  await client.edit(PART, fix!.edit!.changes![textDocument.uri]!);
  await expect.poll(() => errors(PART), SOON).toEqual([]);

  const place = client.after(PART, 'kil');
  const declaration = { uri: client.uri(SEED), range: lsp.Range.create(0, 0, 0, 4) };
  expect(await send(lsp.DefinitionRequest.type, place)).toEqual(declaration);
  expect(await send(lsp.ReferencesRequest.type, { ...place, context: { includeDeclaration: false } })).toEqual([
    { ...textDocument, range },
  ]);
  expect(await send(lsp.RenameRequest.type, { ...place, newName: 'oven' })).toEqual({
    changes: {
      [declaration.uri]: [{ range: declaration.range, newText: 'oven' }],
      [textDocument.uri]: [{ range, newText: 'oven' }],
    },
  });
  await expect(send(lsp.RenameRequest.type, { ...place, newName: 'heat' })).rejects.toThrow('already taken');
  await expect(send(lsp.PrepareRenameRequest.type, client.after(PART, '(va'))).rejects.toThrow('bundled library');
});

test('problems in a closed file follow the disk', async () => {
  const { client, errors } = await start();
  await client.open(SEED);
  await expect.poll(() => errors(PART), SOON).toEqual(['unknown-name']);
  writeFileSync(client.path(PART), '');
  const changes: lsp.FileEvent[] = [{ uri: client.uri(PART), type: lsp.FileChangeType.Changed }];
  await client.connection.sendNotification(lsp.DidChangeWatchedFilesNotification.type, { changes });
  await expect.poll(() => client.problems(PART), SOON).toEqual([]);
});

test('half-typed text that was never saved gets completion, help, hints, colours and an outline', async () => {
  const { client, offers, send } = await start({});
  const name = 'untitled:Untitled-1';
  const textDocument = { uri: name };
  await client.open(name, `; ---- Kiln ----\n${KILN}needs:(mdl [] []\n   (fact (imdl fi`);
  const end = client.after(name, 'imdl fi');
  const { items } = (await send(lsp.CompletionRequest.type, end)) as lsp.CompletionList;
  expect(items[0]?.textEdit).toEqual({
    range: lsp.Range.create(15, 15, 15, 17),
    newText: 'firing [Kiln: Old: (ti T0: T1:)] [By: New: T2: T3:] : :',
  });
  expect((await send(lsp.SignatureHelpRequest.type, end))?.signatures[0]?.label).toBe(
    '(imdl mdl tpl_args args wr_e psln_thr)',
  );
  expect((await send(lsp.HoverRequest.type, client.after(name, 'firi')))?.contents).toHaveProperty(
    'value',
    expect.stringContaining('100 ms later'),
  );
  expect(await send(lsp.InlayHintRequest.type, { textDocument, range: WHOLE })).toContainEqual(
    expect.objectContaining({ label: 'str', position: { line: 13, character: 8 } }),
  );
  const { data } = (await send(lsp.SemanticTokensRequest.type, { textDocument }))!;
  expect(data.slice(0, 5)).toEqual([
    1,
    0,
    4,
    offers.semanticTokensProvider!.legend.tokenTypes.indexOf('enumMember'),
    1,
  ]);
  const [heading] = (await send(lsp.DocumentSymbolRequest.type, { textDocument })) as lsp.DocumentSymbol[];
  expect(heading?.children?.map((symbol) => symbol.name)).toEqual(['kiln', 'heat', 'warm', 'firing', 'needs']);
  expect(await send(lsp.FoldingRangeRequest.type, { textDocument })).toContainEqual({ startLine: 5, endLine: 13 });
});

test.each([
  [true, '${1:thing}:(ent 1)'],
  [false, 'thing:(ent 1)'],
])('with snippetSupport %s a snippet starts %s', async (snippetSupport, expected) => {
  const { client, send } = await start(
    { [SEED]: 'enti' },
    { textDocument: { completion: { completionItem: { snippetSupport } } } },
  );
  await client.open(SEED);
  const { items } = (await send(lsp.CompletionRequest.type, client.after(SEED, 'enti'))) as lsp.CompletionList;
  expect(items[0]?.textEdit?.newText.slice(0, expected.length)).toBe(expected);
});

test('it formats, leads into the bundled library, and ends when asked', async () => {
  const { client, send } = await start({ [SEED]: 'a:(ent    1) |[]\n' });
  await client.open(SEED);
  const options = { tabSize: 8, insertSpaces: false };
  await client.edit(
    SEED,
    (await send(lsp.DocumentFormattingRequest.type, { textDocument: { uri: client.uri(SEED) }, options }))!,
  );
  expect(client.text(SEED)).toBe('a:(ent 1) |[]\n');

  const { uri, range } = (await send(lsp.DefinitionRequest.type, client.after(SEED, '(en'))) as lsp.Location;
  const library = readFileSync(fileURLToPath(uri), 'utf8');
  expect(library.split('\n')[range.start.line]).toMatch(/^!class \(ent /);
  await client.open(uri, library);
  await expect.poll(() => client.problems(uri), SOON).toEqual([]);

  await send(lsp.ShutdownRequest.type);
  const ended = once(client.server, 'exit');
  await client.connection.sendNotification(lsp.ExitNotification.type);
  expect(await ended).toEqual([0, null]);
});

test('a world file is checked as part of the project that names it', async () => {
  const { client, errors, send } = await start({
    'masterplan.json': '{ "seed": "kiln.replicode", "world": "kiln.world" }',
    'kiln.replicode': KILN,
    'kiln.world': 'state kiln.heat 0\nsense kiln.haet\n',
  });
  await client.open('kiln.world');
  await expect.poll(() => errors('kiln.world'), SOON).toEqual(['unknown-attribute']);
  const target = await send(lsp.DefinitionRequest.type, client.after('kiln.world', 'kiln.he'));
  expect(target).toMatchObject({ uri: client.uri('kiln.replicode') });
});
