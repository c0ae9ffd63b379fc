/**
 * The lines of the result, and the comments on and between them.
 *
 * OpenAERA counts the indentation of every line that is not empty, comments included. So a line holds no trailing
 * space, and a comment stands at the level of the code above it or of the code below it, never deeper than both.
 */
import { LINE_END, type Comment } from './gap.ts';

const INDENT = '   ';
const MOST_BLANK_LINES = 2;

export class Page {
  /** Of the current line. */
  level = 0;
  private readonly lines: string[] = [];
  private line = '';

  get width(): number {
    return this.line.length;
  }

  write(text: string): void {
    this.line += text;
  }

  replaceEnd(ending: string, replacement: string): void {
    this.line = this.line.slice(0, -ending.length) + replacement;
  }

  /** Ends the current line. `nextLevel` is that of the next code. */
  endLine(comment: Comment | undefined, nextLevel: number): void {
    if (comment === undefined) {
      if (this.line !== '') this.lines.push(this.line);
    } else {
      this.addComment(comment, this.line + ' '.repeat(comment.space), Math.max(this.level, nextLevel));
    }
    this.line = '';
  }

  /** Goes above the current line, if one has been started. */
  commentLine(comment: Comment, level: number): void {
    this.blankLines(comment.blankLinesAbove);
    this.addComment(comment, INDENT.repeat(level), level);
  }

  blankLines(count: number): void {
    if (this.lines.length === 0) return;
    for (let left = Math.min(count, MOST_BLANK_LINES); left > 0; left--) this.lines.push('');
  }

  startLine(level: number): void {
    this.level = level;
    this.line = INDENT.repeat(level);
  }

  text(lineEnd: string): string {
    const lines = this.lines.slice(0, this.lines.findLastIndex((line) => line !== '') + 1);
    return lines.map((line) => line + lineEnd).join('');
  }

  private addComment({ text }: Comment, prefix: string, level: number): void {
    const lines = text.split(LINE_END).map((line) => line.trim());
    lines.forEach((line, index) => {
      // With CRLF, OpenAERA continues no comment, so each line gets a semicolon of its own.
      const marked = line === '' || line.startsWith(';') ? line : `; ${line}`;
      // With LF, it continues every comment that ends in two dots, `etc...` too.
      const closed = index === lines.length - 1 && marked.endsWith('..') ? `${marked} ;` : marked;
      this.lines.push(closed === '' ? '' : (index === 0 ? prefix : INDENT.repeat(level)) + closed);
    });
  }
}
