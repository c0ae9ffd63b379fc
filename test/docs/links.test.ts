import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const DOCS = readdirSync('docs').filter((name) => name.endsWith('.md'));
const PAGES = ['README.md', ...DOCS.map((name) => join('docs', name))];

function proseOf(page: string): string {
  return readFileSync(page, 'utf8').replace(/^```[^]*?^```/gm, '');
}

/** As GitHub makes them: a heading that comes again gets a number. */
function anchorsOf(page: string): string[] {
  const headings = proseOf(page).match(/(?<=^#+ ).*/gm) ?? [];
  const slugs = headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

function relativeLinksOf(page: string): string[] {
  const text = proseOf(page).replace(/`[^`]*`/g, '');
  return (text.match(/(?<=\]\()[^)\s]+/g) ?? []).filter((link) => !/^[a-z]+:/.test(link));
}

function isBroken(page: string, link: string): boolean {
  const [path, anchor] = link.split('#');
  const file = path ? join(dirname(page), path) : page;
  return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
}

test.each(PAGES)('every relative link in %s leads to a file, and to its heading', (page) => {
  expect(relativeLinksOf(page).filter((link) => isBroken(page, link))).toEqual([]);
});
