import { createConnection } from 'vscode-languageserver/node';
import { serveLanguage } from '../host/lsp/server.ts';

/** The library ends the process when the editor says so, or goes away. */
export function lspCommand(): void {
  serveLanguage(createConnection(process.stdin, process.stdout));
}
