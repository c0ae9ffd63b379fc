/** A cursor over the terms of one statement. Keywords are read as written, so no macro can take their place. */
import type { Site, Value } from '../../terms/value.ts';
import type { Context } from '../check/context.ts';
import type { Form } from '../preprocess/form.ts';
import { NodeKind, type SyntaxNode, type SyntaxTree } from '../syntax/tree.ts';
import type { Word } from '../syntax/words.ts';
import { quote } from '../wording.ts';

/** Abandons a line that has the wrong shape, once that has been reported. */
export class Malformed extends Error {}

const INFIX = /^(?:[-+*/=<>]|[<>=!]=|<>|[-+]=)$/;

export class Line {
  /** The lines that are indented under it. */
  readonly below: Line[];
  /** Of its first term. */
  readonly site: Site;
  /** How it ought to be written, once its keyword is known. */
  usage = '';
  private readonly terms: SyntaxNode[];
  private at = 0;

  constructor(
    private readonly context: Context,
    private readonly tree: SyntaxTree,
    node: SyntaxNode,
  ) {
    const children = tree.children(node);
    const isLine = (child: SyntaxNode): boolean => tree.kind(child) === NodeKind.Statement;
    this.terms = children.filter((child) => !isLine(child));
    this.below = children.filter(isLine).map((child) => new Line(context, tree, child));
    this.site = tree.site(node + 1);
  }

  get isDone(): boolean {
    return this.at >= this.terms.length;
  }

  /** The next term if it is a word, and otherwise nothing. */
  get word(): string {
    const node = this.terms[this.at];
    return node !== undefined && this.tree.kind(node) === NodeKind.Word ? this.tree.word(node).text : '';
  }

  /** Of the next term, or else of the last. */
  get here(): Site {
    return this.tree.site(this.terms[this.at] ?? this.terms.at(-1)!);
  }

  takes(keyword: string): boolean {
    if (this.word !== keyword) return false;
    this.at++;
    return true;
  }

  form(expected: string): Form {
    if (this.isDone) this.expected(expected);
    const term = this.terms[this.at++]!;
    this.refuseMod(term);
    this.refuseInfix(term);
    return this.context.macros.expand(this.tree, term);
  }

  /** It is one of the library's macros, whose own complaint would not help someone who wants a remainder. */
  private refuseMod(term: SyntaxNode): void {
    const { tree } = this;
    for (let node = term; node < tree.after(term); node++) {
      if (tree.kind(node) !== NodeKind.Expression || tree.after(node) === node + 1) continue;
      if (tree.word(node + 1).text !== 'mod') continue;
      this.fail('not-in-a-world', '"mod" belongs to the agent. For a remainder, write (rem X N).', tree.site(node + 1));
    }
  }

  /** Operators are macros too, so the complaint would be about a name that the author never wrote. */
  private refuseInfix(term: SyntaxNode): void {
    const { tree } = this;
    for (let node = term; node < tree.after(term); node++) {
      if (tree.kind(node) !== NodeKind.Word || !INFIX.test(tree.word(node).text)) continue;
      if (node > term && tree.kind(node - 1) === NodeKind.Expression) continue;
      const rule = 'An operator comes first, in brackets, as in (+ A B) or (= A B).';
      this.fail('misplaced-operator', `${rule} Write: ${this.usage}`, tree.site(node));
    }
  }

  /** The next term, made a value by `read`. One that is worked out can be checked only in the run. */
  time(expected: string, read: (form: Form) => Value): Value {
    const site = this.here;
    const time = read(this.form(expected));
    if (typeof time !== 'number') return time;
    const unit = /^(?:us|ms|s)$/.test(this.word) ? this.word : 'ms';
    return this.fail('bad-statement', `A time needs its unit, with no space, as in ${time}${unit}.`, site);
  }

  /** `Name:`, whether or not it touches the term after it. */
  variable(): { word: Word; site: Site } {
    const node = this.terms[this.at];
    const kind = node === undefined ? undefined : this.tree.kind(node);
    if (kind !== NodeKind.Variable && kind !== NodeKind.Label) this.expected('a name and a colon');
    if (kind === NodeKind.Label) this.terms[this.at] = node! + 1;
    else this.at++;
    return { word: this.tree.word(node!), site: this.tree.site(node!) };
  }

  end(): void {
    if (!this.isDone) this.expected('the end of the line');
  }

  expected(what: string): never {
    const found = this.isDone ? 'the line ends' : `found ${quote(this.tree.source(this.terms[this.at]!))}`;
    return this.fail('bad-statement', `Expected ${what}, but ${found}. Write: ${this.usage}`);
  }

  fail(code: string, message: string, site: Site = this.here): never {
    this.context.reporter.error(code, message, site);
    throw new Malformed();
  }
}
