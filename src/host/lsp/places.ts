/** The protocol names files by URI and counts from 0. The analysis names them by path and counts from 1. */
import { fileURLToPath, pathToFileURL } from 'node:url';
import { groupBy, mapValues } from 'es-toolkit';
import { join, normalize } from 'pathe';
import type * as lsp from 'vscode-languageserver';
import type { Change } from '../../engine/analysis/editor/changes.ts';
import type { Diagnostic, Location } from '../../engine/language/diagnostic.ts';
import { BUNDLED_FILES, BUNDLED_PREFIX } from '../../engine/language/library.ts';
import { LIBRARY_FOLDER } from '../installation.ts';
import { canonicalName } from '../target/file-loader.ts';

/** The bundled files are installed as files too, which another editor can open. */
function pathOf(file: string): string {
  return BUNDLED_FILES.has(file) ? join(LIBRARY_FOLDER, file.slice(BUNDLED_PREFIX.length)) : file;
}

export class Places {
  /** An editor knows a document only by the URI that it gave, which may lead through a link. */
  private readonly uris = new Map<string, string>();

  /** A document that has never been saved goes by its URI. */
  fileOf(uri: string): string {
    const path = uri.startsWith('file:') ? normalize(canonicalName(fileURLToPath(uri))) : uri;
    const file = [...BUNDLED_FILES.keys()].find((bundled) => pathOf(bundled) === path) ?? path;
    this.uris.set(file, uri);
    return file;
  }

  uriOf(file: string): string {
    return this.uris.get(file) ?? pathToFileURL(pathOf(file)).href;
  }

  location(place: Location): lsp.Location {
    return { uri: this.uriOf(place.file), range: rangeOf(place) };
  }

  workspaceEdit(changes: readonly Change[]): lsp.WorkspaceEdit {
    const byUri = groupBy(changes, ({ file }) => this.uriOf(file));
    return { changes: mapValues(byUri, (each) => each.map(textEditOf)) };
  }

  diagnostic(diagnostic: Diagnostic): lsp.Diagnostic {
    const { severity, code, message, related } = diagnostic;
    const relatedInformation = related.map((place) => ({ location: this.location(place), message: place.message }));
    const level = severity === 'error' ? 1 : 2;
    return { range: rangeOf(diagnostic), severity: level, code, source: 'masterplan', message, relatedInformation };
  }
}

export function rangeOf({ line, column, endLine, endColumn }: Location): lsp.Range {
  return { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } };
}

export function textEditOf(change: Change): lsp.TextEdit {
  return { range: rangeOf(change), newText: change.text };
}
