/** The first few cases of each trial. `npm run fuzz` goes on from here. */
import { expect, test } from 'vitest';
import { scratch } from '../../cli/scratch.ts';
import { Dice } from './dice.ts';
import { TRIALS } from './trials.ts';

const CASES = 6;

test.for(Object.entries(TRIALS))('%s: no crash, no hang and no second trace', async ([, trial]) => {
  const accepted: boolean[] = [];
  for (let seed = 1; seed <= CASES; seed++) accepted.push(await trial(new Dice(seed), scratch()()));
  expect(accepted).toContain(true);
});
