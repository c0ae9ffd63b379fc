/** Copies tokens to a page, and settles what stands between two of them: nothing, a space, or comments and a break. */
import { Gap, type Comment } from './gap.ts';
import { Page } from './page.ts';

/** A wrapped line is joined to the one above only if they fit in this many columns. */
const LINE_WIDTH = 120;

/** What a token asks of the rest of its line, should it be the last there. */
export enum Ending {
  Any,
  /** OpenAERA misreads it if a space follows, so a comment touches it. */
  Tight,
  /** OpenAERA misreads it unless a space follows. */
  Loose,
}

export class Typesetter {
  readonly gap: Gap;
  ending: Ending = Ending.Any;
  /** Whether the last token is an empty `[]`, which OpenAERA drops at the end of a line. */
  endsInEmptySet = false;
  /** Whether a block has just ended, which only a new line can say. */
  mustBreak = false;
  private readonly page = new Page();

  constructor(private readonly source: string) {
    this.gap = new Gap(source);
  }

  copy(start: number, end: number): void {
    this.insert(this.source.slice(start, end));
    this.gap.startAt(end);
  }

  /** Writes what the source lacks. The gap stays ahead. */
  insert(text: string): void {
    this.page.write(text);
    this.ending = Ending.Any;
    this.endsInEmptySet = false;
  }

  insertCloser(closer: string, level: number): void {
    if (this.mustBreak) {
      this.endLine(level);
      this.page.startLine(level);
    }
    this.insert(closer);
  }

  /** Goes on in the same line. Comments that were in the way move above it. */
  join(glue: string): void {
    for (const comment of this.gap.comments) this.page.commentLine({ ...comment, blankLinesAbove: 0 }, this.page.level);
    this.gap.comments = [];
    this.page.write(glue);
  }

  canJoin(): boolean {
    const { gap, page } = this;
    return gap.comments.length === 0 && gap.blankLines === 0 && page.width + gap.restOfLine() < LINE_WIDTH;
  }

  /** `nextIndent` is that of the next code in the source. A comment that is deeper belongs to the block above. */
  breakLine(level: number, nextIndent: number = this.gap.indent): void {
    const { gap, page } = this;
    let commentLevel = Math.max(level, page.level);
    this.endLine(level);
    for (const comment of gap.comments) {
      if (comment.space <= nextIndent) commentLevel = level;
      page.commentLine(comment, commentLevel);
    }
    gap.comments = [];
    page.blankLines(gap.blankLines);
    page.startLine(level);
  }

  finish(lineEnd: string): string {
    this.breakLine(0, 0);
    return this.page.text(lineEnd);
  }

  private endLine(nextLevel: number): void {
    const { comments } = this.gap;
    const trailing = comments[0]?.isTrailing ? comments.shift() : undefined;
    if (this.endsInEmptySet) this.page.replaceEnd('[]', '|[]');
    this.page.endLine(trailing && this.spaced(trailing), nextLevel);
    this.mustBreak = false;
  }

  private spaced(comment: Comment): Comment {
    if (this.ending === Ending.Any) return comment;
    return { ...comment, space: this.ending === Ending.Tight ? 0 : Math.max(1, comment.space) };
  }
}
