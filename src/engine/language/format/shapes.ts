/** What the layout and the check of its result must agree on about a tree. */
import { isSetNode, NodeKind, type SyntaxNode, type SyntaxTree } from '../syntax/tree.ts';

/** The set inside a definition's view list that is one pair of brackets too many, if there is one. */
export function extraViewBrackets(tree: SyntaxTree, item: SyntaxNode): SyntaxNode | undefined {
  if (tree.kind(item) !== NodeKind.Definition) return undefined;
  const isSet = (node: SyntaxNode): boolean => isSetNode(tree.kind(node));
  const [, views] = tree.children(item).filter((child) => tree.kind(child) !== NodeKind.DefinitionLabel);
  if (views === undefined || !isSet(views)) return undefined;
  const inner = views + 1;
  if (!hasMembers(tree, views) || tree.after(inner) < tree.after(views) || !isSet(inner)) return undefined;
  const members = tree.children(inner);
  // With more pairs still it is an error, and dropping one would make it compile.
  const isView = (node: SyntaxNode): boolean => isSet(node) && !tree.children(node).some(isSet);
  return members.length > 0 && members.every(isView) ? inner : undefined;
}

export function hasMembers(tree: SyntaxTree, node: SyntaxNode): boolean {
  return tree.after(node) > node + 1;
}

/** In these, indentation opens nothing, and it matters which tokens touch. */
export function isDeclaration(tree: SyntaxTree, item: SyntaxNode): boolean {
  return tree.kind(item) === NodeKind.Directive && ['class', 'op', 'dfn'].includes(tree.word(item).text);
}
