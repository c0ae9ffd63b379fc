import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FACULTY_NAMES } from '../../src/engine/language/faculties/descriptors.ts';
import { placeOf } from '../../src/renderer/help/manual.ts';
import { MANUAL, PICTURE_URLS } from '../../src/renderer/help/pages.ts';
import { COMMAND_TOPICS, facultyTopic, PANEL_TOPICS } from '../../src/renderer/help/topics.ts';

function isBroken(link: string, from: string): boolean {
  const place = placeOf(link, from);
  if (place === undefined) return false;
  if (place.anchor === undefined) return !existsSync(place.page);
  return !MANUAL.get(place.page)?.sections.some(({ anchor }) => anchor === place.anchor);
}

test.each([...MANUAL.values()])(
  'every link in $path leads to a file and its heading, and Help has every picture',
  ({ path, text }) => {
    const prose = text.replace(/^```[^]*?^```/gm, '').replace(/`[^`]*`/g, '');
    expect((prose.match(/(?<=\]\()[^)\s]+/g) ?? []).filter((link) => isBroken(link, path))).toEqual([]);
    for (const [, link = ''] of prose.matchAll(/!\[[^\]]*\]\((.*?)\)/g)) {
      expect(Object.keys(PICTURE_URLS)).toContain(placeOf(link, path)?.page);
    }
  },
);

test('each panel, faculty and command of the Help menu leads to its page', () => {
  const topics = [...Object.values({ ...PANEL_TOPICS, ...COMMAND_TOPICS }), ...FACULTY_NAMES.map(facultyTopic)];
  expect(topics.filter((topic) => isBroken(topic, 'docs/workbench.md'))).toEqual([]);
});
