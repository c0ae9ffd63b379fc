/** Arithmetic on `vec2`, `vec3`, `vec` and `quat`. Every function gives `undefined` for operands that do not fit. */
import { Expression, isSet, type Value } from './value.ts';

type Quaternion = readonly [real: number, i: number, j: number, k: number];

export function isVector(value: Value | undefined): value is Expression {
  if (!(value instanceof Expression)) return false;
  const { role } = value.cls;
  return role === 'vec2' || role === 'vec3' || role === 'vec' || role === 'quat';
}

export function componentsOf(vector: Expression): readonly number[] | undefined {
  const members = vector.cls.role === 'vec' ? vector.members[0] : vector.members;
  return isSet(members) && members.every((member) => typeof member === 'number') ? members : undefined;
}

export function vectorLike({ cls }: Expression, components: number[]): Expression | undefined {
  if (!components.every((x) => x > -Infinity)) return undefined;
  return new Expression(cls, cls.role === 'vec' ? [components] : components);
}

function zip(a: Expression, b: Value, combine: (x: number, y: number) => number): number[] | undefined {
  if (!isVector(b) || a.cls !== b.cls) return undefined;
  const [xs, ys] = [componentsOf(a), componentsOf(b)];
  if (xs === undefined || ys?.length !== xs.length) return undefined;
  return xs.map((x, i) => combine(x, ys[i] ?? 0));
}

export function addVectors(a: Expression, b: Value, signOfB: 1 | -1): Value | undefined {
  const sums = zip(a, b, (x, y) => x + signOfB * y);
  return sums && vectorLike(a, sums);
}

export function multiplyVector(a: Expression, b: Value): Value | undefined {
  if (a.cls.role !== 'quat') return typeof b === 'number' ? mapVector(a, (x) => x * b) : undefined;
  const [p, q] = [quaternionOf(a), quaternionOf(b)];
  return p && q && vectorLike(a, hamiltonProduct(p, q));
}

/** For quaternions, the rotation from `b` to `a`, with a real part that is not negative. */
export function divideVector(a: Expression, b: Value): Value | undefined {
  if (a.cls.role !== 'quat') return typeof b === 'number' && b !== 0 ? mapVector(a, (x) => x / b) : undefined;
  const [p, q] = [quaternionOf(a), quaternionOf(b)];
  if (p === undefined || q === undefined) return undefined;
  const rotation = hamiltonProduct([q[0], -q[1], -q[2], -q[3]], p);
  return vectorLike(a, (rotation[0] ?? 0) < 0 ? rotation.map((x) => 0 - x) : rotation);
}

/** Euclidean for vectors; the angle between them for quaternions. */
export function vectorDistance(a: Expression, b: Value): number | undefined {
  const isQuaternion = a.cls.role === 'quat';
  const sum = zip(a, b, isQuaternion ? (x, y) => x * y : (x, y) => (x - y) ** 2)?.reduce((x, y) => x + y, 0);
  if (sum === undefined || Number.isNaN(sum)) return undefined;
  return isQuaternion ? Math.acos(Math.min(1, 2 * sum ** 2 - 1)) : Math.sqrt(sum);
}

export function mapVector(vector: Expression, change: (x: number) => number): Value | undefined {
  const components = componentsOf(vector);
  return components && vectorLike(vector, components.map(change));
}

function quaternionOf(value: Value): Quaternion | undefined {
  const parts = isVector(value) && value.cls.role === 'quat' ? componentsOf(value) : undefined;
  return parts && [parts[0] ?? 0, parts[1] ?? 0, parts[2] ?? 0, parts[3] ?? 0];
}

/** Rounded to two decimals, as in OpenAERA, whose seeds rely on rotations matching after a round trip. */
function hamiltonProduct([a, b, c, d]: Quaternion, [e, f, g, h]: Quaternion): number[] {
  return [
    a * e - b * f - c * g - d * h,
    a * f + b * e + c * h - d * g,
    a * g - b * h + c * e + d * f,
    a * h + b * g - c * f + d * e,
  ].map((x) => (Math.sign(x) * Math.round(Math.abs(x) * 100)) / 100 + 0);
}
