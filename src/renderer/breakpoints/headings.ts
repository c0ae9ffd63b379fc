/** Finds the first lines of definitions in text that need not compile. */
import type { Place } from '../../engine/run/control/breakpoint.ts';
import { findPlace } from '../../engine/run/control/breakpoint.ts';

const CODE = /^(?:[^\s:;()]+:)?\((?:cst|mdl|\|?pgm|ipgm)(?![^\s[|])/;
const ANY_ITEM = /^(?:(?:[^\s:;()]+:)?\(|!)/;
const GAP = /^(?:;|\s*$)/;

/**
 * The first line of the state, model or program that a line is in. A comment or a gap stands for what follows it.
 * `known` has the first lines that the compiler found, which covers what is indented or comes from a macro.
 */
export function headingAt(lines: readonly string[], line: number, known: ReadonlySet<number>): number | undefined {
  const textAt = (at: number): string => lines[at - 1] ?? '';
  let at = line;
  while (at < lines.length && GAP.test(textAt(at))) at++;
  while (at > 1 && !known.has(at) && !ANY_ITEM.test(textAt(at))) at--;
  return known.has(at) || CODE.test(textAt(at)) ? at : undefined;
}

/** Where a definition is now, in the lines of its file. */
export function relocate(place: Place, lines: readonly string[]): Place | undefined {
  if (lines[place.line - 1] === place.heading) return place;
  return findPlace(
    place,
    lines.map((heading, i) => ({ file: place.file, line: i + 1, heading })),
  );
}
