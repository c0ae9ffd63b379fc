import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runText } from '../../run/test-support.ts';
import { at, HARBOUR, inject, program, say, type ProgramParts } from '../test-support.ts';

/** The objects arrive 10 ms apart, from 10 ms on. */
function joined(parts: Omit<ProgramParts, 'prods'>, shown: string, objects: readonly string[], res = 9) {
  const arrivals = at(0, ...objects.map((object, i) => inject(object, { delayMs: 10 * (i + 1), res })));
  return runText(HARBOUR + program('join', { ...parts, prods: say('got', shown) }) + arrivals).probes;
}

const [BOAT_1, BOAT_2, BOAT_3] = ['(boat 1 1)', '(boat 2 1)', '(boat 3 1)'] as const;
const [BERTH_1, BERTH_2] = ['(berth 1 1)', '(berth 2 1)'] as const;
const BOAT_AND_BERTH = '(ptn (boat a: :) []) (ptn (berth b: :) [])';

test('each combination fires once, and not once for each way of assigning it', () => {
  const inputs = '(ptn (boat a: :) []) (ptn (boat b: :) [])';
  expect(joined({ inputs }, 'a b', [BOAT_1, BOAT_2, BOAT_3]).toSorted()).toEqual([
    '20 got 1 2',
    '30 got 1 3',
    '30 got 3 2',
  ]);
});

test('RUN_ONCE fires once, though an input completes two matches', () => {
  const parts = { inputs: BOAT_AND_BERTH, mode: 'RUN_ONCE 0us STATIC SILENT' };
  expect(joined(parts, 'b', [BOAT_1, BOAT_2, BERTH_1, BERTH_2])).toEqual(['30 got 1']);
});

test('a partial match lapses when it is older than the time scope', () => {
  const parts = { inputs: BOAT_AND_BERTH, mode: 'RUN_ALWAYS 10ms STATIC SILENT' };
  expect(joined(parts, 'a', [BOAT_1, BOAT_2, BERTH_1])).toEqual(['30 got 2']);
});

test.each([
  ['VOLATILE', []],
  ['STATIC', ['110 got 1']],
])('a %s program and an input that has died', (mode, expected) => {
  const objects = [BOAT_1, ...Array.from({ length: 9 }, () => '(crate 0 1)'), BERTH_1];
  expect(joined({ inputs: BOAT_AND_BERTH, mode: `RUN_ALWAYS 0us ${mode} SILENT` }, 'a', objects, 1)).toEqual(expected);
});

describe.each([
  ['a variable', '(ptn (boat a: :) []) (ptn (berth a :) [])'],
  ['a path', '(ptn x:(boat a: :) []) (ptn (berth x.id :) [])'],
  ['a guard', '(ptn (boat a: :) []) (ptn (berth b: :) [(= a b)])'],
  ["a guard's label", '(ptn (boat a: :) [c:(+ a 0)]) (ptn (berth b: :) [(= b c)])'],
])('patterns that share %s agree', (_, inputs) => {
  test('in any order of arrival', () => {
    expect(joined({ inputs }, 'a', [BOAT_1, BERTH_2, BERTH_1])).toEqual(['30 got 1']);
    expect(joined({ inputs }, 'a', [BERTH_2, BERTH_1, BOAT_1])).toEqual(['30 got 1']);
  });
});

test('a |ptn waits for the variable that it shares', () => {
  const inputs = '(ptn (boat a: :) []) (|ptn (berth a :) [])';
  expect(joined({ inputs }, 'a', [BERTH_2, BOAT_1])).toEqual(['20 got 1']);
  expect(joined({ inputs }, 'a', [BERTH_1, BOAT_1])).toEqual([]);
});

test('looking partial matches up gives what trying them all does', () => {
  const classes = ['boat', 'berth', 'crate'] as const;
  const arrival = fc.tuple(fc.constantFrom(...classes), fc.nat(3));
  const property = fc.property(fc.array(arrival, { minLength: 15, maxLength: 40 }), fc.nat(20), (arrivals, scope) => {
    const inputs = '(ptn (boat a: x:) []) (ptn (berth a y:) []) (ptn (crate a z:) [])';
    const objects = arrivals.map(([name, key], i) => `(${name} ${key} ${i})`);
    const fired = joined({ inputs, mode: `RUN_ALWAYS ${scope * 10}ms STATIC SILENT` }, 'x y z', objects);

    const [boats = [], berths = [], crates = []] = classes.map((name) =>
      [...arrivals.keys()].filter((i) => arrivals[i]?.[0] === name),
    );
    const expected = boats
      .flatMap((x) => berths.flatMap((y) => crates.map((z) => [x, y, z])))
      .filter((triple) => new Set(triple.map((i) => arrivals[i]?.[1])).size === 1)
      .filter((triple) => scope === 0 || Math.max(...triple) - Math.min(...triple) <= scope)
      .map((triple) => `${10 * (Math.max(...triple) + 1)} got ${triple.join(' ')}`);
    expect(fired.toSorted()).toEqual(expected.toSorted());
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
