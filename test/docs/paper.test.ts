import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';

const SECTIONS = [...Array.from({ length: 11 }, (_, i) => `8.2.${i + 1}`), '8.3.1', '8.3.2'];

/** The table of what is not built has fewer columns. */
const ROWS = readFileSync('docs/paper.md', 'utf8')
  .split('\n')
  .filter((line) => line.startsWith('| 8.'))
  .map((line) => line.split('|').slice(1, -1))
  .filter((cells) => cells.length > 3)
  .map(([section = '', mechanism = '', settings = '', code = '', tests = '']) => ({
    section: section.trim(),
    mechanism,
    settings: namesIn(settings),
    files: namesIn(code),
    tests: testsIn(tests),
  }));

function namesIn(cell: string): string[] {
  return Array.from(cell.matchAll(/`(.+?)`/g), ([, name]) => name!);
}

/** Each title belongs to the file before it. */
function testsIn(cell: string): { file: string; title: string }[] {
  return [...cell.matchAll(/`(.+?)`([^`]*)/g)].flatMap(([, file, titles]) =>
    Array.from(titles!.matchAll(/“(.+?)”/g), ([, title]) => ({ file: file!, title: title! })),
  );
}

function inEngine(file: string): string {
  return join('src/engine', file);
}

test('each part of sections 8.2 and 8.3 has a row', () => {
  expect(new Set(ROWS.map(({ section }) => section))).toEqual(new Set(SECTIONS));
});

test('each row names code and a test', () => {
  expect(ROWS.filter(({ files, tests }) => files.length === 0 || tests.length === 0)).toEqual([]);
});

test('each file of code exists', () => {
  expect(ROWS.flatMap(({ files }) => files).filter((file) => !existsSync(inEngine(file)))).toEqual([]);
});

test('each quoted title is in its file', () => {
  const missing = ROWS.flatMap(({ tests }) => tests).filter(
    ({ file, title }) => !readFileSync(inEngine(file), 'utf8').includes(`'${title}'`),
  );
  expect(missing).toEqual([]);
});

test('each setting exists', () => {
  expect(ROWS.flatMap(({ settings }) => settings).filter((name) => !(name in DEFAULT_SETTINGS))).toEqual([]);
});
