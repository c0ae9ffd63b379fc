/** What a value may be, as a set of kinds. What an operator makes of them is found by trying the real operator. */
import { ReplicodeClass } from '../../../terms/classes.ts';
import { BINARY_OPERATORS } from '../../../terms/operators.ts';
import { Duration, Timestamp } from '../../../terms/time.ts';
import { Expression, isSet, ObjectValue, type Value } from '../../../terms/value.ts';
import { isVector } from '../../../terms/vectors.ts';

/** A bit for each kind. */
export type Kinds = number;

export const Kind = {
  NUMBER: 1,
  DURATION: 2,
  TIMESTAMP: 4,
  VECTOR: 8,
  OBJECT: 16,
  INTERVAL: 32,
  OTHER: 64,
  ANY: 127,
} as const;

const DESCRIPTIONS: ReadonlyMap<Kinds, string> = new Map([
  [Kind.NUMBER, 'a number'],
  [Kind.DURATION, 'a duration'],
  [Kind.TIMESTAMP, 'a timestamp'],
  [Kind.VECTOR, 'a vector'],
  [Kind.OBJECT, 'an object'],
  [Kind.INTERVAL, 'an interval'],
]);

/** The last stands for all that no arithmetic takes. */
const SAMPLES: readonly (readonly [Kinds, Value])[] = [
  [Kind.NUMBER, 3],
  [Kind.DURATION, new Duration(1000)],
  [Kind.TIMESTAMP, new Timestamp(5000)],
  [Kind.VECTOR, new Expression(new ReplicodeClass('vec2', 'structure', ['x', 'y']), [1, 2])],
  [Kind.VECTOR, new Expression(new ReplicodeClass('quat', 'structure', ['x', 'y', 'z', 'w']), [1, 0, 0, 0])],
  [Kind.OBJECT | Kind.INTERVAL | Kind.OTHER, true],
];

/** By operator: the kinds of its result for each pair of samples. */
const RESULTS: ReadonlyMap<string, readonly (readonly Kinds[])[]> = new Map(
  [...BINARY_OPERATORS].map(([name, operator]) => [
    name,
    SAMPLES.map(([, a]) =>
      SAMPLES.map(([, b]) => operator(a, b)).map((result) => (result === undefined ? 0 : kindOf(result))),
    ),
  ]),
);

/** Of a value as it is written. What has yet to be computed, and `nil`, could stand for anything. */
export function kindOf(value: Value): Kinds {
  if (typeof value === 'number') return Kind.NUMBER;
  if (typeof value === 'boolean' || typeof value === 'string' || isSet(value)) return Kind.OTHER;
  if (value instanceof Duration) return Kind.DURATION;
  if (value instanceof Timestamp) return Kind.TIMESTAMP;
  if (value instanceof ObjectValue) return Kind.OBJECT;
  if (!(value instanceof Expression)) return Kind.ANY;
  const { cls } = value;
  if (cls.role === 'ti') return Kind.INTERVAL;
  return isVector(value) ? Kind.VECTOR : cls.name === '_now' ? Kind.TIMESTAMP : Kind.ANY;
}

/** 0 if the operator always fails. Nothing if it is not one of two operands. */
export function resultKinds(operator: string, left: Kinds, right: Kinds): Kinds | undefined {
  const table = RESULTS.get(operator);
  if (table === undefined) return undefined;
  let kinds = 0;
  for (let a = 0; a < SAMPLES.length; a++) {
    if ((SAMPLES[a]![0] & left) === 0) continue;
    for (let b = 0; b < SAMPLES.length; b++) if ((SAMPLES[b]![0] & right) !== 0) kinds |= table[a]![b]!;
  }
  return kinds;
}

/** Of the member at `index` of a fact or a `ti`. */
export function isTiming({ cls }: Expression, index: number): boolean {
  return cls.isFact ? index === 1 || index === 2 : cls.role === 'ti';
}

export function describeKinds(kinds: Kinds): string {
  if (kinds === Kind.ANY) return 'anything';
  const known = [...DESCRIPTIONS].filter(([kind]) => (kind & kinds) !== 0).map(([, text]) => text);
  return known.join(' or ') || 'no quantity';
}
