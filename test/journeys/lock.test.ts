/** A canal lock, taken through all that an author does with an agent. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';

const LESSON = /^; The keeper.*/ms;
const WAIT = '   (>= now (+ EPOCH 400ms))\n';
const READING = '   (ptn (fact (mk.val barge place : :) ::) [])\n';

function lock() {
  const at = scratch();
  cpSync(path.join(import.meta.dirname, 'lock'), at(), { recursive: true });
  const ask = async (verb: string, ...options: string[]): Promise<string> => {
    const { stdout, stderr } = await command(verb, at(), ...options);
    return stdout + stderr;
  };
  const remove = (file: string, text: string | RegExp): void =>
    writeFileSync(at(file), readFileSync(at(file), 'utf8').replace(text, ''));
  return { at, ask, remove };
}

test('the agent learns the pump, and once that is promoted it needs no lesson', async () => {
  const { at, ask, remove } = lock();
  expect(await ask('lint')).toBe('');
  expect(await ask('test')).toContain('4 passed, 0 failed');
  expect(await ask('explain', '--why', 'pump basin 15')).toContain('Plan: pump(basin, 15), leave(barge)');
  expect(await ask('explain', '--why', 'pump_changes_level')).toContain('was learned from a change');
  expect(await ask('explain', '--why-not', 'pump_changes_level')).toMatch(/^pump_changes_level_\w+ fired at/);
  expect(await ask('explain', '--why-not', 'enter', '--at', '900ms')).toContain('that should give it again');
  expect(await ask('profile')).toMatch(/Drives at priority 1: (\d+) of \1 met/);
  expect(await ask('explain', '--clock', 'budgeted', '--set', 'capacity=5000')).toContain('Cause (late)');

  await ask('promote', '--all', '--into', at('agent.replicode'));
  remove('lock.world', LESSON);
  expect(await ask('test', '--set', 'learning=false')).toContain('4 passed, 0 failed');
});

test('without the lesson, what lacks is a model of the level', async () => {
  const { ask, remove } = lock();
  remove('lock.world', LESSON);
  const answer = await ask('explain', '--why-not', 'leave barge');
  expect(answer).toMatch(/^The command "leave barge" was not carried out/);
  expect(answer).toContain('No plan called for leave(anything).');
  expect(answer).toMatch(/Cause \(no-model\):\n.*No model has “basin’s level is 40”.*\n {2}Next:/);
  expect(answer).not.toContain('act_on_world');
  expect(await ask('explain', '--why-not', 'basin level 40')).toMatch(
    /^“basin’s level is 40” did not hold.*its value is 10, not 40/s,
  );
});

test('a drive that does not wait spoils the lesson', async () => {
  const { ask, remove } = lock();
  remove('agent.replicode', WAIT);
  expect(await ask('explain', '--at', '100ms')).toMatch(
    /Cause \(no-model\):\n.*“basin’s level is 10”.*now “basin’s level is 16”/,
  );
  expect(await ask('explain', '--why-not', 'low_water', '--at', '200ms')).toContain('by then the value had changed');
  expect(await ask('explain', '--why-not', 'pump', '--at', '900ms')).toContain('Cause (prediction-failed)');
});

test('lint says that a timer does not wait for its guard', async () => {
  const { ask, remove } = lock();
  remove('agent.replicode', READING);
  expect(await ask('lint')).toMatch(/"raise_passage" has no inputs.*\[guard-without-input\]/);
});
