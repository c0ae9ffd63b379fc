/**
 * Parses the terms of one definition or directive: atoms, labels, brackets, and what indentation opens.
 *
 * Any layout is legal while brackets balance, so the first attempt trusts brackets alone, and gives up if they do not.
 * The second, with `recovering` set, lets indentation end a bracket too. That finds the bracket the author forgot, and
 * keeps the damage within one definition. Only an item's first fault is kept, as the others tend to follow from it.
 */
import { SOURCE_LIMITS } from '../../settings/source-limits.ts';
import { limitText, quote } from '../wording.ts';
import { isCloser, Token, type Lexer } from './lexer.ts';
import { NodeFlag, NodeKind, type SyntaxNode, type SyntaxTree } from './tree.ts';
import { NO_WORD, type Word } from './words.ts';

/** Layout depends on what the directives so far have made of a name. */
export interface Vocabulary {
  /** A class, an operator, an alias of one, or a macro with parameters. */
  isHead(word: Word): boolean;
  /** A macro whose result is a set, and so may be a view list. */
  isSetMacro(word: Word): boolean;
}

export interface Fault {
  readonly code: string;
  readonly message: string;
  readonly start: number;
  readonly end: number;
}

const CLOSING: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

export class TermParser {
  fault: Fault | undefined;
  /** Where the first attempt gave up, if it did. */
  gaveUpAt: number | undefined;
  /** In a `!class`, `!op` or `!dfn`, braces are legal and indentation opens nothing. */
  inDeclaration = false;
  /** The node that is the definition's view list, which may lack its last bracket at the end of the file. */
  viewList: SyntaxNode = -1;
  /** The offset of a head that opens no bare expression, since it comes first in a block set or parentheses. */
  private plainHeadAt = -1;
  private readonly itemIndent: number;
  private readonly lastNode: SyntaxNode;

  constructor(
    private readonly lexer: Lexer,
    private readonly tree: SyntaxTree,
    private readonly vocabulary: Vocabulary,
    private readonly recovering: boolean,
    /** In a world file, indentation nests statements and opens no term. */
    private readonly inWorld: boolean,
  ) {
    this.itemIndent = lexer.indent;
    this.lastNode = tree.size + SOURCE_LIMITS.definitionSize;
  }

  /** Takes at least one token. */
  term(depth: number): void {
    const { lexer } = this;
    if (depth > SOURCE_LIMITS.nesting || this.tree.size > this.lastNode) return this.refuse(depth);
    switch (lexer.token) {
      case Token.Word:
        return lexer.startsLine && this.opensBareExpression() ? this.bareExpression(depth) : this.leaf(NodeKind.Word);
      case Token.OpenParen:
        return this.bracketed(NodeKind.Expression, Token.CloseParen, depth);
      case Token.OpenSquare:
        return this.opensBlock() ? this.blockSet(depth) : this.bracketed(NodeKind.Set, Token.CloseSquare, depth);
      case Token.Variable:
        return this.leaf(NodeKind.Variable);
      case Token.Wildcard:
        return this.leaf(NodeKind.Wildcard);
      case Token.Rest:
        return this.leaf(NodeKind.Rest);
      case Token.EmptySet:
        return this.leaf(NodeKind.EmptySet);
      case Token.Label:
        return this.label(depth);
      case Token.OpenBrace:
        if (!this.inDeclaration) this.failHere('unexpected-text', 'Braces belong in a !class. A set is written [a b].');
        return this.bracketed(NodeKind.Members, Token.CloseBrace, depth);
      default:
        return this.unexpected();
    }
  }

  leaf(kind: NodeKind): void {
    this.open(kind);
    this.lexer.next();
  }

  /** Starts a node at the current token, without taking the token. */
  open(kind: NodeKind): SyntaxNode {
    return this.tree.add(kind, this.lexer.start, this.lexer.end, this.lexer.word);
  }

  /** Whether the current token is a safe place to start afresh after a fault. */
  atNextItem(): boolean {
    const { token, startsLine, indent } = this.lexer;
    if (token === Token.End) return true;
    if (!startsLine) return false;
    return token === Token.Directive || (indent <= this.itemIndent && this.startsItem(token));
  }

  fail(code: string, message: string, start: number, end: number): void {
    this.fault ??= { code, message, start, end };
  }

  failHere(code: string, message: string): void {
    this.fail(code, message, this.lexer.start, this.lexer.end);
  }

  private label(depth: number): void {
    const node = this.open(NodeKind.Label);
    this.lexer.next();
    this.term(depth + 1);
    this.tree.finish(node, this.lexer.previousEnd, NodeFlag.None);
  }

  private bracketed(kind: NodeKind, closer: Token, depth: number): void {
    const { lexer } = this;
    const { indent } = lexer;
    const node = this.open(kind);
    lexer.next();
    if (kind === NodeKind.Expression) this.plainHeadAt = lexer.start;
    while (!isCloser(lexer.token)) {
      if (lexer.token === Token.End || (this.recovering && this.leavesBracket(indent))) return this.unclosed(node);
      this.term(depth + 1);
    }
    if (lexer.token !== closer) this.mismatched(node);
    lexer.next();
    this.tree.finish(node, lexer.previousEnd, NodeFlag.Closed);
  }

  private opensBlock(): boolean {
    const { lexer } = this;
    if (this.inDeclaration || this.inWorld || !lexer.atEmptyBrackets()) return false;
    const mark = lexer.mark();
    lexer.next();
    lexer.next();
    const opens = lexer.startsLine && lexer.indent > mark.indent && lexer.token !== Token.Directive;
    const hasContent = lexer.token !== Token.End && !isCloser(lexer.token);
    lexer.rewind(mark);
    return opens && hasContent;
  }

  private blockSet(depth: number): void {
    const node = this.open(NodeKind.BlockSet);
    this.lexer.next();
    this.lexer.next();
    this.plainHeadAt = this.lexer.start;
    this.indented(node, depth);
  }

  private opensBareExpression(): boolean {
    const { indent, previousIndent, start, word } = this.lexer;
    if (this.inWorld) return false;
    return indent > previousIndent && start !== this.plainHeadAt && !this.inDeclaration && this.vocabulary.isHead(word);
  }

  private bareExpression(depth: number): void {
    this.plainHeadAt = this.lexer.start;
    this.indented(this.open(NodeKind.BareExpression), depth);
  }

  /** Fills a node from its first line, which is the current one, until a line is no deeper than the one above that. */
  private indented(node: SyntaxNode, depth: number): void {
    const { lexer } = this;
    const outerIndent = lexer.previousIndent;
    do this.term(depth + 1);
    while (lexer.token !== Token.End && !isCloser(lexer.token) && !(lexer.startsLine && lexer.indent <= outerIndent));
    this.tree.finish(node, lexer.previousEnd, NodeFlag.None);
  }

  /** Whether, by the usual layout, the current line lies outside a bracket opened on a line with this indent. */
  private leavesBracket(openerIndent: number): boolean {
    const { token, startsLine, indent } = this.lexer;
    if (!startsLine) return false;
    return token === Token.Directive || indent < openerIndent || (indent === openerIndent && this.startsItem(token));
  }

  private unclosed(node: SyntaxNode): void {
    const { tree, lexer } = this;
    tree.finish(node, lexer.previousEnd, NodeFlag.None);
    if (node === this.viewList && lexer.token === Token.End && this.holdsOnlyViews(node)) return;
    const start = tree.start(node);
    const opener = tree.text.charAt(start);
    this.fail(
      'unclosed-bracket',
      `This "${opener}" is never closed: a "${CLOSING[opener]}" is missing.`,
      start,
      start + 1,
    );
    this.giveUp();
  }

  private holdsOnlyViews(node: SyntaxNode): boolean {
    const children = this.tree.children(node);
    const isSet = (each: SyntaxNode): boolean => this.tree.kind(each) === NodeKind.Set;
    return isSet(node) && children.length > 0 && children.every(isSet);
  }

  private mismatched(node: SyntaxNode): void {
    const start = this.tree.start(node);
    const opener = this.tree.text.charAt(start);
    const { line, column } = this.tree.locate(start, start);
    const expected = `Expected "${CLOSING[opener]}" to close the "${opener}" at line ${line}, column ${column}`;
    this.failHere('mismatched-bracket', `${expected}, but found ${this.quoteToken()}.`);
    this.giveUp();
  }

  private unexpected(): void {
    const { token, start } = this.lexer;
    if (token === Token.UnclosedString) {
      this.failHere('unclosed-string', 'This string has no closing quote on its line.');
      this.giveUp();
    } else if (token === Token.Directive) {
      this.failHere('misplaced-directive', 'A "!" starts a directive, which can only stand between definitions.');
    } else if (token === Token.ControlCharacters) {
      const character = quote(this.tree.text.charAt(start));
      this.failHere(
        'control-character',
        `The control character ${character} cannot stand in code. Is this file UTF-8 text?`,
      );
    } else {
      this.failHere('unmatched-bracket', `This ${this.quoteToken()} has no opening bracket to match.`);
    }
    this.leaf(NodeKind.Unexpected);
  }

  /** Past a limit, the rest of the item becomes one node. */
  private refuse(depth: number): void {
    const { lexer } = this;
    if (depth > SOURCE_LIMITS.nesting) this.failHere('nesting-limit', `This is nested beyond ${limitText('nesting')}.`);
    else this.failHere('size-limit', `This definition grows beyond ${limitText('definitionSize')}.`);
    const node = this.tree.add(NodeKind.Unexpected, lexer.start, lexer.end, NO_WORD);
    this.giveUp();
    do lexer.next();
    while (!this.atNextItem());
    this.tree.finish(node, lexer.previousEnd, NodeFlag.None);
  }

  /** Every loop stops at the end of the text, so going there unwinds the first attempt. */
  private giveUp(): void {
    if (this.recovering) return;
    this.gaveUpAt ??= this.lexer.start;
    this.lexer.skipToEnd();
  }

  private quoteToken(): string {
    return quote(this.tree.text.slice(this.lexer.start, this.lexer.end));
  }

  private startsItem(token: Token): boolean {
    return this.inWorld ? token === Token.Word : token === Token.Label || token === Token.OpenParen;
  }
}
