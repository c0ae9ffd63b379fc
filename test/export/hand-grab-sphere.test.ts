import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { command, eventsOf } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';

const checkout = process.env.OPENAERA_CHECKOUT;
/**
 * The seed gives its drive three frames for a task of five, and then acts out a lesson that counts on the agent having
 * blundered. After three right steps it grabs at nothing, which halts its world. So the task here gets more frames.
 */
const withTimeForTask = (seed: string) => seed.replace('(+ DRIVE_PASS1_START 300ms)', '(+ DRIVE_PASS1_START 2s)');

test("the models that OpenAERA's hand-grab-sphere-learn learns solve its task with learning off", async ({ skip }) => {
  skip(checkout === undefined, 'Set OPENAERA_CHECKOUT to a checkout of IIIM-IS/AERA to run this test.');
  const folder = path.join(checkout ?? '', 'AERA/replicode_v1.2');
  const seed = path.join(folder, 'hand-grab-sphere-learn.replicode');
  const at = scratch({ 'task.replicode': withTimeForTask(readFileSync(seed, 'utf8')) });
  const options = ['--for', '3s', '--json', '--classes', path.join(folder, 'user.classes.replicode')];
  const movesSphere = async (...args: string[]) => {
    const { exitCode, stdout } = await command('run', ...args, ...options);
    expect(exitCode).toBe(0);
    return eventsOf(stdout).some(
      (event) => event.kind === 'injected' && event.text.startsWith('(fact (mk.val s position 15)'),
    );
  };
  expect(await movesSphere(seed, '--models', at('learned.replicode'))).toBe(true);
  const task = [at('task.replicode'), '--set', 'learning=false'];
  expect(await movesSphere(...task)).toBe(false);
  expect(await movesSphere(...task, '--load', at('learned.replicode'))).toBe(true);
});
