import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { resolveTarget } from '../../src/host/target/resolve-target.ts';
import { command, commandsOf, eventsOf } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';

const FOLDER = path.join(import.meta.dirname, '../../resources/examples');

async function play(name: string, ...options: string[]) {
  const { exitCode, stdout, stderr } = await command('run', path.join(FOLDER, name), '--json', ...options);
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
  const events = eventsOf(stdout);
  const outcomes = events.filter((event) => event.kind === 'outcome');
  const results = (of: string) =>
    new Set(outcomes.filter((each) => each.of === of).map(({ success, atUs }) => `${atUs / 1000} ${success}`));
  return {
    commands: commandsOf(events),
    drives: [...results('drive')],
    predictions: [...results('prediction')],
  };
}

test.for(readdirSync(FOLDER))('%s has a title and a description, and compiles without warnings', async (name) => {
  const folder = path.join(FOLDER, name);
  expect(resolveTarget(folder)).toMatchObject({ title: expect.any(String), description: expect.any(String) });
  expect(await command('lint', folder)).toEqual({ exitCode: 0, stdout: '', stderr: '' });
});

test('the ferry crosses the shallows empty, goes round them laden, and meets its drive', async () => {
  const { commands, drives } = await play('ferry');
  expect(commands).toEqual([
    '60 (cmd sail [ferry mainland])',
    '160 (cmd embark [ferry van])',
    '260 (cmd sail [ferry cape])',
    '360 (cmd sail [ferry lighthouse])',
    '460 (cmd sail [ferry island])',
    '560 (cmd disembark [ferry van])',
  ]);
  expect(drives).toContain('610 true');
  expect(drives.filter((drive) => drive.endsWith('false'))).toEqual([]);
});

test('without its anti-requirement the ferry takes the short cut and runs aground', async () => {
  const at = scratch();
  cpSync(path.join(FOLDER, 'ferry'), at(), { recursive: true });
  const seed = at('ferry.replicode');
  writeFileSync(seed, readFileSync(seed, 'utf8').replace(/^sailing_grounds:.*?\(ACTIVE_IN primary\)/ms, ''));
  expect((await command('run', at())).stdout).toMatch(/inlet\n.*runs aground/);
});

test('the greenhouse is watered twice, as predicted, and meets its drive each time', async () => {
  const { commands, drives, predictions } = await play('greenhouse');
  expect(commands).toEqual(['360 (cmd water [tomatoes 20])', '860 (cmd water [tomatoes 20])']);
  expect(predictions).toEqual(['400 true', '900 true']);
  expect(drives).toEqual(['400 true', '900 true']);
});

test('the crane learns both levers by trying them, and then gives two commands that it never tried', async () => {
  const { commands, drives } = await play('crane');
  expect(commands.slice(4)).toEqual(['660 (cmd slew [hook 155])', '760 (cmd hoist [hook 14])']);
  expect(drives).toContain('810 true');
  const unlearned = await play('crane', '--set', 'learning=false');
  expect(unlearned.commands).toEqual(commands.slice(0, 4));
  expect(unlearned.drives).not.toContain('810 true');
});
