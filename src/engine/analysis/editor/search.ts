/** Finds text in a file. It needs no compilation, so it works on any file of a project. */
import { escapeRegExp } from 'es-toolkit';
import type { Location } from '../../language/diagnostic.ts';
import type { Span } from '../../language/sources.ts';
import { SyntaxTree } from '../../language/syntax/tree.ts';
import { Words } from '../../language/syntax/words.ts';

export interface SearchQuery {
  readonly text: string;
  readonly matchCase: boolean;
  readonly wholeName: boolean;
}

/** A place, with as much of its line as a list of results can show. */
export interface Match extends Location {
  readonly before: string;
  readonly text: string;
  readonly after: string;
}

const CONTEXT_BEFORE = 40;
const CONTEXT_AFTER = 120;
const NAME_CHARACTER = String.raw`[^\s()[\]{};!":.,#]`;

export function search(file: string, text: string, query: SearchQuery, limit: number): Match[] {
  if (query.text === '') return [];
  const sought = escapeRegExp(query.text);
  const pattern = query.wholeName ? `(?<!${NAME_CHARACTER})${sought}(?!${NAME_CHARACTER})` : sought;
  const matches: Match[] = [];
  let tree: SyntaxTree | undefined;
  for (const { index, 0: found } of text.matchAll(new RegExp(pattern, query.matchCase ? 'g' : 'gi'))) {
    if (matches.length >= limit) break;
    // Left unparsed, a tree still knows its lines.
    tree ??= new SyntaxTree(file, text, new Words());
    matches.push(matchAt({ tree, start: index, end: index + found.length }));
  }
  return matches;
}

export function matchAt({ tree, start, end }: Span): Match {
  const location = tree.locate(start, end);
  const shown = Math.min(location.column - 1, CONTEXT_BEFORE);
  const before = (shown < location.column - 1 ? '…' : '') + tree.text.slice(start - shown, start).trimStart();
  const [after = ''] = tree.text.slice(end, end + CONTEXT_AFTER).split(/[\r\n]/, 1);
  return { ...location, before, text: tree.text.slice(start, end), after };
}
