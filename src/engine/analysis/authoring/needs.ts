/** What a piece of text names, and a Masterplan cut down to that, in which trying out a definition costs little. */
import { NodeKind } from '../../language/syntax/tree.ts';
import type { ObjectValue } from '../../terms/value.ts';
import { Analysis } from '../editor/analysis.ts';
import { withLastFile, withTexts } from '../editor/revision.ts';
import { objectNode, topLevel, type Written } from '../editor/syntax.ts';
import { applyEdits, type TextEdit } from '../edits.ts';
import { indentBefore } from '../lint/text/editing.ts';
import { isWritable } from './placement.ts';
import { wordsIn } from './words.ts';

export const DRAFT = 'draft:';

/** The definitions that the text names, itself or through macros. */
export function needsOf(analysis: Analysis, text: string): Written[] {
  const words = new Set(wordsIn(text, false));
  for (const word of words) {
    const macro = analysis.macros.get(word);
    if (macro) for (const inner of wordsIn(macro.tree.source(macro.node), false)) words.add(inner);
  }
  return [...words].flatMap((word) => analysis.labels.get(word.split('.')[0]!) ?? []);
}

/** The same, and then what those name, as far as `follows` holds. */
export function allNeedsOf(analysis: Analysis, text: string, follows: (need: Written) => boolean): Written[] {
  const found = new Set(needsOf(analysis, text).filter(follows));
  for (const { tree, node } of found)
    for (const need of needsOf(analysis, tree.source(node)).filter(follows)) found.add(need);
  return [...found];
}

/** The text, compiled as the file `DRAFT` after the library, all directives, and the definitions that it needs. */
export function excerptFor(analysis: Analysis, text: string): Analysis {
  const needs = new Set(allNeedsOf(analysis, text, () => true).map(({ tree, node }) => tree.site(node)));
  const [root] = analysis.labels.values();
  const cut = analysis.compilation.trees.filter((tree) => isWritable(tree) && tree !== root?.tree);
  const texts = cut.map((tree): [string, string] => {
    const kept = topLevel(tree).filter((node) => tree.kind(node) === NodeKind.Directive || needs.has(tree.site(node)));
    return [
      tree.file,
      kept.map((node) => `${indentBefore(tree, tree.start(node)) ?? ''}${tree.source(node)}\n`).join(''),
    ];
  });
  return new Analysis(withLastFile(withTexts(analysis.request, new Map(texts)), DRAFT, text));
}

/** A definition from its object on, after edits that lie within it. */
export function revisedText(item: Written, edits: readonly TextEdit[]): string {
  const { tree, node } = item;
  const from = tree.start(objectNode(item) ?? node);
  const to = Math.max(tree.end(node), ...edits.map(({ end }) => end));
  const own = edits.filter(({ start }) => start >= from);
  return applyEdits(
    tree.text.slice(from, to),
    own.map((edit) => ({ ...edit, start: edit.start - from, end: edit.end - from })),
  );
}

/** Its object after those edits, unless they break it. */
export function revisedObject(analysis: Analysis, item: Written, edits: readonly TextEdit[]): ObjectValue | undefined {
  const excerpt = excerptFor(analysis, revisedText(item, edits));
  const tree = excerpt.tree(DRAFT);
  return tree && excerpt.objectOf({ tree, node: 0 });
}

/** A quick test, which spares a closer look at most items. */
export function spellsAny({ tree, node: item }: Written, names: Pick<ReadonlySet<string>, 'has'>): boolean {
  for (let node = item; node < tree.after(item); node++) {
    const { text } = tree.word(node);
    if (names.has(text) || (text.includes('.') && names.has(text.slice(0, text.indexOf('.'))))) return true;
  }
  return false;
}
