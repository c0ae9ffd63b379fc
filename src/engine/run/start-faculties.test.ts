import { expect, test } from 'vitest';
import { programOf } from '../language/test-support.ts';
import { DEFAULT_SETTINGS } from '../settings/settings.ts';
import { createRun } from './create-run.ts';
import { loadParts } from './parts.ts';

const BELL = '!dfn (ring)\n!load bell.world\n';
const withFaculty = (
  settings: string,
) => `${BELL}own:(icpp_pgm "curiosity" [["commands" [(cmd ring |[] 1)]] ${settings}]
RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever primary nil 1]]\n`;

/** The commands and warnings of a run whose seed is edited after a second. */
async function edited(before: string, after: string): Promise<string[]> {
  const program = programOf(before, { 'bell.world': 'on ring\n' });
  await loadParts(program);
  const told: string[] = [];
  const run = createRun(
    program,
    { ...DEFAULT_SETTINGS, run_time: 2000 },
    {
      onEvent(event) {
        if (event.kind === 'command') told.push(`ring ${event.atUs / 1000}`);
        if (event.kind === 'problem') told.push(event.code);
      },
    },
  );
  run.advance(Infinity, 1_000_000);
  expect(run.apply({ kind: 'define', files: { seed: after } })).toMatchObject({ status: 'applied' });
  run.advance(Infinity);
  return told;
}

test('a faculty whose settings are edited in a run goes on from what it has learned', async () => {
  const told = await edited(withFaculty(''), withFaculty('["confirmations" 3]'));
  expect(told).toEqual(['ring 320', 'ring 420', 'ring 1320']);
});

test('one that the run began without asks for a restart, even if its code is at hand', async () => {
  await loadParts(programOf(withFaculty(''), { 'bell.world': '' }));
  expect(await edited(BELL, withFaculty(''))).toEqual(['faculty-not-loaded']);
});
