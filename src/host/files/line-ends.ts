import { diffArrays } from 'diff';

const LINE_END = /\r\n|\r|\n/g;
/** Matching lines in order costs the square of the number changed. Past this they are matched by their words. */
const MAX_CHANGED_LINES = 1000;

/** For each new line, the number of the old one that it was, if any. */
type Origins = (number | undefined)[];

/**
 * The editor holds one kind of line end per file. This gives each line of `text` the end that it had in `previous`,
 * edited or not, and a new line the end of the line above it.
 */
export function restoreLineEnds(text: string, previous: string): string {
  const ends = previous.match(LINE_END) ?? [];
  const [first] = ends;
  if (first === undefined) return text;
  const lines = text.split(LINE_END);
  if (ends.every((end) => end === first)) return lines.join(first);
  const old = previous.split(LINE_END);
  const origins = originsInOrder(old, lines) ?? originsByWords(old, lines);
  let end = first;
  const pieces = lines.flatMap((line, index) => [line, (end = ends[origins[index] ?? -1] ?? end)]);
  return pieces.slice(0, -1).join('');
}

function originsInOrder(old: string[], lines: string[]): Origins | undefined {
  const changes = diffArrays(old, lines, { maxEditLength: MAX_CHANGED_LINES });
  if (changes === undefined) return undefined;
  const origins: Origins = [];
  let next = 0;
  let replaced: number[] = [];
  for (const { added, removed, value } of changes) {
    const numbers = added ? value.map((_, index) => replaced[index]) : value.map(() => next++);
    if (!removed) for (const number of numbers) origins.push(number);
    replaced = removed ? value.map((_, index) => next - value.length + index) : [];
  }
  return origins;
}

/** After a change to most of a file, as by formatting or a rename. */
function originsByWords(old: readonly string[], lines: readonly string[]): Origins {
  if (old.length === lines.length) return [...old.keys()];
  const wordsOf = (line: string): string => line.replace(/\s+/g, '');
  const numbers = new Map<string, number[]>();
  for (let number = old.length - 1; number >= 0; number--) {
    const words = wordsOf(old[number]!);
    const alike = numbers.get(words) ?? [];
    numbers.set(words, alike);
    alike.push(number);
  }
  return lines.map((line) => numbers.get(wordsOf(line))?.pop());
}
