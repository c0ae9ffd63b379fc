/** Directives that OpenAERA ignores, gets wrong or crashes on. */
import { NodeKind, type SyntaxNode, type SyntaxTree } from '../../../language/syntax/tree.ts';
import { quote } from '../../../language/wording.ts';
import type { Report } from '../rule.ts';
import { writtenAt } from '../text/source.ts';

export function* directiveFaults(tree: SyntaxTree, isInSeed: boolean): Generator<Report> {
  for (const node of tree.children()) {
    const message = tree.kind(node) === NodeKind.Directive ? faultOf(tree, node, isInSeed) : undefined;
    if (message !== undefined) yield { at: writtenAt(tree, node), message };
  }
}

function faultOf(tree: SyntaxTree, node: SyntaxNode, isInSeed: boolean): string | undefined {
  const keyword = tree.word(node).text;
  switch (keyword) {
    case 'class':
    case 'op':
    case 'dfn':
      return isInSeed
        ? `OpenAERA ignores a !${keyword} in a seed, and refuses its uses. Move it to the classes file.`
        : undefined;
    case 'undef':
      return 'OpenAERA crashes on !undef.';
    case 'ifdef':
    case 'ifundef':
      return `OpenAERA expands no macro after an !${keyword}.`;
    case 'def':
      return repeatedParameter(tree, node);
    default:
      return undefined;
  }
}

function repeatedParameter(tree: SyntaxTree, node: SyntaxNode): string | undefined {
  const parameters = new Set(
    tree
      .children(node + 1)
      .slice(1)
      .map((each) => tree.word(each)),
  );
  const used = new Set<unknown>();
  for (let each = tree.after(node + 1); each < tree.after(node); each++) {
    const word = tree.word(each);
    if (tree.kind(each) !== NodeKind.Word || !parameters.has(word)) continue;
    if (used.has(word)) return `OpenAERA replaces only the first use of the parameter ${quote(word.text)}.`;
    used.add(word);
  }
  return undefined;
}
