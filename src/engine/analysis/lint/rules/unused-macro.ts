import { macroName } from '../../../language/preprocess/reader.ts';
import { NodeKind, type SyntaxTree } from '../../../language/syntax/tree.ts';
import type { Word } from '../../../language/syntax/words.ts';
import { quote } from '../../../language/wording.ts';
import type { Rule } from '../rule.ts';
import { writtenAt } from '../text/source.ts';

/** As with definitions, only the seed's own macros count as unused. */
export const unusedMacro: Rule = {
  code: 'unused-macro',
  severity: 'warning',
  isLastResort: true,
  *check({ source: { seed }, trees, isVocabulary }) {
    if (seed === undefined || isVocabulary) return;
    const directives = seed
      .children()
      .filter((node) => seed.kind(node) === NodeKind.Directive && seed.word(node).text === 'def');
    if (directives.length === 0) return;
    const { counts, dropped } = mentionsIn(trees);
    for (const node of directives) {
      const name = macroName(seed, node);
      if (counts.get(name) !== 1 || dropped.has(name.text)) continue;
      yield {
        at: writtenAt(seed, node + 1),
        message: `The macro ${quote(name.text)} is never used, so changing it has no effect.`,
      };
    }
  },
};

/** `dropped` are the words of the lines that a conditional left out, which another setting would use. */
function mentionsIn(trees: readonly SyntaxTree[]): { counts: Map<Word, number>; dropped: Set<string> } {
  const counts = new Map<Word, number>();
  const dropped = new Set<string>();
  for (const tree of trees) {
    for (let node = 0; node < tree.size; node++) {
      const kind = tree.kind(node);
      if (kind === NodeKind.Word) counts.set(tree.word(node), (counts.get(tree.word(node)) ?? 0) + 1);
      else if (kind === NodeKind.Inactive)
        for (const text of tree.source(node).split(/[\s()[\]:;]+/)) dropped.add(text);
    }
  }
  return { counts, dropped };
}
