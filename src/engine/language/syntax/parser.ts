/**
 * Parses a file into its tree, one definition or directive at a time. The caller acts on each directive before it asks
 * for the next item, because directives decide which lines count and which names open an expression.
 */
import type { Reporter } from '../reporter.ts';
import { quote } from '../wording.ts';
import { isWorldFile } from '../file-kinds.ts';
import { Lexer, Token } from './lexer.ts';
import { TermParser, type Vocabulary } from './term-parser.ts';
import { isExpression, NodeFlag, NodeKind, type SyntaxNode, type SyntaxTree } from './tree.ts';

const CONDITIONALS: ReadonlySet<string> = new Set(['ifdef', 'ifundef', 'else', 'endif']);

/** How often over a text may be read in attempts that fail. After that, items are parsed by recovery at once. */
const REREADINGS = 8;

export class Parser {
  private readonly lexer: Lexer;
  private readonly isWorld: boolean;
  private rereadingLeft: number;
  /** The offset of the next U+FFFD that has not been looked at, or −1. */
  private undecodedAt: number;

  constructor(
    private readonly tree: SyntaxTree,
    private readonly vocabulary: Vocabulary,
    private readonly reporter: Reporter,
  ) {
    this.lexer = new Lexer(tree.text, tree.words);
    this.isWorld = isWorldFile(tree.file);
    this.rereadingLeft = REREADINGS * tree.text.length;
    this.undecodedAt = tree.text.indexOf('\uFFFD');
  }

  /** The next definition, section of a world or directive, or `undefined` at the end of the file. */
  next(): SyntaxNode | undefined {
    const { lexer, tree } = this;
    if (lexer.token === Token.End) return undefined;
    const node = tree.size;
    const mark = lexer.mark();
    let terms = this.item(this.rereadingLeft < 0);
    if (terms.gaveUpAt !== undefined) {
      this.rereadingLeft -= terms.gaveUpAt - mark.start;
      tree.size = node;
      lexer.rewind(mark);
      terms = this.item(true);
    }
    const { fault, viewList } = terms;
    tree.finish(node, lexer.previousEnd, fault ? NodeFlag.Faulty : NodeFlag.None);
    if (fault) this.reporter.error(fault.code, fault.message, { tree, start: fault.start, end: fault.end });
    else this.warnOfSlips(node, viewList);
    return node;
  }

  /** Passes over lines up to the next conditional directive, whatever they hold. */
  skipInactive(): void {
    const { lexer } = this;
    const { start, end, word } = lexer;
    while (lexer.token !== Token.End && !(lexer.token === Token.Directive && CONDITIONALS.has(lexer.word.text))) {
      lexer.next();
    }
    if (lexer.start === start) return;
    this.tree.finish(this.tree.add(NodeKind.Inactive, start, end, word), lexer.previousEnd, NodeFlag.None);
  }

  private item(recovering: boolean): TermParser {
    const terms = new TermParser(this.lexer, this.tree, this.vocabulary, recovering, this.isWorld);
    if (this.lexer.token === Token.Directive) this.directive(terms);
    else if (this.isWorld) this.statement(terms, 1);
    else this.definition(terms);
    if (terms.fault) while (!terms.atNextItem()) terms.term(1);
    return terms;
  }

  private directive(terms: TermParser): void {
    const { lexer } = this;
    const { indent, word } = lexer;
    terms.open(NodeKind.Directive);
    if (word.text === 'load') {
      lexer.nextAsFilePath();
      if (lexer.token === Token.FilePath) terms.leaf(NodeKind.FilePath);
      return;
    }
    terms.inDeclaration = word.text === 'class' || word.text === 'op' || word.text === 'dfn';
    lexer.next();
    for (let count = 0; lexer.token !== Token.End; count++) {
      const isBodyBelow = word.text === 'def' && count === 1 && lexer.indent > indent;
      if (lexer.startsLine && !isBodyBelow) return;
      terms.term(1);
    }
  }

  /** A line goes on for as long as a bracket is open. */
  private statement(terms: TermParser, depth: number): void {
    const { lexer } = this;
    const { indent } = lexer;
    const node = terms.open(NodeKind.Statement);
    const hasMore = (): boolean => lexer.token !== Token.End;
    do terms.term(depth);
    while (hasMore() && !lexer.startsLine);
    while (hasMore() && lexer.indent > indent) this.statement(terms, depth + 1);
    this.tree.finish(node, lexer.previousEnd, NodeFlag.None);
  }

  private definition(terms: TermParser): void {
    const { lexer, tree } = this;
    terms.open(NodeKind.Definition);
    if ((lexer.token === Token.Label || lexer.token === Token.Variable) && !this.definitionLabel(terms)) return;
    const object = tree.size;
    terms.term(1);
    if (this.atViewList()) {
      terms.viewList = tree.size;
      terms.term(1);
      if (this.mayStartItem()) return;
    }
    if (terms.atNextItem()) return;

    // A bracket too many somewhere in the leftovers explains them best, and `term` reports that first.
    const { start, end } = lexer;
    while (!terms.atNextItem()) terms.term(1);
    if (isExpression(tree.kind(object))) {
      const expected = terms.viewList < 0 ? 'a view list, or |[] for none' : 'the next definition';
      terms.fail(
        'unexpected-text',
        `Expected ${expected}, but found ${quote(tree.text.slice(start, end))}.`,
        start,
        end,
      );
    } else {
      const message = `Expected an object in parentheses, as in name:(ent 1) |[], but found ${quote(tree.source(object))}.`;
      terms.fail('not-an-object', message, tree.start(object), tree.end(object));
    }
  }

  /** Returns whether an object follows. */
  private definitionLabel(terms: TermParser): boolean {
    const { lexer } = this;
    const { start, end, token, word } = lexer;
    terms.leaf(NodeKind.DefinitionLabel);
    const hasObject = lexer.token !== Token.End && lexer.token !== Token.Directive && lexer.token !== Token.Label;
    if (!hasObject) terms.fail('not-an-object', `No object follows the label ${quote(word.text)}.`, start, end);
    else if (token === Token.Variable && !lexer.startsLine) {
      terms.fail('detached-label', 'A label must touch its bracket. Remove the space after the colon.', start, end);
    }
    return hasObject;
  }

  private atViewList(): boolean {
    const { lexer } = this;
    if (lexer.token === Token.OpenSquare || lexer.token === Token.EmptySet || lexer.token === Token.Word) return true;
    if (lexer.token !== Token.OpenParen) return false;
    if (!lexer.startsLine) return true;
    const mark = lexer.mark();
    lexer.next();
    const isMacro = this.vocabulary.isSetMacro(lexer.word);
    lexer.rewind(mark);
    return isMacro;
  }

  private mayStartItem(): boolean {
    const { token, startsLine, word } = this.lexer;
    if (token === Token.Word) return startsLine && word.literal === undefined;
    return token === Token.Label || token === Token.OpenParen || token === Token.Variable || token === Token.Directive;
  }

  private warnOfSlips(item: SyntaxNode, viewList: SyntaxNode): void {
    const { tree, reporter } = this;
    if (viewList >= 0 && tree.kind(viewList) === NodeKind.Set && !tree.has(viewList, NodeFlag.Closed)) {
      reporter.warning('unclosed-view-list', 'This view list lacks its last "]".', tree.site(viewList));
    }
    if (this.undecodedAt < 0 || this.undecodedAt >= tree.end(item)) return;
    this.undecodedAt = tree.text.indexOf('\uFFFD', tree.end(item));
    for (let node = item + 1; node < tree.size; node++) {
      if (!tree.word(node).text.includes('\uFFFD')) continue;
      const message = 'This holds bytes that are not UTF-8, so letters were lost. The file may be in Windows-1252.';
      return reporter.warning('not-utf8', message, tree.site(node));
    }
  }
}
