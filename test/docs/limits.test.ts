/** Writes the tables of docs/limits.md from src/engine/settings/*-limits.ts. `npm run docs` rewrites them. */
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { MEGABYTE } from '../../src/engine/settings/file-limits.ts';
import { expectPage } from './generated.ts';

const PAGE = path.resolve('docs/limits.md');
const FOLDER = path.resolve('src/engine/settings');
const MARKED_TABLE = /^<!-- ([\w-]+\.ts) -->\n\n(?:\|.*\n)*/gm;

async function tableOf(file: string): Promise<string> {
  const exported = Object.entries<Record<string, number>>(await import(path.join(FOLDER, file)));
  const [, limits = {}] = exported.find(([name]) => name.endsWith('_LIMITS')) ?? [];
  const members = readFileSync(path.join(FOLDER, file), 'utf8').matchAll(/^ {2}\/\*\*([^]*?)\*\/\s*(\w+):/gm);
  const notes = new Map(Array.from(members, ([, note = '', name]) => [name, note.replace(/\n\s*\*?/g, '').trim()]));
  expect([...notes.keys()], `Each limit in ${file} has a comment`).toEqual(Object.keys(limits));
  const rows = Object.entries(limits).map(([name, value]) => {
    const shown = name.endsWith('Bytes') ? `${value / MEGABYTE} MB` : value.toLocaleString('en');
    return `| \`${name}\` | ${shown} | ${notes.get(name)} |\n`;
  });
  return `| Limit | Value | Counts |\n| - | -: | - |\n${rows.join('')}`;
}

test('the page has every limit, with its present value', async () => {
  const page = readFileSync(PAGE, 'utf8');
  const files = readdirSync(FOLDER).filter((name) => name.endsWith('-limits.ts'));
  expect(Array.from(page.matchAll(MARKED_TABLE), ([, file = '']) => file).toSorted()).toEqual(files.toSorted());
  const tables = new Map(await Promise.all(files.map(async (file) => [file, await tableOf(file)] as const)));
  const current = page.replace(MARKED_TABLE, (_, file: string) => `<!-- ${file} -->\n\n${tables.get(file)}\n`);
  await expectPage(PAGE, current);
});
