import { readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../cli/harness.ts';
import { scratch, workIn } from '../cli/scratch.ts';

const UNTIDY = '( ent  1 ) |[]';
const TIDY = '(ent 1) |[]\n';
const read = (file: string) => readFileSync(file, 'latin1');

test('everything that is bundled is formatted', async () => {
  const resources = path.join(import.meta.dirname, '../../resources');
  expect(await command('fmt', '--check', resources)).toEqual({ exitCode: 0, stdout: '', stderr: '' });
});

test('formats the files of a folder and names those that change; --check only names them', async () => {
  const at = scratch({ 'p/a.replicode': TIDY, 'p/in/b.replicode': UNTIDY, 'p/c.txt': UNTIDY, 'far.replicode': UNTIDY });
  symlinkSync(at('far.replicode'), at('p/link.replicode'));
  workIn(at());
  expect(await command('fmt', '--check', 'p')).toEqual({ exitCode: 1, stdout: 'p/in/b.replicode\n', stderr: '' });
  expect(read('p/in/b.replicode')).toBe(UNTIDY);
  expect(await command('fmt', 'p')).toEqual({ exitCode: 0, stdout: 'p/in/b.replicode\n', stderr: '' });
  expect(['p/in/b.replicode', 'p/c.txt', 'far.replicode'].map(read)).toEqual([TIDY, UNTIDY, UNTIDY]);
});

test('keeps the byte order mark, mixed line ends and bytes that are not UTF-8', async () => {
  const text = (code: string) => `\xEF\xBB\xBF; b\n; caf\xE9\xA0\r\ncaf\xE9:${code}\r\n`;
  const at = scratch({ 'a.replicode': Buffer.from(text(UNTIDY), 'latin1') });
  expect((await command('fmt', at('a.replicode'))).exitCode).toBe(0);
  expect(read(at('a.replicode'))).toBe(text(TIDY.trim()));
  expect((await command('fmt', '--check', at('a.replicode'))).exitCode).toBe(0);
});

test.each([
  ['the seed that loads it', { 'in/seed.replicode': '!def (twice X) [X X]\n!load part.replicode' }],
  [
    'the project above it',
    { 'masterplan.json': '{"seed":"s.replicode"}', 's.replicode': '!def (twice X) [X X]\n!load in/part.replicode' },
  ],
])('reads a file with the macros of %s', async (_name, files) => {
  const at = scratch({ ...files, 'in/part.replicode': '(val\n  twice 1\n1) |[]' });
  await command('fmt', at('in/part.replicode'));
  expect(read(at('in/part.replicode'))).toBe('(val (twice 1)\n1) |[]\n');
});

test('leaves a file with a syntax error, says why, and goes on to the next', async () => {
  workIn(scratch({ 'a.replicode': ' (ent 1 |[]', 'b.replicode': UNTIDY })());
  expect(await command('fmt', 'a.replicode', 'b.replicode')).toEqual({
    exitCode: 1,
    stdout: 'b.replicode\n',
    stderr: 'a.replicode:1:2: error: This "(" is never closed: a ")" is missing.\na.replicode was left as it is.\n',
  });
  expect(read('a.replicode')).toBe(' (ent 1 |[]');
});

test.each(['gone.replicode', 'notes.txt', 'empty'])('%s is wrong usage', async (name) => {
  workIn(scratch({ 'notes.txt': UNTIDY, 'empty/notes.txt': '' })());
  expect(await command('fmt', name)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(name) });
});
