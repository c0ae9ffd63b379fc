import { existsSync, readdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { Access } from '../../src/host/files/access.ts';
import { fileApi } from '../../src/host/session/file-api.ts';
import { scratch } from '../cli/scratch.ts';

/** The host's file calls, on a served folder `in` that has a neighbour `out`. */
function served(files: Record<string, string | Uint8Array>) {
  const at = scratch({ 'out/theirs': 'theirs', ...files });
  vi.stubEnv('MASTERPLAN_STATE_DIR', at('state'));
  const api = fileApi(new Access(at('in')), { add: () => undefined, close: async () => undefined });
  const move = (from: string, to: string) => api.move({ from: at(from), to: at(to) });
  return { at, api, move, read: (name: string) => readFileSync(at(name), 'utf8') };
}

test('a move replaces nothing, not even a link that leads nowhere', async () => {
  const { at, move, read } = served({ 'in/a': 'a', 'in/b': 'b', 'in/lib/c': 'c' });
  symlinkSync('nowhere', at('in/link'));
  for (const taken of ['in/b', 'in/lib', 'in/link'])
    await expect(move('in/a', taken)).rejects.toThrow('already exists');
  await expect(move('in/lib', 'in/lib/deeper/lib')).rejects.toThrow('inside itself');
  await move('in/lib', 'in/new/lib');
  expect(['in/a', 'in/b', 'in/new/lib/c'].map(read)).toEqual(['a', 'b', 'c']);
});

test('nothing is moved, made or deleted outside the served folder', async () => {
  const { at, api, move } = served({ 'in/a': 'a' });
  symlinkSync(at('out'), at('in/door'));
  const refused = [
    () => move('in/a', 'out/a'),
    () => move('in/a', 'in/door/a'),
    () => move('in/door/theirs', 'in/mine'),
    () => move('in', 'in/self'),
    () => api.createFolder(at('in/door/new')),
    () => api.delete(at('in'), at('in/door/theirs')),
    () => api.delete(at('in'), at('in')),
  ];
  for (const call of refused) await expect(async () => call()).rejects.toThrow('outside');
  symlinkSync(at('out'), at('in/.masterplan-trash'));
  await expect(api.delete(at('in'), at('in/a'))).rejects.toThrow('outside');
  expect(readdirSync(at('out'))).toEqual(['theirs']);
});

test('a link is moved and deleted as a link', async () => {
  const { at, api, move, read } = served({ 'in/a': 'a' });
  symlinkSync('a', at('in/link'));
  await move('in/link', 'in/other');
  expect(readlinkSync(at('in/other'))).toBe('a');
  await api.delete(at('in'), at('in/other'));
  expect([existsSync(at('in/other')), read('in/a')]).toEqual([false, 'a']);
});

test('each deletion of one name is kept, and none is restored over a file', async () => {
  const { at, api, read } = served({ 'in/lib/a': 'first' });
  const first = await api.delete(at('in'), at('in/lib/a'));
  writeFileSync(at('in/lib/a'), 'second');
  await expect(api.restore(at('in'), first.id)).rejects.toThrow('already exists');
  const second = await api.delete(at('in'), at('in/lib'));
  await expect(api.delete(at('in'), at('in/lib'))).rejects.toThrow('no such file');
  await api.restore(at('in'), first.id);
  expect(read('in/lib/a')).toBe('first');
  expect(await api.listDeleted(at('in'))).toEqual([second]);
});

test('an encoding must fit the bytes, and then follows the file', async () => {
  const { at, api, move } = served({ 'in/a': Buffer.from('abc\xE9!', 'latin1') });
  await expect(api.reopenFile(at('in/a'), 'utf16le')).rejects.toThrow('not all UTF-16 LE');
  await api.reopenFile(at('in/a'), 'windows1251');
  await move('in/a', 'in/b');
  expect((await api.readFile(at('in/b')))?.text).toBe('abcй!');
});
