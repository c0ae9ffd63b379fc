import { expect, test } from 'vitest';
import { RULES } from '../../src/engine/analysis/lint/rules.ts';
import { contentsOf, placeOf, readManual } from '../../src/renderer/help/manual.ts';
import { MANUAL } from '../../src/renderer/help/pages.ts';
import { explanationOf, search } from '../../src/renderer/help/search.ts';

const SMALL = readManual({
  'README.md':
    '# Home\n\n## Documentation\n\n| For | Pages |\n| - | - |\n| Firing | [kiln](docs/kiln.md), [gone](docs/gone.md) |\n',
  'docs/kiln.md':
    '# The `kiln`\r\n\r\n## Heat, again?\r\n```sh\r\n# no heading\r\n```\r\n## Heat, again?\r\nStoke it.\r\n',
  'docs/new.md': '# New\n',
});

test('headings get the anchors that GitHub gives them', () => {
  expect(SMALL.get('docs/kiln.md')?.sections.map(({ anchor }) => anchor)).toEqual([
    'the-kiln',
    'heat-again',
    'heat-again-1',
  ]);
});

test('the contents follow the README, and a page that it leaves out is still listed', () => {
  const titles = contentsOf(SMALL).map(({ title, pages }) => [title, ...pages.map((page) => page.title)]);
  expect(titles).toEqual([
    ['Firing', 'The kiln'],
    ['More', 'Home', 'New'],
  ]);
});

test('a link counts from its page, and one to another site leads nowhere', () => {
  expect(placeOf('../README.md#limits', 'docs/kiln.md')).toEqual({ page: 'README.md', anchor: 'limits' });
  expect(placeOf('#heat', 'docs/kiln.md')).toEqual({ page: 'docs/kiln.md', anchor: 'heat' });
  for (const link of ['https://example.org/a.md', '//example.org', 'mailto:a'])
    expect(placeOf(link, 'README.md')).toBeUndefined();
});

test('a search needs every word, and takes signs as they are', () => {
  expect(search(SMALL, ' STOKE  kiln ').map(({ place }) => place.anchor)).toEqual(['heat-again-1']);
  for (const query of ['stoke glaze', '', '(.*', '\\']) expect(search(SMALL, query)).toEqual([]);
});

test.each([
  ['ntf_mk_resilience', 'docs/settings.md'],
  ['stale-input', 'docs/lint.md'],
  ['breakpoints', 'docs/running.md'],
])('a search for %s finds %s first', (query, page) => {
  expect(search(MANUAL, query)[0]?.place.page).toBe(page);
});

test('a problem leads to its rule, or to its row among the diagnostics', () => {
  for (const { code } of RULES)
    expect(explanationOf(MANUAL, code)).toMatchObject({ page: 'docs/lint.md', anchor: code });
  expect(explanationOf(MANUAL, 'unknown-name')).toMatchObject({ page: 'docs/language.md', anchor: 'diagnostics' });
  const ofRun = explanationOf(MANUAL, 'join-limit');
  expect(ofRun).toMatchObject({ page: 'docs/running.md' });
  expect(ofRun).toMatchObject(explanationOf(MANUAL, 'tcp-lost'));
});
