/** The order in which the text of a Masterplan takes effect, through its `!load`s. A label can be used only later. */
import { BUNDLED_CLASSES } from '../../language/library.ts';
import { NodeFlag, type SyntaxTree } from '../../language/syntax/tree.ts';
import { countUpTo } from '../../terms/ascending.ts';
import type { Analysis } from '../editor/analysis.ts';
import { loadedTree } from '../editor/navigation.ts';
import { isDirective, topLevel, type Written } from '../editor/syntax.ts';

export class Order {
  /** For each file, the rank at its start, and then after each of its top-level nodes and all that this loads. */
  private readonly ranks = new Map<SyntaxTree, number[]>();
  private count = 0;

  constructor(private readonly analysis: Analysis) {
    const { classes = BUNDLED_CLASSES, seed, load = [] } = analysis.request;
    for (const file of [classes, seed, ...load]) this.read(analysis.tree(file));
    for (const tree of analysis.compilation.trees) this.read(tree);
  }

  of({ tree, node }: Written): number {
    return this.ranksIn(tree)[countUpTo(topLevel(tree), node)]!;
  }

  /** Indexed by how many of the file's top-level nodes have been read. */
  ranksIn(tree: SyntaxTree): readonly number[] {
    return this.ranks.get(tree)!;
  }

  private read(tree: SyntaxTree | undefined): void {
    if (tree === undefined || this.ranks.has(tree)) return;
    const ranks = [this.count];
    this.ranks.set(tree, ranks);
    for (const node of topLevel(tree)) {
      if (isDirective({ tree, node }, 'load') && !tree.has(node, NodeFlag.Faulty) && tree.after(node) > node + 1)
        this.read(loadedTree(this.analysis, { tree, node: node + 1 }));
      ranks.push(++this.count);
    }
  }
}
