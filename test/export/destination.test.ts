import { existsSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { command } from '../cli/harness.ts';
import { crane } from './crane.ts';

const refusal = (reason: string) => ({ exitCode: 2, stdout: '', stderr: expect.stringContaining(reason) });

test.for(['crane.replicode', 'world.replicode', 'masterplan.json', 'unused.replicode'])(
  '%s is no export, and is kept',
  async (name) => {
    const { at, read } = crane();
    writeFileSync(at('unused.replicode'), 'spare:(ent 1) |[]');
    const before = read(name);
    expect(await command('run', at(), '--models', at(name))).toEqual(refusal('not an export'));
    expect(read(name)).toBe(before);
  },
);

test.for([
  ['spare:(ent 1) NAME', 'spare, on its line'],
  ['(mk.val hook height 3 1) |[]', 'the mk.val, on its line'],
  ['!def LIMIT 3', 'its !def would be lost'],
] as const)('an export to which %s was added is kept', async ([added, reason]) => {
  const { at, file, read, edit, run } = crane();
  await run('--models', file);
  edit('learned.replicode', (text) => `${text}${added}\n`);
  expect(await command('run', at(), '--load', file, '--models', file)).toEqual(refusal(reason));
  expect(read()).toContain(added);
});

test('an export that other definitions follow is kept', async () => {
  const { at, file, run } = crane();
  await run('--models', file);
  writeFileSync(at('more.replicode'), 'spare:(ent 1) |[]');
  const loads = ['--load', file, '--load', at('more.replicode')];
  expect(await command('run', at(), ...loads, '--models', file)).toEqual(refusal('Load it last'));
});

test('another file gets only what the run added, and loads after the first', async () => {
  const { at, file, read, run } = crane();
  await run('--models', file, '--for', '250ms');
  await run('--load', file, '--models', at('more.replicode'));
  expect(read('more.replicode').match(/^[a-z]+(?=_\w+:)/gm)).toEqual(['hoist', 'hoist']);
  expect((await run('--load', file, '--load', at('more.replicode'))).learned).toEqual([]);
});

test('a file that cannot be loaded or written stops the run before it starts', async () => {
  const { at, file } = crane();
  expect(await command('run', at(), '--load', file)).toEqual(refusal('Cannot read'));
  expect(await command('run', at(), '--models', at('no/such.replicode'))).toEqual(refusal('Cannot write'));
  expect(await command('run', at(), '--models', at())).toEqual(refusal('it is a folder'));
  expect(await command('run', at(), '--models', file, '--dump', file)).toEqual(refusal('already uses it'));
  expect(existsSync(file)).toBe(false);
});
