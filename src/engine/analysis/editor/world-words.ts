/** The words that only a world file has: its keywords and operators, and the names that its state introduces. */
import { NodeKind, type SyntaxNode, type SyntaxTree } from '../../language/syntax/tree.ts';
import { CLAUSES, isKey, OPERATORS, SECTIONS, STATEMENTS, type Entry } from '../../language/world/vocabulary.ts';
import type { Site } from '../../terms/value.ts';
import type { Analysis } from './analysis.ts';
import { code, paragraphs, prose } from './markdown.ts';
import { isHead, itemAt, pathDown, type Written } from './syntax.ts';

/** How a keyword or one of the worlds' operators is written, and what it means. Nothing for any other word. */
export function entryAt({ names }: Analysis, { tree, node }: Written): Entry | undefined {
  const { text } = tree.word(node);
  if (isHead(tree, node)) {
    const isOperator = isKey(OPERATORS, text) && !names.resolutions.meaningAt(tree.site(node));
    return isOperator ? operatorEntry(text) : undefined;
  }
  const parent = parentOf({ tree, node });
  if (tree.kind(parent) !== NodeKind.Statement) return undefined;
  if (node === parent + 1) return lookUp(STATEMENTS, text) ?? lookUp(SECTIONS, text);
  if (text === 'if') return STATEMENTS.else;
  return names.resolutions.meaningAt(tree.site(node)) ? undefined : lookUp(CLAUSES, text);
}

export function operatorEntry(name: keyof typeof OPERATORS): Entry {
  return [`(${name} ${OPERATORS[name][0]})`, OPERATORS[name][1]];
}

export function describeEntry([usage, meaning]: Entry): string {
  return paragraphs(code(usage), prose(meaning));
}

/** Where the state introduces a thing or an attribute that has no label. */
export function ownSite({ names: { world }, labels }: Analysis, name: string): Site | undefined {
  return labels.has(name) ? undefined : (world?.ownThings.get(name)?.site ?? world?.attributes.get(name));
}

export function describeOwn(analysis: Analysis, name: string): string {
  const { tree, node } = analysis.writtenAt(ownSite(analysis, name)!);
  const note = 'It has no label in the Masterplan, so only the world knows it.';
  return paragraphs(code(lineOf({ tree, node: parentOf({ tree, node }) })), prose(note));
}

/** The terms of a statement, without the lines under it. */
export function termsOf({ tree, node }: Written): SyntaxNode[] {
  return tree.children(node).filter((child) => tree.kind(child) !== NodeKind.Statement);
}

export function lineOf(statement: Written): string {
  return termsOf(statement)
    .map((term) => statement.tree.source(term))
    .join(' ');
}

export function sectionsOf(tree: SyntaxTree, keyword: keyof typeof SECTIONS): SyntaxNode[] {
  return tree.children().filter((node) => tree.kind(node) === NodeKind.Statement && tree.source(node + 1) === keyword);
}

function parentOf({ tree, node }: Written): SyntaxNode {
  return pathDown(tree, itemAt(tree, tree.start(node))!, node).at(-2)!;
}

function lookUp(table: Readonly<Record<string, Entry>>, name: string): Entry | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
