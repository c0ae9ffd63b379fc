/** Tells whether two compilations mean the same, however some of their files are laid out. */
import { printExpression, printValue } from '../../terms/print.ts';
import type { Compilation } from '../compile.ts';
import type { Definition } from '../program.ts';
import { isExpression, isSetNode, NodeFlag, NodeKind, type SyntaxNode, type SyntaxTree } from '../syntax/tree.ts';
import { extraViewBrackets } from './shapes.ts';

/** The syntax is compared too: a Masterplan with errors has no program, and a program shows no unused macro. */
export function haveSameMeaning(files: ReadonlySet<string>, before: Compilation, after: Compilation): boolean {
  const theirs = meaningOf(after, files);
  for (const part of meaningOf(before, files)) if (part !== theirs.next().value) return false;
  return theirs.next().done === true;
}

function* meaningOf({ program, trees }: Compilation, files: ReadonlySet<string>): Generator<string, undefined> {
  for (const tree of trees.filter(({ file }) => files.has(file))) {
    for (const item of tree.children()) yield syntaxOf(tree, item, extraViewBrackets(tree, item));
  }
  for (const { name, kind, memberNames } of program?.classes.values() ?? [])
    yield [name, kind, ...memberNames].join(' ');
  for (const definition of program?.definitions ?? []) yield printDefinition(definition);
}

function printDefinition({ object, views }: Definition): string {
  return `${object.label ?? ''}:${printExpression(object)} ${printValue(views)}`;
}

function syntaxOf(tree: SyntaxTree, node: SyntaxNode, extraBrackets: SyntaxNode | undefined): string {
  const kind = tree.kind(node);
  if (kind === NodeKind.Inactive || kind === NodeKind.FilePath) return tree.source(node);
  if (kind === NodeKind.Word) return tree.word(node).text;
  const inside = tree.children(node).map((child) => syntaxOf(tree, child, extraBrackets));
  if (node === extraBrackets) return inside.join(' ');
  if (isSetNode(kind)) return `[${inside.join(' ')}]`;
  if (isExpression(kind)) return `(${inside.join(' ')})`;
  const name = kind === NodeKind.Definition ? '' : tree.word(node).text;
  return `{${tree.has(node, NodeFlag.Faulty) ? 'faulty' : kind} ${name} ${inside.join(' ')}}`;
}
