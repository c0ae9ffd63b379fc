/** The same tasks, with a world file in the place of each world of programs, and through every command. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { command, commandsOf, eventsOf } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';

const read = (name: string) => readFileSync(path.join(import.meta.dirname, name), 'utf8');

function project(name: string, edit = (world: string) => world) {
  const agent = read(`tasks/${name}.replicode`)
    .replace('!load world.replicode\n', '')
    .replace(/^; The world:.*\) WORLD\n/ms, '');
  expect(agent).not.toContain('(scene');
  return scratch({
    'masterplan.json': '{ "seed": "agent.replicode", "world": "task.world", "settings": { "run_time": 2000 } }',
    'agent.replicode': agent,
    'classes.replicode': read('tasks/classes.replicode'),
    'task.world': edit(read(`worlds/${name}.world`)),
  });
}

async function play(...args: string[]) {
  const { exitCode, stdout, stderr } = await command('run', ...args, '--json');
  expect([exitCode, stderr]).toEqual([0, '']);
  const events = eventsOf(stdout);
  return {
    deeds: commandsOf(events).map((line) => line.replace(/^\d+ \(cmd (\w+) \[\w+(.*)\]\)$/, '$1$2')),
    last: events.filter((event) => event.kind === 'world').at(-1),
  };
}

const FETCH = ['shut_doors', 'travel -1', 'open_doors', 'board', 'shut_doors', 'travel 2', 'open_doors', 'alight'];

test.for([
  ['lift-reopen', ['board', 'shut_doors', 'travel 2', 'open_doors', 'alight'], { thing: 'rider', value: 3 }],
  ['lift-fetch', FETCH, { thing: 'rider', value: 3 }],
  ['two-drives', ['water 32'], { thing: 'bed', value: 42 }],
] as const)('%s is solved', async ([name, deeds, last]) => {
  expect(await play(project(name)())).toMatchObject({ deeds, last });
});

test('--world gives a bare seed its world, and replaces that of a project', async () => {
  const at = project('lift-fetch');
  const near = scratch({ 'near.world': read('worlds/lift-fetch.world').replace('place 1', 'place 2') })('near.world');
  expect((await play(at('agent.replicode'), '--world', at('task.world'), '--for', '2s')).deeds).toEqual(FETCH);
  expect((await play(at(), '--world', near)).deeds[0]).toBe('board');
  expect(await command('run', at('task.world'))).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('agent'),
  });
});

test('a world as Windows saves it is the same world, and is formatted in kind', async () => {
  const saved = (world: string) => `\uFEFF${world.replaceAll('   ', '\t').replaceAll('\n', ' \r\n').trimEnd()}`;
  const at = project('lift-fetch', saved);
  expect((await play(at())).deeds).toEqual(FETCH);
  expect(await command('fmt', at('task.world'))).toMatchObject({ exitCode: 0, stderr: '' });
  expect(readFileSync(at('task.world'), 'utf8')).toBe(
    `\uFEFF${read('worlds/lift-fetch.world').replaceAll('\n', '\r\n')}`,
  );
});

test('a recording holds its world', async () => {
  const at = project('lift-fetch');
  const recording = scratch()('lift.mprun');
  await command('run', at(), '--record', recording);
  await command('fmt', at());
  expect(await command('replay', recording)).toMatchObject({ exitCode: 0 });
});

test('lint knows what the world senses and obeys', async () => {
  const lint = async (edit?: (world: string) => string, ...options: string[]) =>
    (await command('lint', project('lift-fetch', edit)('task.world'), ...options)).stdout.match(
      /(?<=\[)[a-z-]+(?=\]$)/gm,
    );
  expect(await lint()).toBeNull();
  expect(await lint((world) => world.replace('level doors', 'level'))).toEqual(['never-sensed']);
  expect(await lint((world) => world.replace('[car By:]', '[rider By: :]'))).toEqual(['command-not-in-world']);
  expect(await lint((world) => world.replace(/on alight[^]*/, ''))).toEqual(['command-not-in-world']);
  expect(await lint(undefined, '--openaera')).toEqual(['not-in-openaera']);
});

test.for([
  ['level doors', 'level', /never senses doors[^]*task\.world:7:/],
  ['(= car.doors shut)', '(= car.doors 7)', /task\.world:14:9: The world refused \(cmd travel .* did not allow it/],
  ['[car By:]', '[rider By:]', /task\.world:13:4: .* no rule takes those arguments/],
] as const)('why not leads to the world when %s becomes %s', async ([old, text, answer]) => {
  const at = project('lift-fetch', (world) => world.replace(old, text));
  expect((await command('explain', at(), '--why-not', 'delivered')).stdout).toMatch(answer);
});
