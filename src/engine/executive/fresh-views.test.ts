import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runText } from '../run/test-support.ts';
import { at, HARBOUR, inject, say } from './test-support.ts';

const start = (code: string, args = '') =>
  inject(`(ins ${code} [${args}] RUN_ALWAYS 0us STATIC SILENT)`, { sln: 0, more: '1' });

test('a program that starts late fires as if it had been there since the last update', () => {
  const load = fc.constantFrom('1', '2', '"a"', 'self', 'nil', '5ms', '[1 2]', '[2 [self]]', '(boat 1 1)', 'b1');
  const skeleton = fc.oneof(load, fc.constantFrom(':', '[1 ::]', '[: [(ont :)]]', '(boat : :)'));
  const pattern = fc.tuple(fc.constantFrom('ptn', 'ptn', '|ptn'), skeleton);
  const property = fc.property(fc.array(load, { minLength: 20, maxLength: 30 }), pattern, (loads, [head, shape]) => {
    const shown = head === 'ptn' ? 'c' : '';
    const code = `b1:(boat 1 1) |[]\nlate:(pgm [] [(${head} c:(crate ${shape} :) [])] [] [${say('got', shown)}] 1) |[]\n`;
    const crates = loads.map((item) => inject(`(crate ${item} 1)`));
    const probes = (...prods: string[]) => runText(HARBOUR + code + at(10, ...prods), { run_time: 50 }).probes;
    expect(probes(...crates, start('late'))).toEqual(probes(start('late'), ...crates));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a view is fresh only until the next update', () => {
  const code = `late:(pgm [] [(ptn (boat n: :) [])] [] [${say('got', 'n')}] 1) |[]\n`;
  const text = code + at(90, inject('(boat 1 1)')) + at(110, inject('(boat 2 1)')) + at(120, start('late'));
  expect(runText(HARBOUR + text).probes).toEqual(['120 got 2']);
});

test('a thousand programs that start among a thousand fresh views are each offered only their own', () => {
  const numbers = Array.from({ length: 1000 }, (_, n) => n);
  const code = `one:(pgm [(ptn n: [])] [(ptn (boat n :) [])] [] [${say('got', 'n')}] 1) |[]\n`;
  const boats = at(10, ...numbers.map((n) => inject(`(boat ${n} 1)`)));
  // Offering every view to every program would overflow the queue of reductions.
  const { status, probes } = runText(HARBOUR + code + boats + at(20, ...numbers.map((n) => start('one', String(n)))));
  expect([status, probes]).toEqual(['finished', numbers.map((n) => `20 got ${n}`)]);
});
