/** The comments that silence findings: `; lint-ignore CODE …` and `; lint-ignore-file CODE …`. */
import type { Diagnostic } from '../../language/diagnostic.ts';
import { type SyntaxTree } from '../../language/syntax/tree.ts';
import { countUpTo } from '../../terms/ascending.ts';
import { indentBefore } from './text/editing.ts';

const MARK = 'lint-ignore';

/** The codes end where a reason begins, at a colon or at anything else that no code has. */
const COMMENT = /;[ \t]*lint-ignore(-file)?((?:[ \t,]+[a-z0-9][a-z0-9-]*)+)/g;

export class Silence {
  /** `file`, `line` and `code`, with line 0 for the whole file. */
  private readonly silenced = new Set<string>();

  constructor(trees: readonly SyntaxTree[]) {
    for (const tree of trees) if (tree.text.includes(MARK)) this.read(tree);
  }

  covers({ file, line, code }: Diagnostic): boolean {
    return this.silenced.has(`${file} 0 ${code}`) || this.silenced.has(`${file} ${line} ${code}`);
  }

  private read(tree: SyntaxTree): void {
    const starts = Array.from({ length: tree.size }, (_, node) => tree.start(node));
    const topLevel = new Set(tree.children());
    for (const { index, 1: isForFile, 2: codes = '' } of tree.text.matchAll(COMMENT)) {
      const next = countUpTo(starts, index);
      const isInString =
        next > 0 &&
        tree.after(next - 1) === next &&
        tree.text[tree.start(next - 1)] === '"' &&
        tree.end(next - 1) > index;
      if (isInString) continue;
      // On a line of its own it is about what follows: a whole definition, or else one line.
      const isAbove = indentBefore(tree, index) !== undefined && next < tree.size;
      const start = isAbove ? tree.start(next) : index;
      const { line, endLine } = tree.locate(start, isAbove && topLevel.has(next) ? tree.end(next) : start);
      const lines = isForFile ? [0] : Array.from({ length: endLine - line + 1 }, (_, i) => line + i);
      for (const code of codes.split(/[ \t,]+/))
        for (const each of lines) this.silenced.add(`${tree.file} ${each} ${code}`);
    }
  }
}
