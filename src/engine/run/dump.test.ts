import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { anyHarbour, at, group, HARBOUR, inject, program, say } from '../executive/test-support.ts';
import { findings, programOf } from '../language/test-support.ts';
import { DEFAULT_SETTINGS } from '../settings/settings.ts';
import type { DumpOptions } from './contract.ts';
import { createRun } from './create-run.ts';

const CLASSES = HARBOUR.replaceAll(/^\w.*$/gm, '');
const STANDARD_LABELS = new Set(programOf('').definitions.map(({ object }) => object.label));

function entries(text: string, keepInvalidatedObjects: boolean, options?: DumpOptions) {
  const run = createRun(programOf(text), { ...DEFAULT_SETTINGS, run_time: 450 }, { keepInvalidatedObjects });
  run.advance(Infinity);
  return [...run.dump(options)].filter((entry) => !entry.startsWith('>'));
}

/** What the compiler finds in a dump without its numbers, and without what the library defines anyway. */
function findingsIn(dumped: readonly string[]) {
  const definitions = dumped.map((entry) => entry.replace(/^\d*\(\d+\) /, ''));
  return findings(CLASSES + definitions.filter((entry) => !STANDARD_LABELS.has(entry.split(':')[0])).join(''));
}

describe.each([true, false])('with dead objects kept: %s, the dump compiles', (keeps) => {
  test('for any groups and views', () => {
    const property = fc.property(anyHarbour, (text) => {
      expect(findingsIn(entries(text, keeps))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 10 });
  });

  const writer = `(inj [(pgm [] [] [] [${say('x', 'y:(+ 1 2) y (\\ now)')}] 1) [SYNC_ONCE now 0 9 harbour nil]])`;
  test.each([
    ['casts', program('p', { inputs: '(ptn (crate v#vec2: :) [])', prods: say('x', 'v.x w#vec2:(+ v v) w.y') })],
    ['a program written by a program', at(10, writer)],
    [
      'groups with views in each other',
      group('bay', {}, '[[SYNC_ONCE now 0 9 harbour nil COV_OFF 0]]') +
        at(10, inject('harbour', { host: 'bay', more: 'COV_OFF 0' })),
    ],
    [
      'a group with a view in one that notifies it',
      group('bay') + at(10, inject('office', { host: 'bay', more: 'COV_OFF 0' })),
    ],
    [
      'extreme values',
      at(10, inject('(crate [1e30 1e-30 forever MAX_TIME (- EPOCH 5ms) (+ now MAX_TIME) -5us |nb exe] 1)')),
    ],
    [
      'reduction markers',
      program('p', { prods: `${inject('(boat 1 1)')} (cmd speak [1] 1)`, mode: 'RUN_ONCE 410ms STATIC NOTIFY' }),
    ],
    ['readings', at(10, '(cmd ready ["ball" self] 1)')],
  ])('for %s', (_, text) => {
    expect(findingsIn(entries(HARBOUR + text, keeps))).toEqual([]);
  });
});

test('a payload gets an entry of its own before its fact, and a dead object is there only if it is kept', () => {
  const text = HARBOUR + at(10, inject('(fact (boat 0.123456789 1) now now 1 1)'), inject('(berth 1 1)', { res: 1 }));
  const unnamed = (keeps: boolean) => entries(text, keeps, { ignoreNamedObjects: true }).join('');
  expect(unnamed(false)).toMatch(
    /^boat0:\(boat 0.123457 1\) \|\[\]\n\nfact_\d+:\(fact boat0 0s:10ms:0us 0s:10ms:0us 1 1\) \[\]\n {3}\[0 0s:10ms:0us 1 5 harbour office\]\n\n/,
  );
  expect(unnamed(false)).not.toContain('berth');
  expect(unnamed(true)).toMatch(/berth_\d+:\(berth 1 1\) \|\[\]/);
});

test('a made-up label gives way to one from the sources', () => {
  const text = `${HARBOUR}boat0:(ent 1) |[]\n${at(10, inject('(fact (boat 1 1) now now 1 1)'))}`;
  expect(entries(text, false).join('')).toContain('(fact boat0a ');
});
