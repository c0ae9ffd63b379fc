/** The operators that depend on nothing but their operands. `undefined` means that the operator fails. */
import { equalValues } from './equality.ts';
import { Duration, MAX_TIME_US, Timestamp } from './time.ts';
import { Expression, isSet, type Value } from './value.ts';
import { addVectors, divideVector, isVector, multiplyVector, vectorDistance } from './vectors.ts';

type Result = Value | undefined;
export type UnaryOperator = (operand: Value) => Result;
export type BinaryOperator = (a: Value, b: Value) => Result;

function numberResult(value: number): number | undefined {
  return Number.isNaN(value) || value === -Infinity ? undefined : value;
}

/** Cuts a fraction toward zero, unless it is only the rounding error of a product such as 100000 × 0.29. */
function wholeUs(us: number): number | undefined {
  if (!Number.isFinite(us)) return undefined;
  const nearest = Math.round(us);
  return Math.min(MAX_TIME_US, Math.abs(us - nearest) < 1e-7 ? nearest : Math.trunc(us)) + 0;
}

function duration(us: number): Result {
  const whole = wholeUs(us);
  return whole === undefined ? undefined : new Duration(whole);
}

/** Moves a time by a duration, or by a number of microseconds. */
function shift(time: Timestamp | Duration, by: Value, sign: 1 | -1): Result {
  const us = by instanceof Duration ? by.us : typeof by === 'number' ? wholeUs(by) : undefined;
  if (us === undefined) return undefined;
  const moved = Math.min(MAX_TIME_US, time.us + sign * us);
  return time instanceof Timestamp ? new Timestamp(moved) : new Duration(moved);
}

export function add(a: Value, b: Value): Result {
  if (typeof a === 'number' && typeof b === 'number') return numberResult(a + b);
  if (a instanceof Timestamp) return shift(a, b, 1);
  if (b instanceof Timestamp) return shift(b, a, 1);
  if (a instanceof Duration) return shift(a, b, 1);
  if (b instanceof Duration) return shift(b, a, 1);
  return isVector(a) ? addVectors(a, b, 1) : undefined;
}

function subtractNumbers(a: number, b: number): Result {
  if (a === Infinity) return a;
  return b === Infinity ? 0 : numberResult(a - b);
}

export function subtract(a: Value, b: Value): Result {
  if (typeof a === 'number' && typeof b === 'number') return subtractNumbers(a, b);
  if (a instanceof Timestamp && b instanceof Timestamp) return new Duration(a.us - b.us);
  if (a instanceof Timestamp || a instanceof Duration) return shift(a, b, -1);
  return isVector(a) ? addVectors(a, b, -1) : undefined;
}

/** A finite number beside a duration counts microseconds. */
function magnitude(value: Value): number | undefined {
  if (value instanceof Duration) return value.us;
  return typeof value === 'number' && value !== Infinity ? value : undefined;
}

export function multiply(a: Value, b: Value): Result {
  if (typeof a === 'number' && typeof b === 'number') {
    return (a === Infinity && b <= 0) || (b === Infinity && a <= 0) ? 0 : numberResult(a * b);
  }
  if (isVector(a)) return multiplyVector(a, b);
  if (isVector(b)) return multiplyVector(b, a);
  const x = magnitude(a);
  const y = magnitude(b);
  if (x === undefined || y === undefined) return undefined;
  return a instanceof Duration && typeof b === 'number' ? duration(x * y) : numberResult(x * y);
}

export function divide(a: Value, b: Value): Result {
  if (magnitude(b) === 0) return undefined;
  if (typeof a === 'number' && typeof b === 'number') {
    return a === Infinity ? (b > 0 ? Infinity : 0) : numberResult(a / b);
  }
  if (isVector(a)) return divideVector(a, b);
  const x = magnitude(a);
  const y = magnitude(b);
  if (x === undefined || y === undefined) return undefined;
  return a instanceof Duration && typeof b === 'number' ? duration(x / y) : numberResult(x / y);
}

/** Negative, zero or positive, for two numbers, two timestamps or two durations. */
function order(a: Value, b: Value): number | undefined {
  if (typeof a === 'number' && typeof b === 'number') return a === b ? 0 : a - b;
  if (a instanceof Timestamp && b instanceof Timestamp) return a.us - b.us;
  return a instanceof Duration && b instanceof Duration ? a.us - b.us : undefined;
}

function byOrder(choose: (difference: number, a: Value, b: Value) => Result): BinaryOperator {
  return (a, b) => {
    const difference = order(a, b);
    return difference === undefined ? undefined : choose(difference, a, b);
  };
}

const scalarDistance = byOrder((gap, a) => (typeof a === 'number' ? Math.abs(gap) : new Duration(Math.abs(gap))));

function onNumber(compute: (x: number) => number): UnaryOperator {
  return (operand) => (typeof operand === 'number' ? numberResult(compute(operand)) : undefined);
}

/** True for a prediction within a simulation, and for a goal that has time to simulate. */
export function isSimulated(value: Value): boolean {
  if (!(value instanceof Expression)) return false;
  if (value.cls.role === 'pred') return isSet(value.members[1]) && value.members[1].length > 0;
  const sim = value.cls.role === 'goal' ? value.members[2] : undefined;
  return sim instanceof Expression && sim.members[1] instanceof Duration && sim.members[1].us !== 0;
}

export const COMPARISONS: ReadonlyMap<string, BinaryOperator> = new Map([
  ['equ', equalValues],
  ['neq', (a, b) => !equalValues(a, b)],
  ['gtr', byOrder((difference) => difference > 0)],
  ['lsr', byOrder((difference) => difference < 0)],
  ['gte', byOrder((difference) => difference >= 0)],
  ['lse', byOrder((difference) => difference <= 0)],
]);

export const BINARY_OPERATORS: ReadonlyMap<string, BinaryOperator> = new Map([
  ...COMPARISONS,
  ['add', add],
  ['sub', subtract],
  ['mul', multiply],
  ['div', divide],
  ['dis', (a, b) => (isVector(a) ? vectorDistance(a, b) : scalarDistance(a, b))],
  ['min', byOrder((difference, a, b) => (difference <= 0 ? a : b))],
  ['max', byOrder((difference, a, b) => (difference >= 0 ? a : b))],
]);

export const UNARY_OPERATORS: ReadonlyMap<string, UnaryOperator> = new Map([
  ['ln', onNumber(Math.log)],
  ['exp', onNumber(Math.exp)],
  ['log', onNumber(Math.log10)],
  ['e10', onNumber((x) => 10 ** x)],
  ['id', (operand) => operand],
  ['is_sim', isSimulated],
]);
