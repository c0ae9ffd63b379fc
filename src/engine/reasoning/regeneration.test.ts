/** The executive raises no drive. Programs in the group `drives` do, on a timer or at the outcome of the last. */
import { expect, test } from 'vitest';
import type { FinishedRun } from '../run/test-support.ts';
import { commandsIn, outcomesIn, Seed } from './test-support.ts';

function raising(drive: string, delayMs: number = 0): string[] {
  const at = `(+ now ${delayMs}ms)`;
  return [
    `(inj [Target:(fact ${drive} ${at} (+ ${at} 290ms) 1 1) []])`,
    '(inj [Wanted:(goal Target self nil 1) []])',
    `(inj [(fact Wanted ${at} ${at} 1 1) [SYNC_ONCE ${at} 1 30 primary nil]])`,
  ];
}

function raisings({ of }: FinishedRun): string[] {
  return of('drive-raised').map(({ atUs, priority }) => `${atUs / 1000} ${priority}`);
}

test('a program raises a drive again at each outcome, which gives a failed plan another chance', () => {
  const outcome = '(success (fact (goal (fact firing ::) ::) ::) ::)';
  const run = new Seed(1000)
    .action('stoking', { command: 'stoke kiln', needs: ['kiln heat cold'], gives: ['kiln heat hot'] })
    .drive('firing', 'kiln heat hot', { atMs: [110], byMs: 400 })
    .program([`(|fact ${outcome} ::)`], [], raising('firing', 10), 'drives')
    .program([`(fact ${outcome} ::)`], [], raising('firing', 310), 'drives')
    .steady(['kiln heat cold'], 100, 500)
    .facts(500, ['kiln heat hot'])
    .facts(800, ['kiln heat cold'])
    .run();
  expect(raisings(run)).toEqual(['110 1', '410 1', '810 1']);
  expect(outcomesIn(run, 'drive')).toEqual(['400 failed', '500 met']);
  expect(commandsIn(run)).toEqual(['160 stoke kiln', '460 stoke kiln', '860 stoke kiln']);
});

test('a higher threshold in the group of drives stops the programs of low priority', () => {
  const seed = new Seed(3000).program([], [], ['(set [drives.act_thr 0.5])'], 'script');
  for (const [drive, priority] of Object.entries({ feeding: 0.75, dusting: 0.25 })) {
    seed.drive(drive, `house needs no_${drive}`, { atMs: [] });
    seed.add(`keep_${drive}:(pgm [] [] [] [${raising(drive).join(' ')}] 1) |[]
(ipgm keep_${drive} [] RUN_ALWAYS 900ms STATIC SILENT 1) [[SYNC_ONCE now 0 forever drives nil ${priority}]]`);
  }
  // The threshold moves at the group's first update, after 2 s.
  expect(raisings(seed.run())).toEqual(['900 0.75', '900 0.25', '1800 0.75', '1800 0.25', '2700 0.75']);
});
