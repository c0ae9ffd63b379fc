import { expect, test } from 'vitest';
import { programOf } from '../language/test-support.ts';
import { createRun } from '../run/create-run.ts';
import { runText } from '../run/test-support.ts';
import { DEFAULT_SETTINGS } from '../settings/settings.ts';
import { at, HARBOUR, inject, program, say } from './test-support.ts';

/** Runs without a trace. Each problem comes with the line that it points at. */
function outcome(source: string) {
  const text = HARBOUR + source;
  const compiled = programOf(text);
  const problems: { message: string; line: string | undefined }[] = [];
  const run = createRun(compiled, DEFAULT_SETTINGS, {
    onReport: (report) => {
      if (report.kind !== 'problem') return;
      problems.push({ message: report.message, line: text.split('\n')[compiled.locate(report.site).line - 1] });
    },
  });
  return { status: run.advance(Infinity), problem: problems.at(-1) };
}

const again = (prods: string, first = '1') =>
  program('again', { inputs: '(ptn c:(crate x: :) [])', prods }) + at(10, inject(`(crate ${first} 1)`));
const many = (count: number) => `[${Array.from({ length: count }, (_, n) => n).join(' ')}]`;
const forEach = (set: string, prods: string) => `(red ${set} [(ptn : []) [${prods}]] [])`;
const doublings = Array.from({ length: 40 }, (_, n) => `d${n + 1}:[d${n} d${n}]`).join(' ');
const rebirth = inject('(ins this.code [] RUN_ONCE 0us STATIC SILENT)', { sln: 0, more: '1' });
const flood = (prods: string) =>
  `again:(pgm [] [] [] ${forEach(many(2000), prods)} 1) |[]
(ipgm again [] RUN_ALWAYS 1us STATIC SILENT 1) [[SYNC_ONCE now 0 forever harbour nil 1]]`;

test('a program that feeds itself is named, and time goes on', () => {
  const { status, problem } = outcome(again(inject('(crate x 1)')));
  expect(status).toBe('finished');
  expect(problem?.message).toMatch(/"again" led to further ones 100 times/);
});

test.each([
  ['two answers to each input', again(inject('(crate x 1)').repeat(2)), /reductions are waiting/],
  ['a value that doubles', again(inject('(crate [x x] 1)')), /100,000 parts/],
  ['a value that nests', again(inject('(crate [x] 1)')), /nested more than 190 deep/],
  ['labels that double', again(say('big', `d0:[x] ${doublings}`)), /100,000 parts/],
  ['a red that squares', again(say('big', forEach('x', forEach('x', '1'))), many(5000)), /100,000 parts/],
  [
    'a red that squares its work',
    again(say('slow', `(red x [(ptn : [${forEach('x', '')}]) [1]] [])`), many(5000)),
    /1,000,000 elements/,
  ],
  [
    'a program that starts itself',
    program('again', { prods: rebirth, mode: 'RUN_ONCE 0us STATIC SILENT' }),
    /timers were set/,
  ],
  ['views that never end', flood(inject('(boat 1 1)', { sln: 0, res: 'forever' })), /views injected/],
  ['injections that never come due', flood(inject('self', { delayMs: 9000 })), /are waiting/],
  [
    'a join of everything with everything',
    program('again', { inputs: `${'(ptn (boat : :) []) '.repeat(4)}(ptn (berth : :) [])`, prods: '' }) +
      at(10, inject('(boat 1 1)').repeat(100)),
    /partial matches/,
  ],
])('%s: the run ends with an error at the program', (_, text, limit) => {
  const { status, problem } = outcome(text);
  expect(status).toBe('failed');
  expect(problem?.message).toMatch(limit);
  expect(problem?.message).toContain('"again"');
  expect(problem?.line).toContain('again');
});

test('objects that each refer twice to the last print in bounded text', () => {
  const next = inject('(fact (crate [f f] 1) now now 1 1)', { delayMs: 10, host: 'stdin' });
  const chain = program('chain', {
    inputs: '(ptn f:(fact (crate ::) ::) [])',
    prods: say('f', 'f') + next,
    host: 'stdin',
  });
  const { status, probes } = runText(
    HARBOUR + chain + at(0, inject('(fact (crate 1 1) now now 1 1)', { host: 'stdin' })),
  );
  expect(status).toBe('finished');
  expect(probes.length).toBeGreaterThan(90);
  expect(probes.at(-1)?.length).toBeLessThan(10_000);
});
