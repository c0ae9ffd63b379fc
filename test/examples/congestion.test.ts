import path from 'node:path';
import { expect, test } from 'vitest';
import { loadTarget } from '../../src/cli/load-target.ts';
import { WorkProfile, type WorkNode } from '../../src/engine/meta/work-profile.ts';
import type { RunOptions } from '../../src/engine/run/contract.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import type { Settings } from '../../src/engine/settings/settings.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';
import { command } from '../cli/harness.ts';
import { EXAMPLES } from './catalogue.ts';

const FOLDER = path.join(import.meta.dirname, '../../resources/examples');
/** These are too long to play on each clock. */
const LONG = ['pong', 'interview', 'context-memory', 'concepts', 'design'];
const OTHERS = EXAMPLES.filter((name) => name !== 'congestion' && !LONG.includes(name));

function play(name: string, settings: Partial<Settings>, options: RunOptions = {}) {
  const { target, program } = loadTarget(path.join(FOLDER, name), {});
  const run = createRun(program!, { ...target.settings, ...settings }, options);
  run.advance(Infinity);
  return run;
}

test('the expectations of the café hold for another seed, and with the controller kept', async () => {
  const options = ['--seed', '77', '--set', 'meta_controller=all'];
  const { exitCode, stdout } = await command('test', path.join(FOLDER, 'congestion'), ...options);
  expect(stdout).toContain('6 passed, 0 failed');
  expect(exitCode).toBe(0);
});

test.for(OTHERS)('%s meets its expectations on the budgeted clock with ample capacity', async (name) => {
  expect(await command('test', path.join(FOLDER, name), '--clock', 'budgeted')).toMatchObject({ exitCode: 0 });
});

test.for(EXAMPLES)('no listener changes the work or the outcome of %s', (name) => {
  const settings = { clock: 'budgeted', capacity: 50_000, run_time: 4000, meta_controller: ['drives'] } as const;
  const events: TraceEvent[] = [];
  const watched = { onEvent: (event: TraceEvent) => events.push(event), keepInvalidatedObjects: true };
  const summary = play(name, settings).summary();
  expect(play(name, settings, { ...watched, onWork: new WorkProfile() }).summary()).toEqual(summary);

  const silent = new Set(events.flatMap((event) => (event.kind === 'predicted' && event.silent ? event.fact.id : [])));
  const outcomes = events.filter((event) => event.kind === 'outcome').filter(({ fact }) => !silent.has(fact.id));
  const count = (of: string, success: boolean): number =>
    outcomes.filter((event) => event.of === of && event.success === success).length;
  expect(summary.predictions).toMatchObject({ held: count('prediction', true), failed: count('prediction', false) });
  expect(summary.drives.reduce((sum, { met }) => sum + met, 0)).toBe(count('drive', true));
});

test('a profile accounts for all the work, down to the models of a plan for a drive', () => {
  let ticks = 0;
  const profile = new WorkProfile(() => ticks++);
  const run = play('ferry', {}, { onWork: profile });
  const descend = (node: WorkNode): WorkNode[] => [node, ...node.children.flatMap(descend)];
  expect(profile.root.work).toBe(run.work);
  for (const { work, wallMs, children } of descend(profile.root)) {
    expect(children.reduce((sum, child) => sum + child.work, 0)).toBeLessThanOrEqual(work);
    expect(wallMs).toBeGreaterThan(0);
  }
  const planning = descend(profile.root).find(({ activity }) => activity === 'planning')!;
  expect(planning.children.find(({ subject }) => subject?.name === 'sailing')).toMatchObject({
    activity: 'simulating',
    drive: { name: 'delivery' },
    group: { name: 'primary' },
  });
});
