/** The first few cases of each trial. `npm run fuzz` goes on from here. */
import { expect, test } from 'vitest';
import { command, eventsOf } from '../../cli/harness.ts';
import { scratch } from '../../cli/scratch.ts';
import { Dice } from './dice.ts';
import { TRIALS } from './trials.ts';

/** It goes past the first number only until a case is accepted, and so gets beyond the parser. */
const [CASES, MOST_CASES] = [4, 30];

test.for(Object.entries(TRIALS))('%s: no crash, no hang and no second trace', async ([, trial]) => {
  const accepted: boolean[] = [];
  for (let seed = 1; seed <= (accepted.includes(true) ? CASES : MOST_CASES); seed++)
    accepted.push(await trial(new Dice(seed), scratch()()));
  expect(accepted).toContain(true);
});

test.for([370, 393, 489])('a recording with a malformed setting or event is no crash: case %d', async (seed) => {
  expect(await TRIALS.recording!(new Dice(seed), scratch()())).toBe(false);
});

test('generated Masterplans act, predict and learn', async () => {
  const kinds = new Set<string>();
  const missing = () => ['command', 'predicted', 'learned'].filter((kind) => !kinds.has(kind));
  for (let seed = 1; seed <= MOST_CASES && missing().length > 0; seed++) {
    const folder = scratch()();
    await TRIALS.executive!(new Dice(seed), folder);
    for (const { kind } of eventsOf((await command('run', folder, '--json', '--for', '500ms')).stdout)) kinds.add(kind);
  }
  expect(missing()).toEqual([]);
});
