/** One editor's open documents: what they hold, what is wrong in them, and the way to ask about them. */
import { debounce } from 'es-toolkit';
import { TextDocuments, type Connection, type Position, type TextDocumentIdentifier } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { PAUSE_IN_TYPING_MS } from '../../engine/analysis/editor/pause.ts';
import { answer, type Answer, type Arguments, type Query } from '../../engine/analysis/editor/queries.ts';
import type { Diagnostic } from '../../engine/language/diagnostic.ts';
import { messageOf } from '../../protocol/rpc.ts';
import { Masterplans } from './masterplans.ts';
import { Places } from './places.ts';

/** Turns a position in the document into an offset. Without one, gives the end. */
type OffsetOf = (position?: Position) => number;

export class Session {
  readonly places = new Places();
  readonly masterplans = new Masterplans();
  private readonly documents = new TextDocuments(TextDocument);
  /** The files that the editor shows problems for, which must be told when those go. */
  private marked: readonly string[] = [];
  private readonly publishSoon = debounce(() => {
    this.publish().catch((error: unknown) => this.connection.console.error(messageOf(error)));
  }, PAUSE_IN_TYPING_MS);

  constructor(private readonly connection: Connection) {
    const { documents } = this;
    documents.onDidChangeContent(({ document }) => this.setText(document, document.getText()));
    documents.onDidClose(({ document }) => this.setText(document, undefined));
    documents.onDidOpen(() => this.diskChanged());
    documents.onDidSave(() => this.diskChanged());
    connection.onDidChangeWatchedFiles(() => this.diskChanged());
    documents.listen(connection);
  }

  /** Undefined for a document that is not open. */
  async ask<Q extends Query>(
    { uri }: TextDocumentIdentifier,
    query: Q,
    argumentsOf: (offsetOf: OffsetOf) => [...Arguments<Q>],
  ): Promise<Answer<Q> | undefined> {
    const file = this.places.fileOf(uri);
    const analysis = await this.masterplans.of(file);
    const document = this.documents.get(uri);
    if (document === undefined) return undefined;
    const rest = argumentsOf((position) => (position ? document.offsetAt(position) : document.getText().length));
    return answer(analysis(), file, query, ...rest);
  }

  /** The line up to the position. */
  lineAt({ uri }: TextDocumentIdentifier, end: Position): string {
    return this.documents.get(uri)?.getText({ start: { line: end.line, character: 0 }, end }) ?? '';
  }

  private setText({ uri }: TextDocument, text: string | undefined): void {
    this.masterplans.setText(this.places.fileOf(uri), text);
    this.publishSoon();
  }

  private diskChanged(): void {
    this.masterplans.diskChanged();
    this.publishSoon();
  }

  /** A file that several Masterplans read gets the findings of its own, if it is open, and else of the first. */
  private async publish(): Promise<void> {
    const { masterplans, places } = this;
    const open = masterplans.openFiles;
    const analyses = await Promise.all(open.map((file) => masterplans.of(file)));
    const byFile = new Map<string, readonly Diagnostic[]>(this.marked.map((file) => [file, []]));
    const decided = new Set<string>();
    analyses.forEach((analysis, index) => {
      const [{ compilation }, findings] = [analysis(), analysis().findings()];
      for (const file of compilation.files.filter((each) => each === open[index] || !decided.has(each))) {
        decided.add(file);
        const own = findings.filter((finding) => finding.file === file);
        if (own.length > 0 || open.includes(file) || byFile.has(file)) byFile.set(file, own);
      }
    });
    this.marked = [...byFile].filter(([, found]) => found.length > 0).map(([file]) => file);
    const sent = Array.from(byFile, ([file, found]) =>
      this.connection.sendDiagnostics({
        uri: places.uriOf(file),
        diagnostics: found.map((each) => places.diagnostic(each)),
      }),
    );
    await Promise.all(sent);
  }
}
