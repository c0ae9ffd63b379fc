/** Edits inside a definition. A comment in the text that one replaces or removes is put above the definition. */
import { enclosingItem } from '../editor/navigation.ts';
import type { Written } from '../editor/syntax.ts';
import type { TextEdit } from '../edits.ts';
import { indentBefore, insertAt, insertInto, lineEndOf, remove } from '../lint/text/editing.ts';
import { writtenAt } from '../lint/text/source.ts';
import { block } from './layout.ts';
import { inStyleOf, nextLine } from './lines.ts';
import { refuse } from './refusal.ts';
import { commentsIn } from './words.ts';

export function replacing(written: Written, text: string): TextEdit[] {
  const { tree, node } = written;
  return rescuing(written, { file: tree.file, start: tree.start(node), end: tree.end(node), text });
}

function rescuing(written: Written, edit: TextEdit): TextEdit[] {
  const { tree } = written;
  const comments = commentsIn(tree.text.slice(edit.start, edit.end));
  if (comments.length === 0) return [edit];
  const start = tree.start(enclosingItem(written).node);
  const gap = lineEndOf(tree) + (indentBefore(tree, start) ?? '');
  return [insertAt(tree, start, comments.map((comment) => comment + gap).join('')), edit];
}

/** An empty set that ends its line becomes a block, as those of guards do. */
export function adding({ tree, node }: Written, index: number, text: string): TextEdit[] {
  const endsLine = tree.text.slice(tree.end(node), nextLine(tree.text, tree.end(node))).trim() === '';
  const isAtMargin = indentBefore(tree, tree.start(node)) === '';
  if (tree.after(node) === node + 1 && endsLine && isAtMargin)
    return replacing({ tree, node }, inStyleOf(tree, block([text])));
  return [
    insertInto(writtenAt(tree, node), index, [text]) ??
      refuse('Its layout leaves no safe place for that. Format the file first.'),
  ];
}

export function removing(set: Written, index: number): TextEdit[] {
  const { tree, node } = set;
  const children = tree.children(node);
  if (children.length === 1) return replacing(set, '|[]');
  const element = writtenAt(tree, children[index]!);
  return rescuing(element, remove(element) ?? { file: tree.file, start: element.start, end: element.end, text: '' });
}
