/**
 * Finds what a name of the run is called now. A name that is gone has become a new one if that stands in its place:
 * in most of the lines that used it, and in more of them than any other.
 */
import { memoize, sortBy } from 'es-toolkit';
import { mapWords, wordsIn } from '../authoring/words.ts';
import type { Analysis } from '../editor/analysis.ts';

/** The line that declares a name looks the same for any of its kind, so one more has to agree. */
const FEWEST_LINES = 2;

function kindOf(analysis: Analysis, name: string): string | undefined {
  if (analysis.names.declarations.functions.has(name)) return 'command';
  return analysis.objectNamed(name)?.cls.name ?? (analysis.head(name) && 'class');
}

function namesOf(analysis: Analysis): Set<string> {
  const { functions, heads } = analysis.names.declarations;
  return new Set([...analysis.labels.keys(), ...functions.keys(), ...heads.keys()]);
}

/** For each name that only this side has, its lines with all such names blanked out. */
function linesByName(analysis: Analysis, other: Analysis): Map<string, Set<string>> {
  const known = namesOf(other);
  const lines = new Map(
    [...namesOf(analysis)].filter((name) => !known.has(name)).map((name) => [name, new Set<string>()]),
  );
  const files = analysis.compilation.trees.filter(({ file, text }) => other.tree(file)?.text !== text);
  for (const line of files.filter(({ file }) => other.tree(file)).flatMap(({ text }) => text.split(/[\r\n]+/))) {
    const code = line.replace(/;.*/, '').trim();
    for (const name of wordsIn(code))
      lines.get(name)?.add(mapWords(code, (word) => (word === name ? '@' : lines.has(word) ? '?' : word)));
  }
  return lines;
}

export function renamesBetween(then: Analysis, now: Analysis): (name: string) => string | undefined {
  const [gone, added] = [linesByName(then, now), linesByName(now, then)];
  return memoize((name: string) => {
    const lines = [...(gone.get(name) ?? [])];
    const rivals = [...added].filter(([candidate]) => kindOf(now, candidate) === kindOf(then, name));
    const scored = rivals.map(([candidate, its]) => ({
      candidate,
      shared: lines.filter((line) => its.has(line)).length,
    }));
    const [best, second] = sortBy(scored, [({ shared }) => -shared]);
    const isClear =
      best && best.shared >= Math.max(FEWEST_LINES, lines.length / 2) && best.shared > (second?.shared ?? 0);
    return isClear ? best.candidate : undefined;
  });
}
