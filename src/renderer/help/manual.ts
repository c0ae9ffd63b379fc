/**
 * The manual as data: its pages, their sections, the contents, and where a link leads.
 *
 * Invariant: a section's anchor is the one that GitHub gives its heading, so a link that works there works here.
 * Guarded by test/docs/links.test.ts, which resolves every link of every page through this file.
 */
import Slugger from 'github-slugger';
import { dirname, join } from 'pathe';

export interface Place {
  /** From the project's root, as `docs/lint.md`. */
  readonly page: string;
  readonly anchor?: string;
  /** Words to mark on the page. */
  readonly words?: readonly string[];
}

export interface Section {
  readonly page: string;
  readonly anchor: string;
  readonly title: string;
  readonly depth: number;
  /** Of the heading, from 1. */
  readonly line: number;
  /** The Markdown up to the next heading. */
  readonly body: string;
}

export interface Page {
  readonly path: string;
  readonly title: string;
  readonly text: string;
  readonly sections: readonly Section[];
}

export interface Chapter {
  readonly title: string;
  readonly pages: readonly Page[];
}

export type Manual = ReadonlyMap<string, Page>;

const README = 'README.md';
const LINK = /!?\[([^\]]*)\]\(([^)\s]+)\)/g;

/** `texts` is by path. */
export function readManual(texts: Readonly<Record<string, string>>): Manual {
  return new Map(
    Object.entries(texts).map(([path, text]) => {
      const sections = sectionsOf(path, text);
      return [path, { path, text, sections, title: sections[0]?.title ?? path }];
    }),
  );
}

/** By lines and not by a parse, which for all pages would hold up the first search. */
function sectionsOf(page: string, text: string): Section[] {
  const lines = text.split(/\r?\n/);
  let isInCode = false;
  const headings = lines.flatMap((line, index) => {
    if (line.startsWith('```')) isInCode = !isInCode;
    const [, marks, title] = (isInCode ? null : /^(#{1,6}) (.*)/.exec(line)) ?? [];
    return marks && title ? { depth: marks.length, title: plainText(title), line: index + 1 } : [];
  });
  const slugger = new Slugger();
  return headings.map((heading, index) => {
    const body = lines.slice(heading.line, (headings[index + 1]?.line ?? Infinity) - 1).join('\n');
    return { ...heading, page, anchor: slugger.slug(heading.title), body };
  });
}

/** Near enough to what a reader sees, for titles and for search. */
export function plainText(markdown: string): string {
  return markdown
    .replace(LINK, '$1')
    .replace(/<!--.*?-->|^```.*|^\|[-|: ]+$|\*\*|`/gm, '')
    .replace(/(^| )\|( |$)/gm, ' ')
    .replace(/\\([|*_<[])/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Nothing for a link to another site. The page may be a file that the manual does not hold. */
export function placeOf(link: string, from: string): Place | undefined {
  if (/^([a-z][a-z\d+.-]*:|\/)/i.test(link)) return undefined;
  const [path, anchor] = link.split('#');
  return { page: path ? join(dirname(from), path) : from, anchor };
}

/** The rows of the README's table of pages, and then whatever that leaves out. */
export function contentsOf(manual: Manual): Chapter[] {
  const table = manual.get(README)?.sections.find(({ anchor }) => anchor === 'documentation')?.body ?? '';
  const listed = Array.from(table.matchAll(/^\|(.*?)\|(.*)/gm), ([, title = '', links = '']) => ({
    title: plainText(title),
    pages: Array.from(links.matchAll(LINK)).flatMap(([, , path = '']) => manual.get(path) ?? []),
  }));
  const others = [...manual.values()].filter((page) => !listed.some(({ pages }) => pages.includes(page)));
  return [...listed, { title: 'More', pages: others }].filter(({ pages }) => pages.length > 0);
}
