import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pack, unpack } from './packing.ts';

const numbers = fc.oneof(fc.integer(), fc.nat(9), fc.maxSafeInteger(), fc.double()).map((number) => number + 0);
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(numbers, fc.string({ unit: 'binary' }), fc.constantFrom(true, false, null, undefined, '\uD800')),
    fc.array(numbers, { maxLength: 40, size: 'max' }),
    fc.array(tie('data'), { maxLength: 4 }),
    fc.dictionary(fc.constantFrom('a', 'b', '7', '', '__proto__'), tie('data'), { noNullPrototype: true }),
  ),
}));

test('any plain data comes back as it was', () => {
  const property = fc.property(fc.array(data, { maxLength: 30, size: 'max' }), (given) => {
    expect(unpack(pack(given))).toEqual(given);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a field that counts upwards takes a byte', () => {
  const events = Array.from({ length: 50_000 }, (_, at) => ({ seq: 2 ** 40 + at, kind: 'probe' }));
  const bytes = pack(events);
  expect(bytes.length).toBeLessThan(3.01 * events.length);
  expect(JSON.stringify(unpack(bytes))).toBe(JSON.stringify(events));
});
