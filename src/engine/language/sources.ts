/** The files of one compilation. Each has a range of sites, so that one small integer names any node of any file. */
import type { Site } from '../terms/value.ts';
import type { Location } from './diagnostic.ts';
import { countUpTo } from '../terms/ascending.ts';
import { SyntaxTree } from './syntax/tree.ts';
import { Words } from './syntax/words.ts';

/** A character starts at most a definition, a bare expression and a word. */
const MOST_NODES_PER_CHARACTER = 3;

export interface Span {
  readonly tree: SyntaxTree;
  readonly start: number;
  readonly end: number;
}

const NOWHERE: Location = { file: '', line: 1, column: 1, endLine: 1, endColumn: 1 };

export class Sources {
  /** In the order in which they were first named. */
  trees: SyntaxTree[] = [];
  /** Characters in all files. */
  size = 0;
  private firstSites: Site[] = [];

  constructor(readonly words: Words = new Words()) {}

  /** One that can take more files, while this stays as it is. */
  copy(): Sources {
    const copy = new Sources(this.words);
    [copy.trees, copy.firstSites, copy.size] = [[...this.trees], [...this.firstSites], this.size];
    return copy;
  }

  /** Returns the file's tree, still empty. */
  add(file: string, text: string): SyntaxTree {
    const firstSite = 1 + this.trees.length + this.size * MOST_NODES_PER_CHARACTER;
    const tree = new SyntaxTree(file, text, this.words, firstSite);
    this.trees.push(tree);
    this.firstSites.push(firstSite);
    this.size += text.length;
    return tree;
  }

  locate(place: Site | Span): Location {
    if (typeof place !== 'number') return place.tree.locate(place.start, place.end);
    const tree = this.trees[countUpTo(this.firstSites, place) - 1];
    if (tree === undefined) return NOWHERE;
    const node = place - tree.firstSite;
    return tree.locateNode(node);
  }
}

/** Where to report what concerns a file as a whole. */
export function startOfFile(file: string): Location {
  return { ...NOWHERE, file };
}
