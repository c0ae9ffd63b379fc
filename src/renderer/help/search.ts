/** Finds sections of the manual by their words. */
import { maxBy, memoize, sumBy } from 'es-toolkit';
import { type Manual, type Place, plainText, type Section } from './manual.ts';

export interface Hit {
  readonly place: Place;
  readonly title: string;
  readonly pageTitle: string;
  readonly excerpt: string;
}

const MOST_HITS = 40;
const EXCERPT = { before: 40, length: 150 };
const WEIGHTS = { wholeTitle: 40, title: 12, pageTitle: 4, phrase: 6, rowHead: 20, mostMentions: 5 };

const textOf = memoize(({ body }: Section) => plainText(body));

/** The sections that have every word, the best first. */
export function search(manual: Manual, query: string): Hit[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return [...manual.values()]
    .flatMap(({ title, sections }) =>
      sections.map((section) => ({ section, title, score: scoreOf(section, title, words) })),
    )
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score - a.score)
    .slice(0, MOST_HITS)
    .map(({ section, title }) => ({
      place: { page: section.page, anchor: section.anchor, words },
      title: section.title,
      pageTitle: title,
      excerpt: excerptOf(textOf(section), words),
    }));
}

function scoreOf(section: Section, pageTitle: string, words: readonly string[]): number {
  const [title, text, phrase] = [section.title.toLowerCase(), textOf(section).toLowerCase(), words.join(' ')];
  const scores = words.map(
    (word) =>
      (title.includes(word) ? WEIGHTS.title : 0) +
      (pageTitle.toLowerCase().includes(word) ? WEIGHTS.pageTitle : 0) +
      text.split(word, WEIGHTS.mostMentions + 1).length -
      1,
  );
  if (scores.length === 0 || scores.includes(0)) return 0;
  const bonuses = [
    title === phrase ? WEIGHTS.wholeTitle : 0,
    text.includes(phrase) ? WEIGHTS.phrase : 0,
    headsRow(section, phrase) ? WEIGHTS.rowHead : 0,
  ];
  return sumBy([...scores, ...bonuses], (score) => score);
}

/** A table is about what stands in its first column. */
function headsRow({ body }: Section, name: string): boolean {
  return body.includes(name) && (body.match(/^\| .*? \|/gm) ?? []).some((cell) => cell.includes(`\`${name}\``));
}

function excerptOf(text: string, words: readonly string[]): string {
  const found = [words.join(' '), ...words].map((word) => text.toLowerCase().indexOf(word)).find((at) => at >= 0) ?? 0;
  const start = found > EXCERPT.before ? text.lastIndexOf(' ', found - EXCERPT.before) + 1 : 0;
  const end = start + EXCERPT.length;
  return `${start > 0 ? '… ' : ''}${text.slice(start, end)}${end < text.length ? ' …' : ''}`;
}

/** Every code of the compiler and of lint is named somewhere, so any other is a run's. */
const OF_A_RUN: Place = { page: 'docs/running.md', anchor: 'problems-of-a-run' };

/** Where a problem's code is explained: under its own heading, or else in a row of a table, or else in passing. */
export function explanationOf(manual: Manual, code: string): Place {
  const sections = [...manual.values()].flatMap((page) => page.sections);
  const best = maxBy(
    sections.filter(({ title, body }) => title === code || body.includes(`\`${code}\``)),
    (section) => (section.title === code ? 3 : section.anchor === 'diagnostics' ? 2 : Number(headsRow(section, code))),
  );
  if (best === undefined) return OF_A_RUN;
  return { page: best.page, anchor: best.anchor, words: best.title === code ? [] : [code] };
}
