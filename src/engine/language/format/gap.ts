/** A cursor over what lies between the tokens of a text: line breaks, blank lines and comments. */
import { commentEnd, TAB_WIDTH } from '../syntax/lexer.ts';

export const LINE_END = /\r\n?|\n/;

const SPACE = /\s*/y;
const REST_OF_LINE = /[^\r\n]*/y;

export interface Comment {
  /** Of several lines, if one ends in a space and two dots. */
  readonly text: string;
  /** Whether it is the first since the last token, and on that token's line. */
  readonly isTrailing: boolean;
  /** The width of the white space before it on its line. */
  readonly space: number;
  readonly blankLinesAbove: number;
}

export class Gap {
  comments: Comment[] = [];
  /** Whether there is nothing at all before the next token. */
  isEmpty = true;
  /** Whether the next token is on another line than the last. */
  hasBreak = true;
  /** Right above the next token. */
  blankLines = 0;
  /** Of the line that holds the next token. */
  indent = 0;
  private previousIndent = 0;
  private at = 0;

  constructor(private readonly text: string) {
    this.indent = this.readSpace();
    this.readComments(this.indent);
  }

  /** Whether the next token starts a line that is deeper than the last token's. */
  get isDeeper(): boolean {
    return this.hasBreak && this.indent > this.previousIndent;
  }

  /** Starts a new gap after a token. */
  startAt(tokenEnd: number): void {
    if (this.comments.length > 0) this.comments = [];
    this.hasBreak = false;
    this.blankLines = 0;
    this.extendPast(tokenEnd);
    this.isEmpty = this.at === tokenEnd;
  }

  /** Goes on beyond a token that is left out. */
  extendPast(tokenEnd: number): void {
    this.previousIndent = this.indent;
    this.at = tokenEnd;
    this.readComments(this.readSpace());
  }

  /** The length of the next token's line from that token on. */
  restOfLine(): number {
    REST_OF_LINE.lastIndex = this.at;
    return REST_OF_LINE.exec(this.text)![0].length;
  }

  private readComments(firstSpace: number): void {
    for (let space = firstSpace; this.text[this.at] === ';'; space = this.readSpace()) {
      const end = commentEnd(this.text, this.at);
      const text = this.text.slice(this.at, end);
      this.comments.push({ text, isTrailing: !this.hasBreak, space, blankLinesAbove: this.blankLines });
      this.blankLines = 0;
      this.at = end;
    }
  }

  /** Returns the width of the white space on the last line that it reaches. */
  private readSpace(): number {
    const start = this.at;
    SPACE.lastIndex = start;
    SPACE.test(this.text);
    this.at = SPACE.lastIndex;
    let width = 0;
    let breaks = 0;
    for (let at = start; at < this.at; at++) {
      const character = this.text[at];
      if (character === ' ') width++;
      else if (character === '\t') width += TAB_WIDTH;
      else if (character === '\n' || (character === '\r' && this.text[at + 1] !== '\n')) {
        breaks++;
        width = 0;
      }
    }
    if (breaks === 0) return width;
    this.hasBreak = true;
    this.blankLines = Math.max(this.blankLines, breaks - 1);
    return (this.indent = width);
  }
}
