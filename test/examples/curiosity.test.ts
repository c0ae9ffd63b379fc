import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { copyWith, Examiner, LESSONS, type Lesson, type Strategy } from '../../bench/curiosity/trial.ts';
import { command, commandsOf, eventsOf } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';

const EXAMPLE = path.join(import.meta.dirname, '../../resources/examples/curiosity');

async function play(...args: string[]) {
  const { exitCode, stdout, stderr } = await command('run', ...args, '--json');
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
  return eventsOf(stdout);
}

async function examine(lesson: Lesson, strategy: Strategy, seed: number, commands: number) {
  const folder = scratch()();
  copyWith(strategy, lesson, folder);
  const examiner = new Examiner(lesson.effects);
  for (const event of await play(folder, '--seed', String(seed), '--for', `${commands + 3}00ms`)) examiner.see(event);
  return examiner;
}

test.for(['hand', 'lift'] as const)(
  'with twice the commands, random babbling has not yet learned the %s',
  async (name) => {
    const { passedAfter = Infinity } = await examine(LESSONS[name], 'curious', 2, 50);
    expect(passedAfter).toBeLessThan(50);
    const random = await examine(LESSONS[name], 'random', 2, 2 * passedAfter);
    expect([random.commands, random.passedAfter]).toEqual([2 * passedAfter, undefined]);
  },
);

test('loaded with its models, it has nothing left to try, and saves the same again', async () => {
  const file = scratch()('learned.replicode');
  const stateIn = () => readFileSync(file, 'utf8').split('; What the faculty explore')[1];
  await play(EXAMPLE, '--for', '9900ms', '--models', file);
  const state = stateIn();
  expect(state).toContain('"grab"');
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll('\n', '\r\n'));
  expect(commandsOf(await play(EXAMPLE, '--for', '2s', '--load', file, '--models', file))).toEqual([]);
  expect(stateIn()).toBe(state);
  expect(await command('lint', EXAMPLE, '--load', file)).toMatchObject({ exitCode: 0, stdout: '' });
});

test('its run replays, why leads to it, and why not ends at it', async () => {
  const file = scratch()('run.mprun');
  await play(EXAMPLE, '--for', '600ms', '--record', file);
  expect(await command('replay', file)).toMatchObject({ exitCode: 0 });
  expect((await command('explain', file, '--why', 'move')).stdout).toMatch(/explore[^]*position/);
  const { stdout } = await command('explain', EXAMPLE, '--for', '200ms', '--why-not', 'grab');
  expect(stdout).toContain('The faculty explore was running');
});
