/** Finds a place of an earlier text in the text as it has been edited since. */
import { diffArrays } from 'diff';
import type { Location } from '../../engine/language/diagnostic.ts';

interface Word {
  readonly text: string;
  readonly line: number;
  readonly column: number;
}

/** A diff takes time by the square of this, and a text that differs by more is another text. */
const MOST_EDITS = 1000;

export class Edits {
  private readonly before: readonly string[];
  private readonly after: readonly string[];
  private aligned: ReturnType<typeof align> | undefined;

  constructor(before: string, after: string) {
    [this.before, this.after] = [linesOf(before), linesOf(after)];
  }

  get isEmpty(): boolean {
    return this.before.length === this.after.length && this.before.every((line, i) => line === this.after[i]);
  }

  /** What was replaced or deleted leads to what stands there now. */
  moved(place: Location): Location {
    if (this.isEmpty) return place;
    const shift = this.shiftOf(place.line);
    if (shift !== undefined && (place.endLine === place.line || shift === this.shiftOf(place.endLine))) {
      return { ...place, line: place.line + shift, endLine: place.endLine + shift };
    }
    const { olds, heirs } = (this.aligned ??= align(this.before, this.after));
    const first = heirs[olds.findIndex((word) => order(word, place.line, place.column) >= 0)];
    const last = heirs[olds.findLastIndex((word) => order(word, place.endLine, place.endColumn) < 0)];
    const line = shift === undefined ? (first?.line ?? Math.min(place.line, this.after.length)) : place.line + shift;
    const column = shift === undefined ? (first?.column ?? 1) : place.column;
    const isWhole = first?.line === line && last !== undefined && order(last, line, column) >= 0;
    const [endLine, endColumn] = isWhole ? [last.line, last.column + last.text.length] : [line, column];
    return { ...place, line, column, endLine, endColumn };
  }

  /** A line that each text has just once is the same line, however far it was moved. */
  private shiftOf(line: number): number | undefined {
    const text = this.before[line - 1] ?? '';
    const isOnce = (lines: readonly string[]): boolean =>
      lines.includes(text) && lines.indexOf(text) === lines.lastIndexOf(text);
    return isOnce(this.before) && isOnce(this.after) ? this.after.indexOf(text) + 1 - line : undefined;
  }
}

function linesOf(text: string): string[] {
  return text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
}

function order(word: Word, line: number, column: number): number {
  return word.line - line || word.column - column;
}

/** For each old word, the new one in its place. White space counts for nothing, so formatting moves no place astray. */
function align(before: readonly string[], after: readonly string[]): { olds: Word[]; heirs: (Word | undefined)[] } {
  const [olds, news] = [wordsIn(before), wordsIn(after)];
  const textsOf = (words: readonly Word[]): string[] => words.map(({ text }) => text);
  const heirs: (Word | undefined)[] = [];
  let next = 0;
  for (const { added, removed, count } of diffArrays(textsOf(olds), textsOf(news), { maxEditLength: MOST_EDITS }) ??
    []) {
    for (let i = 0; i < count && !added; i++) heirs.push(removed ? (news[next] ?? news.at(-1)) : news[next + i]);
    if (!removed) next += count;
  }
  return { olds, heirs };
}

function wordsIn(lines: readonly string[]): Word[] {
  return lines.flatMap((line, i) =>
    Array.from(line.matchAll(/[()[\]:;]|[^\s()[\]:;]+/g), ({ 0: text, index }) => ({
      text,
      line: i + 1,
      column: index + 1,
    })),
  );
}
