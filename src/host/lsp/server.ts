/** The language server: it translates the protocol to the editor queries that the window uses, and decides nothing. */
import { DidChangeWatchedFilesNotification, TextDocumentSyncKind } from 'vscode-languageserver';
import type { ClientCapabilities, Connection, ServerCapabilities } from 'vscode-languageserver';
import packageJson from '../../../package.json' with { type: 'json' };
import { COLOUR_KINDS, COLOUR_MODIFIERS } from '../../engine/analysis/editor/colour-legend.ts';
import { KINDS } from './kinds.ts';
import { answerExplanations, answerNavigation } from './reading.ts';
import { Session } from './session.ts';
import { answerWriting } from './writing.ts';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: ['(', '.', '!', '#'] },
  signatureHelpProvider: { triggerCharacters: [' ', '['], retriggerCharacters: [')', ']'] },
  semanticTokensProvider: {
    legend: { tokenTypes: COLOUR_KINDS.map((kind) => KINDS[kind][0]), tokenModifiers: [...COLOUR_MODIFIERS] },
    full: true,
    range: true,
  },
  codeActionProvider: { codeActionKinds: ['quickfix', 'refactor.rewrite'] },
  renameProvider: { prepareProvider: true },
  definitionProvider: true,
  documentFormattingProvider: true,
  documentHighlightProvider: true,
  documentSymbolProvider: true,
  foldingRangeProvider: true,
  hoverProvider: true,
  inlayHintProvider: true,
  referencesProvider: true,
};

export function serveLanguage(connection: Connection): void {
  const session = new Session(connection);
  let client: ClientCapabilities = {};
  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    const folders = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    session.masterplans.folders = folders.map((uri) => session.places.fileOf(uri));
    answerExplanations(connection, session);
    answerNavigation(connection, session);
    answerWriting(connection, session, client.textDocument?.completion?.completionItem?.snippetSupport ?? false);
    return { capabilities: CAPABILITIES, serverInfo: { name: 'masterplan', version: packageJson.version } };
  });
  connection.onInitialized(() => {
    if (!client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    const watchers = [{ globPattern: '**/*.{replicode,json,xml}' }];
    // If the editor refuses, the disk is still read again whenever a file is opened or saved.
    connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(() => undefined);
  });
  connection.listen();
}
