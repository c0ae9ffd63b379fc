/** Finding one's way in a tree by offset. Half-typed text is the usual case: brackets may be open and names partial. */
import { isExpression, NodeFlag, NodeKind } from '../../language/syntax/tree.ts';
import { countUpTo } from '../../terms/ascending.ts';
import type { SyntaxNode, SyntaxTree } from '../../language/syntax/tree.ts';

export interface Written {
  readonly tree: SyntaxTree;
  readonly node: SyntaxNode;
}

/** Where the next character would go. */
export interface Cursor {
  /** What it is inside, from the definition or directive inwards. Empty between items. */
  readonly around: readonly SyntaxNode[];
  /** Which child of the innermost of those it touches, or else would start. */
  readonly index: number;
  /** The name or literal that it touches. */
  readonly token: SyntaxNode | undefined;
}

const TOKENS = new Set([NodeKind.Word, NodeKind.Variable, NodeKind.DefinitionLabel, NodeKind.FilePath]);
const CONTAINERS = new Set([
  NodeKind.Definition,
  NodeKind.Directive,
  NodeKind.Statement,
  NodeKind.Label,
  NodeKind.Expression,
  NodeKind.BareExpression,
  NodeKind.Set,
  NodeKind.BlockSet,
  NodeKind.Members,
]);

const indexes = new WeakMap<SyntaxTree, { nodes: SyntaxNode[]; starts: number[] }>();

function indexOf(tree: SyntaxTree): { nodes: SyntaxNode[]; starts: number[] } {
  let index = indexes.get(tree);
  if (index === undefined) {
    const nodes = tree.children();
    index = { nodes, starts: nodes.map((node) => tree.start(node)) };
    indexes.set(tree, index);
  }
  return index;
}

export function topLevel(tree: SyntaxTree): readonly SyntaxNode[] {
  return indexOf(tree).nodes;
}

/** The last definition or directive that starts at or before the offset. */
export function itemAt(tree: SyntaxTree, offset: number): SyntaxNode | undefined {
  const { nodes, starts } = indexOf(tree);
  return nodes[countUpTo(starts, offset) - 1];
}

/** Those that may overlap the stretch. */
export function itemsWithin(tree: SyntaxTree, start: number, end: number): SyntaxNode[] {
  const { nodes, starts } = indexOf(tree);
  return nodes.slice(Math.max(0, countUpTo(starts, start) - 1), countUpTo(starts, end));
}

export function isDirective({ tree, node }: Written, keyword: string): boolean {
  return tree.kind(node) === NodeKind.Directive && tree.word(node).text === keyword;
}

export function descendants({ tree, node }: Written): SyntaxNode[] {
  return Array.from({ length: tree.after(node) - node - 1 }, (_, index) => node + 1 + index);
}

/** The nodes from `outer` down to `inner`, both included. */
export function pathDown(tree: SyntaxTree, outer: SyntaxNode, inner: SyntaxNode): SyntaxNode[] {
  const path = [outer];
  for (let node = outer + 1; node <= inner;) {
    if (tree.after(node) > inner) path.push(node++);
    else node = tree.after(node);
  }
  return path;
}

/** The word at the head of an expression, or first in a set. */
export function firstWord({ tree, node }: Written): string | undefined {
  const hasWord = tree.after(node) > node + 1 && tree.kind(node + 1) === NodeKind.Word;
  return hasWord ? tree.word(node + 1).text : undefined;
}

/** The object of a definition, which may be any term or missing. */
export function objectNode({ tree, node }: Written): SyntaxNode | undefined {
  return tree.children(node).find((child) => tree.kind(child) !== NodeKind.DefinitionLabel);
}

export function isHead(tree: SyntaxTree, node: SyntaxNode): boolean {
  return node > 0 && isExpression(tree.kind(node - 1)) && tree.after(node - 1) > node;
}

export function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && text[start - 1] !== '\n' && text[start - 1] !== '\r') start--;
  return start;
}

/** False in a comment or a string. */
export function isInCode({ text }: SyntaxTree, offset: number): boolean {
  return !/[;"]/.test(text.slice(lineStart(text, offset), offset).replace(/"[^"]*"/g, ''));
}

export function cursorAt(tree: SyntaxTree, offset: number): Cursor {
  const item = itemAt(tree, offset);
  if (item === undefined || !holds(tree, item, offset)) return { around: [], index: 0, token: undefined };
  const around = [item];
  for (;;) {
    const children = tree.children(around.at(-1));
    const token = children.findLast((child) => TOKENS.has(tree.kind(child)) && touches(tree, child, offset));
    const last = children.findLastIndex((child) => tree.start(child) < offset);
    if (token !== undefined) return { around, index: children.indexOf(token), token };
    if (last < 0 || !holds(tree, children[last]!, offset)) return { around, index: last + 1, token };
    around.push(children[last]!);
  }
}

function touches(tree: SyntaxTree, node: SyntaxNode, offset: number): boolean {
  return tree.start(node) <= offset && offset <= tree.end(node);
}

/** Without a closing bracket, a node goes on for as long as the layout says: to the line's end, and on deeper lines. */
function holds(tree: SyntaxTree, node: SyntaxNode, offset: number): boolean {
  const kind = tree.kind(node);
  if (!CONTAINERS.has(kind)) return false;
  if (offset < tree.end(node)) return true;
  if (tree.has(node, NodeFlag.Closed)) return false;
  const last = tree.children(node).at(-1);
  if (last !== undefined && holds(tree, last, offset)) return true;
  if (kind === NodeKind.Label) return offset === tree.end(node) && tree.kind(node + 1) === NodeKind.Word;
  const line = lineStart(tree.text, offset);
  if (line <= tree.end(node)) return true;
  if (kind === NodeKind.Definition || kind === NodeKind.Directive) return false;
  const opened = tree.text.slice(lineStart(tree.text, tree.start(node)), tree.start(node) + 1).search(/\S/);
  return kind === NodeKind.BareExpression ? offset - line >= opened : offset - line > opened;
}
