import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ReplicodeClass } from './classes.ts';
import { equalValues } from './equality.ts';
import { valuesMatch } from './matching.ts';
import { PatternIndex, type Matching } from './pattern-index.ts';
import { Duration } from './time.ts';
import { Atom, Expression, isSet, ObjectValue, partsOf, Wildcard, type Value } from './value.ts';

const ENT = new ReplicodeClass('ent', 'object', ['psln_thr']);
const MARKER = new ReplicodeClass('mk.val', 'object', ['obj', 'attr', 'val', 'psln_thr']);
const PAIR = new ReplicodeClass('pair', 'structure', ['a', 'b']);
const [HAND, CUBE] = [0, 1].map((id) => new ObjectValue(ENT, [1], 0, id, undefined));
const MARKED = new ObjectValue(MARKER, [HAND!, CUBE!, 1, 1], 0, 2, undefined);
const LEAVES: Value[] = [
  1,
  1.000001,
  2,
  'a',
  null,
  true,
  new Duration(1),
  new Atom('fid', 'a'),
  HAND!,
  CUBE!,
  MARKED,
  Wildcard.ONE,
];

const { value: anyValue } = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...LEAVES),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.tuple(tie('value'), tie('value')).map((members) => new Expression(PAIR, members)),
    fc.tuple(tie('value'), tie('value'), tie('value')).map((members) => new Expression(MARKER, [...members, 1])),
  ),
}));

/** The value with some parts opened, and some references written in place, so that it is likely to match. */
function blur(value: Value, dice: Iterator<number, number>): Value {
  const roll = dice.next().value;
  if (roll === 0) return Wildcard.ONE;
  if (roll === 1 && typeof value === 'number') return value + 0.000001;
  if (value instanceof ObjectValue && roll !== 1) return value;
  const parts = partsOf(value).map((part) => blur(part, dice));
  if (value instanceof Expression) return new Expression(value.cls, parts);
  return isSet(value) ? parts : value;
}

function matchesExactly(pattern: Value, value: Value): boolean {
  if (pattern === Wildcard.ONE) return true;
  if (pattern instanceof ObjectValue) return pattern === value;
  if (!isSet(pattern) && !(pattern instanceof Expression)) return equalValues(pattern, value);
  const isAlike = isSet(pattern) ? isSet(value) : value instanceof Expression && value.cls === pattern.cls;
  const [wanted, parts] = [partsOf(pattern), partsOf(value)];
  return isAlike && wanted.length === parts.length && wanted.every((part, i) => matchesExactly(part, parts[i] ?? null));
}

const MATCHERS: [Matching, (pattern: Value, value: Value) => boolean][] = [
  ['exact', matchesExactly],
  ['tolerant', (pattern, value) => valuesMatch(pattern, value, { absolute: 0.00001, relative: 0, timeUs: 1 })],
];

test.each(MATCHERS)(
  '%s: it finds all that a full scan does, in order, and nothing that was removed',
  (mode, matches) => {
    const entries = fc.array(fc.record({ value: anyValue, isRemoved: fc.boolean() }), { minLength: 5, maxLength: 20 });
    const property = fc.property(entries, fc.infiniteStream(fc.nat(5)), (entries, dice) => {
      const index = new PatternIndex<{ order: number }>(mode);
      const items = entries.map(({ value, isRemoved }, i) => ({ order: -i, pattern: blur(value, dice), isRemoved }));
      const handles = items.map((item) => index.add(item.pattern, item));
      for (const [i, item] of items.entries()) if (item.isRemoved) index.remove(handles[i]!, item);
      const kept = items.filter(({ isRemoved }) => !isRemoved).reverse();

      for (const input of entries.flatMap(({ value }) => [value, blur(value, dice)])) {
        const found = index.find(input);
        expect(found).toEqual(kept.filter((item) => found.includes(item) || matches(item.pattern, input)));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  },
);

test.each(MATCHERS)('%s: it leaves out patterns about another object, and gives an item once', (mode) => {
  const about = (object: Value) => new Expression(MARKER, [object, CUBE!, Wildcard.ONE, Wildcard.ONE]);
  const index = new PatternIndex<{ order: number }>(mode);
  const [hand, cube] = [{ order: 1 }, { order: 2 }];
  index.add(about(HAND!), hand);
  index.add(Wildcard.ONE, hand);
  index.add(about(CUBE!), cube);
  expect(index.find(MARKED)).toEqual([hand]);
});
