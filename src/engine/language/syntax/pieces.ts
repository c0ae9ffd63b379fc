/** A tree as the run of its tokens, comments and white space: what a formatter or a highlighter works from. */
import { commentEnd } from './lexer.ts';
import { NodeFlag, NodeKind, type SyntaxNode, type SyntaxTree } from './tree.ts';

export type Piece = Readonly<
  { start: number; end: number } & ({ kind: 'space' | 'comment' } | { kind: 'token'; node: SyntaxNode })
>;

export function pieces(tree: SyntaxTree): Piece[] {
  const found: Piece[] = [];
  const space = /\s+/y;
  let at = 0;

  const addTrivia = (until: number): void => {
    while (at < until) {
      const isComment = tree.text[at] === ';';
      space.lastIndex = at;
      if (!isComment && !space.test(tree.text)) throw new Error(`No node holds offset ${at} of ${tree.file}.`);
      const end = isComment ? commentEnd(tree.text, at) : space.lastIndex;
      found.push({ kind: isComment ? 'comment' : 'space', start: at, end });
      at = end;
    }
  };
  const addToken = (node: SyntaxNode, start: number, end: number): void => {
    addTrivia(start);
    if (end > start) found.push({ kind: 'token', node, start, end });
    at = end;
  };
  const addNode = (node: SyntaxNode): void => {
    addToken(node, tree.start(node), tree.start(node) + openingLength(tree, node));
    tree.children(node).forEach(addNode);
    if (tree.has(node, NodeFlag.Closed)) addToken(node, tree.end(node) - 1, tree.end(node));
  };

  tree.children().forEach(addNode);
  addTrivia(tree.text.length);
  return found;
}

export function printTree(tree: SyntaxTree): string {
  return pieces(tree)
    .map(({ start, end }) => tree.text.slice(start, end))
    .join('');
}

/** The length of the node's own text before its first child. */
function openingLength(tree: SyntaxTree, node: SyntaxNode): number {
  switch (tree.kind(node)) {
    case NodeKind.Definition:
    case NodeKind.Statement:
    case NodeKind.BareExpression:
      return 0;
    case NodeKind.Expression:
    case NodeKind.Set:
    case NodeKind.Members:
      return 1;
    case NodeKind.BlockSet:
      return 2;
    case NodeKind.Directive:
    case NodeKind.Label:
      return tree.word(node).text.length + 1;
    default:
      return tree.end(node) - tree.start(node);
  }
}
