/** An editor, as far as the server can tell: the protocol's own client library, talking to the built command. */
import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import * as lsp from 'vscode-languageserver-protocol/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { scratch } from '../cli/scratch.ts';

export class Client {
  readonly server: ChildProcess;
  readonly connection: lsp.ProtocolConnection;
  readonly path: (name?: string) => string;
  private readonly documents = new Map<string, TextDocument>();
  private readonly published = new Map<string, lsp.Diagnostic[]>();

  constructor(command: string, files: Record<string, string>) {
    this.path = scratch(files);
    const server = spawn(process.execPath, [command, 'lsp', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
    this.server = server;
    this.connection = lsp.createProtocolConnection(server.stdout, server.stdin);
    this.connection.onNotification(lsp.PublishDiagnosticsNotification.type, ({ uri, diagnostics }) => {
      this.published.set(uri, diagnostics);
    });
    this.connection.listen();
    onTestFinished(() => void server.kill());
  }

  async start(capabilities: lsp.ClientCapabilities = {}): Promise<lsp.ServerCapabilities> {
    const parameters = { processId: null, rootUri: this.uri(), capabilities };
    const result = await this.connection.sendRequest(lsp.InitializeRequest.type, parameters);
    await this.connection.sendNotification(lsp.InitializedNotification.type, {});
    return result.capabilities;
  }

  uri(name = ''): string {
    return /^\w+:/.test(name) ? name : pathToFileURL(this.path(name)).href;
  }

  text(name: string): string {
    return this.documents.get(name)!.getText();
  }

  problems(name: string): lsp.Diagnostic[] | undefined {
    return this.published.get(this.uri(name));
  }

  async open(name: string, text: string = readFileSync(this.path(name), 'utf8')): Promise<void> {
    const textDocument = { uri: this.uri(name), languageId: 'replicode', version: 1, text };
    this.documents.set(name, TextDocument.create(textDocument.uri, 'replicode', 1, text));
    await this.connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
  }

  /** Sends them as incremental changes, last first. */
  async edit(name: string, edits: readonly lsp.TextEdit[]): Promise<void> {
    const document = this.documents.get(name)!;
    const contentChanges = edits.toReversed().map(({ range, newText }) => ({ range, text: newText }));
    TextDocument.update(document, contentChanges, document.version + 1);
    const textDocument = { uri: document.uri, version: document.version };
    await this.connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
      textDocument,
      contentChanges,
    });
  }

  /** The place just after the last occurrence of `text`. */
  after(name: string, text: string): lsp.TextDocumentPositionParams {
    const position = this.documents.get(name)!.positionAt(this.text(name).lastIndexOf(text) + text.length);
    return { textDocument: { uri: this.uri(name) }, position };
  }
}
