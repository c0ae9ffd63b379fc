/**
 * A cursor over the tokens of one text. It allocates nothing for a token, and judges nothing: bad text becomes a token
 * that the parser reports. Blank lines and comments are skipped, so they never count for indentation.
 */
import { extendHash, NO_WORD, type Word, type Words } from './words.ts';

export enum Token {
  End,
  /** A name, a path or a literal. */
  Word,
  /** `name:`, touching the term that it names. */
  Label,
  /** `name:`, touching nothing. */
  Variable,
  Wildcard,
  Rest,
  /** `|[]` */
  EmptySet,
  /** `!name` */
  Directive,
  /** The argument of `!load`. */
  FilePath,
  OpenParen,
  OpenSquare,
  OpenBrace,
  CloseParen,
  CloseSquare,
  CloseBrace,
  UnclosedString,
  ControlCharacters,
}

const TAB = 9;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const SPACE = 32;
const BANG = 33;
const QUOTE = 34;
const COLON = 58;
const SEMICOLON = 59;
const CLOSE_SQUARE = 93;
const BAR = 124;
export const TAB_WIDTH = 3;

/** For each ASCII character, the token that it starts. White space and `;` start none, and have `End`. */
const STARTS = ((): Uint8Array => {
  const starts = new Uint8Array(128).fill(Token.ControlCharacters).fill(Token.Word, SPACE, 127);
  const assign = (characters: string, token: Token): void => {
    for (const character of characters) starts[character.charCodeAt(0)] = token;
  };
  assign(' \t\n\v\f\r;', Token.End);
  assign('!', Token.Directive);
  assign('"', Token.UnclosedString);
  assign(':', Token.Wildcard);
  assign('(', Token.OpenParen);
  assign('[', Token.OpenSquare);
  assign('{', Token.OpenBrace);
  assign(')', Token.CloseParen);
  assign(']', Token.CloseSquare);
  assign('}', Token.CloseBrace);
  return starts;
})();

function tokenStartedBy(code: number): Token {
  if (code < 128) return STARTS[code]!;
  // The byte order mark counts as white space here, as it does for `\s`.
  return /\s/.test(String.fromCharCode(code)) ? Token.End : Token.Word;
}

export function isCloser(token: Token): boolean {
  return token >= Token.CloseParen && token <= Token.CloseBrace;
}

function isLineEnd(code: number): boolean {
  return code === LINE_FEED || code === CARRIAGE_RETURN;
}

/** Where the line that holds `at` ends, before its LF, CRLF or CR. */
function lineEnd(text: string, at: number): number {
  let end = at;
  while (end < text.length && !isLineEnd(text.charCodeAt(end))) end++;
  return end;
}

/** Where the comment that starts at `start` ends. A line that ends in a space and two dots takes the next one too. */
export function commentEnd(text: string, start: number): number {
  let end = lineEnd(text, start);
  while (end < text.length && text.startsWith(' ..', end - 3)) {
    end = lineEnd(text, end + (text.startsWith('\r\n', end) ? 2 : 1));
  }
  return end;
}

/** All that `Lexer.rewind` needs to read a token again. */
export type LexerMark = Readonly<Pick<Lexer, 'start' | 'previousEnd' | 'startsLine' | 'indent' | 'previousIndent'>>;

export class Lexer {
  token: Token = Token.End;
  start = 0;
  end = 0;
  /** Of a word, label, variable or directive, without the `:` or `!`. */
  word: Word = NO_WORD;
  previousEnd = 0;
  /** Whether the token is the first on its line. */
  startsLine = true;
  /** Of the token's line, and of the last line of code above it. */
  indent = 0;
  previousIndent = 0;

  constructor(
    private readonly text: string,
    private readonly words: Words,
  ) {
    this.next();
  }

  next(): void {
    const { text } = this;
    let at = (this.previousEnd = this.end);
    let startsLine = at === 0;
    let indent = 0;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === SPACE) indent++;
      else if (isLineEnd(code)) {
        startsLine = true;
        indent = 0;
      } else if (tokenStartedBy(code) !== Token.End) break;
      else if (code === TAB) indent += TAB_WIDTH;
      else if (code === SEMICOLON) at = commentEnd(text, at) - 1;
    }
    this.startsLine = startsLine;
    if (startsLine) {
      this.previousIndent = this.indent;
      this.indent = indent;
    }
    this.scan(at);
  }

  /** Like `next`, but takes what is left of the line, up to a comment, as one token. */
  nextAsFilePath(): void {
    this.next();
    if (this.startsLine || this.token === Token.End) return;
    const [path = ''] = this.text.slice(this.start, lineEnd(this.text, this.start)).split(';', 1);
    this.token = Token.FilePath;
    this.end = this.start + path.trimEnd().length;
  }

  /** At a `[`: whether `]` follows at once. */
  atEmptyBrackets(): boolean {
    return this.codeAt(this.end) === CLOSE_SQUARE;
  }

  skipToEnd(): void {
    this.scan(this.text.length);
  }

  mark(): LexerMark {
    const { start, previousEnd, startsLine, indent, previousIndent } = this;
    return { start, previousEnd, startsLine, indent, previousIndent };
  }

  rewind(mark: LexerMark): void {
    this.previousEnd = mark.previousEnd;
    this.startsLine = mark.startsLine;
    this.indent = mark.indent;
    this.previousIndent = mark.previousIndent;
    this.scan(mark.start);
  }

  private scan(start: number): void {
    const { text } = this;
    this.start = start;
    this.word = NO_WORD;
    if (start >= text.length) return this.found(Token.End, start);
    const code = text.charCodeAt(start);
    const token = tokenStartedBy(code);
    if (code === BAR && text.startsWith('|[]', start)) this.found(Token.EmptySet, start + 3);
    else if (token === Token.Word) this.scanWord(start);
    else if (code === COLON && this.codeAt(start + 1) === COLON) this.found(Token.Rest, start + 2);
    else if (code === QUOTE) this.scanString(start);
    else if (code === BANG) this.found(Token.Directive, this.internLetters(start + 1));
    else if (token === Token.ControlCharacters) this.found(token, this.endOfRun(start, token));
    else this.found(token, start + 1);
  }

  private scanWord(start: number): void {
    const end = this.internLetters(start);
    if (this.codeAt(end) !== COLON) return this.found(Token.Word, end);
    const following = this.codeAt(end + 1);
    if (isDigit(following) && /^-?\d+[mu]?s$/.test(this.word.text)) return this.scanTimestamp(start, end);
    const touched = tokenStartedBy(following);
    const isLabel = touched === Token.Word || touched === Token.OpenParen || touched === Token.OpenSquare;
    this.found(isLabel ? Token.Label : Token.Variable, end + 1);
  }

  /** Takes any number of parts, so that a malformed timestamp is one word that can be explained. */
  private scanTimestamp(start: number, firstColon: number): void {
    let end = firstColon;
    while (this.codeAt(end) === COLON && isDigit(this.codeAt(end + 1))) end = this.endOfRun(end + 1, Token.Word);
    this.foundWord(start, end);
  }

  private scanString(start: number): void {
    let end = start + 1;
    while (this.codeAt(end) !== QUOTE && !isLineEnd(this.codeAt(end))) end++;
    if (this.codeAt(end) === QUOTE) this.foundWord(start, end + 1);
    else this.found(Token.UnclosedString, lineEnd(this.text, start));
  }

  /** Makes the letters from `start` on the current word, and returns where they end. */
  private internLetters(start: number): number {
    const { text } = this;
    let hash = 0;
    let end = start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (tokenStartedBy(code) !== Token.Word) break;
      hash = extendHash(hash, code);
    }
    this.word = this.words.intern(text, start, end, hash);
    return end;
  }

  private endOfRun(start: number, token: Token): number {
    let end = start;
    while (tokenStartedBy(this.codeAt(end)) === token) end++;
    return end;
  }

  /** The text reads as if line ends followed it. */
  private codeAt(at: number): number {
    return at < this.text.length ? this.text.charCodeAt(at) : LINE_FEED;
  }

  private foundWord(start: number, end: number): void {
    this.word = this.words.of(this.text.slice(start, end));
    this.found(Token.Word, end);
  }

  private found(token: Token, end: number): void {
    this.token = token;
    this.end = end;
  }
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}
