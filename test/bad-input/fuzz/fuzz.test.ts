/** The first few cases of each trial. `npm run fuzz` goes on from here. */
import { expect, test } from 'vitest';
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
