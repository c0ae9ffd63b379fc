/** The headings and named things of a file, and what can be folded away. */
import type { Location } from '../../language/diagnostic.ts';
import { NodeKind, type SyntaxNode, type SyntaxTree } from '../../language/syntax/tree.ts';
import { labelOf, type Analysis } from './analysis.ts';
import { headingsOf } from './comments.ts';
import { kindOfDefinition, type NameKind } from './describe.ts';
import { typeOfLabel } from './locals.ts';
import { descendants, topLevel, type Written } from './syntax.ts';
import { lineOf } from './world-words.ts';

export interface OutlineEntry extends Location {
  readonly name: string;
  readonly kind: NameKind | 'heading';
  /** The class of an object. */
  readonly detail: string;
}

/** Lines count from 1, and the first stays in view. */
export interface Fold {
  readonly line: number;
  readonly endLine: number;
  readonly kind?: 'comment' | 'region';
}

const KIND_BY_DIRECTIVE: ReadonlyMap<string, NameKind> = new Map([
  ['def', 'macro'],
  ['counter', 'macro'],
  ['class', 'class'],
  ['op', 'operator'],
  ['dfn', 'command'],
]);

/** In the order of the text. A heading reaches to the next one. */
export function outline(analysis: Analysis, tree: SyntaxTree): OutlineEntry[] {
  const headings = sections(tree).map((section): OutlineEntry => ({ ...section, kind: 'heading', detail: '' }));
  const named = topLevel(tree).flatMap((node) => entryOf(analysis, { tree, node }) ?? []);
  return [...headings, ...named].sort((a, b) => a.line - b.line);
}

export function folds(_: Analysis, tree: SyntaxTree): Fold[] {
  const found: Fold[] = sections(tree).map(({ line, endLine }) => ({ line, endLine, kind: 'region' }));
  for (const { index, 0: comments } of tree.text.matchAll(/(?:^[ \t]*;(?![ \t]*[-=]{3}).*(?:\r\n?|\n)){2,}/gm)) {
    const { line, endLine } = tree.locate(index, index + comments.length);
    found.push({ line, endLine: endLine - 1, kind: 'comment' });
  }
  const items = new Set(topLevel(tree));
  for (let node = 0; node < tree.size; node++) {
    if (!items.has(node) && tree.kind(node) !== NodeKind.BlockSet && tree.kind(node) !== NodeKind.Statement) continue;
    const { line, endLine } = tree.locateNode(node);
    found.push({ line, endLine });
  }
  // An editor has room for one fold on a line, and the outermost is the one that is wanted.
  const sorted = found.filter(({ line, endLine }) => endLine > line).sort((a, b) => a.line - b.line);
  return sorted.filter(({ line }, index) => line !== sorted[index - 1]?.line);
}

function sections(tree: SyntaxTree): (Location & { name: string })[] {
  return headingsOf(tree).map(({ title, start }, index, all) => {
    const text = tree.text.slice(start, all[index + 1]?.start).trimEnd();
    return { ...tree.locate(start, start + text.length), name: title };
  });
}

function entryOf(analysis: Analysis, item: Written): OutlineEntry | undefined {
  const { tree, node } = item;
  const place = (): Location => tree.locateNode(node);
  if (tree.kind(node) === NodeKind.Statement) {
    const keyword = tree.source(node + 1);
    const name = keyword === 'state' || keyword === 'sense' ? keyword : lineOf(item);
    return { ...place(), name, kind: keyword === 'on' ? 'command' : 'program', detail: '' };
  }
  const label = labelOf(item);
  if (label !== undefined) {
    const kind = kindOfDefinition(analysis, item);
    return { ...place(), name: label, kind, detail: kind === 'object' ? typeOfLabel(analysis, item).className : '' };
  }
  const kind = tree.kind(node) === NodeKind.Directive ? KIND_BY_DIRECTIVE.get(tree.word(node).text) : undefined;
  const name = kind && descendants(item).find((each: SyntaxNode) => tree.kind(each) === NodeKind.Word);
  return kind && name !== undefined ? { ...place(), name: tree.word(name).text, kind, detail: '' } : undefined;
}
