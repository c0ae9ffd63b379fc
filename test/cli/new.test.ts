import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { NEW_PROJECT_SETTINGS } from '../../src/engine/settings/settings.ts';
import { TEMPLATE_NAMES } from '../../src/protocol/templates.ts';
import { command, commandsOf, eventsOf } from './harness.ts';
import { scratch } from './scratch.ts';

test('a new project spells out its settings, and its agent learns and meets its drive', async () => {
  const at = scratch();
  expect((await command('new', at('plans/cart'))).exitCode).toBe(0);
  const manifest = JSON.parse(readFileSync(at('plans/cart/masterplan.json'), 'utf8'));
  expect(manifest).toMatchObject({ title: 'cart', settings: NEW_PROJECT_SETTINGS });
  const { stdout, stderr } = await command('run', at('plans/cart'), '--json');
  expect(stderr).toBe('');
  expect(commandsOf(eventsOf(stdout))).toEqual(['20 (cmd push [cart 3])', '360 (cmd push [cart 12])']);
  expect(eventsOf(stdout)).toContainEqual(expect.objectContaining({ of: 'drive', success: true }));
});

test.for(['masterplan.json', 'agent.replicode', 'classes.replicode'])(
  'nothing is written beside a %s',
  async (name) => {
    const at = scratch({ [name]: 'mine' });
    expect(await command('new', at())).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(`holds ${name}`) });
    expect([readdirSync(at()), readFileSync(at(name), 'utf8')]).toEqual([[name], 'mine']);
  },
);

test.for([
  ['empty', 'agent.replicode', false],
  ['planning', 'ferry.replicode', true],
  ['learning', 'crane.replicode', true],
] as const)('the %s template runs, under the name of its folder', async ([template, seed, acts]) => {
  const at = scratch();
  await command('new', at('mine'), '--template', template);
  expect(JSON.parse(readFileSync(at('mine/masterplan.json'), 'utf8'))).toMatchObject({ title: 'mine', seed });
  const { exitCode, stdout, stderr } = await command('run', at('mine'), '--json');
  expect([exitCode, stderr, stdout.includes('"command"')]).toEqual([0, '', acts]);
});

test.for(TEMPLATE_NAMES)('the %s template takes no classes from the folder around it', async (template) => {
  const at = scratch({ 'classes.replicode': '(broken' });
  await command('new', at('mine'), '--template', template);
  expect(await command('lint', at('mine'))).toEqual({ exitCode: 0, stdout: '', stderr: '' });
});

test('the empty template has the bundled vocabulary inside another project', async () => {
  const at = scratch({ 'classes.replicode': '!load std.replicode\n' });
  await command('new', at('mine'), '--template', 'empty');
  writeFileSync(at('mine/agent.replicode'), '(mk.val hand position 0 1) |[]\n(cmd release [hand] 1) |[]\n');
  expect(await command('run', at('mine'))).toMatchObject({ exitCode: 0, stderr: '' });
});
