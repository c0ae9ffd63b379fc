import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '../cli/scratch.ts';
import { Kills, VICTIMS } from './kills.ts';

// `npm run bench:kills` makes 200 rounds.
test.skipIf(process.platform === 'win32')('a kill of each party loses nothing', async () => {
  const kills = new Kills(scratch()());
  onTestFinished(() => kills.end());
  for (const [seed, victim] of VICTIMS.entries()) expect(await kills.round(seed)).toMatchObject({ victim });
});
