/** Searches for the order in which the arguments of an `icst` or `imdl` were meant. */
import { Binder, Expression, Variable, Wildcard, type ObjectValue, type Value } from '../../../terms/value.ts';
import type { Kinds } from './kinds.ts';
import type { Found } from './survey.ts';

export interface ArgumentList {
  readonly owner: Found;
  readonly instance: Expression;
  readonly target: ObjectValue;
  readonly isTemplate: boolean;
  readonly args: readonly Value[];
  readonly parameters: readonly Value[];
}

/** What one place says of the variable in it. */
export interface Use {
  readonly kinds: Kinds;
  /** The attribute whose value it is. */
  readonly attribute?: Value;
  readonly list?: ArgumentList;
}

/** Every pair of places is tried in a shorter list. */
const LONGEST_SEARCHED = 12;

export function argumentName(value: Value | undefined): string | undefined {
  const variable = value instanceof Binder ? value.variable : value;
  return variable instanceof Variable ? variable.name : value instanceof Expression ? `(${value.cls.name})` : undefined;
}

/** The order that the names ask for, if each argument that it moves has the name of the place that it moves to. */
export function exchangeOfNames(list: ArgumentList): number[] | undefined {
  const order = list.args.includes(Wildcard.REST) ? undefined : orderByName(list);
  const stems = new Set<string | undefined>();
  for (const [to, from] of order?.entries() ?? []) {
    if (from === to) continue;
    const name = argumentName(list.args[from]);
    if (name !== argumentName(list.parameters[to])) return undefined;
    stems.add(name?.replace(/\d+$/, ''));
  }
  // Thing and Thing2 are numbered as they come, in each definition anew.
  return stems.size > 1 ? order : undefined;
}

export function repairOf(
  list: ArgumentList,
  given: readonly Use[],
  expected: readonly Use[],
): { order: number[]; isByName: boolean } | undefined {
  const fits = (order: readonly number[]): boolean =>
    order.every((from, to) => (given[from]!.kinds & expected[to]!.kinds) !== 0);
  const asWritten = given.map((_, index) => index);
  const byName = orderByName(list);
  if (fits(asWritten)) {
    const isSure = byName !== undefined && fits(byName) && attributesDemand(byName, given, expected);
    return isSure ? { order: byName, isByName: true } : undefined;
  }
  if (byName !== undefined && fits(byName)) return { order: byName, isByName: true };
  const order = given.length > LONGEST_SEARCHED ? undefined : nearOrders(asWritten).find(fits);
  return order && { order, isByName: false };
}

/** Nothing, unless some argument has the name of a parameter in another place. The rest keep their order. */
function orderByName({ args, parameters }: ArgumentList): number[] | undefined {
  const names = args.map(argumentName);
  // Names such as v0 and v1 are given by counting, and say nothing.
  if (names.some((name) => /^v\d+$/.test(name ?? ''))) return undefined;
  const order = parameters.map((parameter, to) => {
    const name = argumentName(parameter);
    return name === undefined ? -1 : names[to] === name ? to : names.indexOf(name);
  });
  if (order.every((from, to) => from === to || from < 0)) return undefined;
  const rest = names.map((_, index) => index).filter((index) => !order.includes(index));
  const complete = order.map((from) => (from < 0 ? rest.shift()! : from));
  return new Set(complete).size === complete.length ? complete : undefined;
}

/** Whether values of different attributes have changed places, and each has the name of the place that it belongs in. */
function attributesDemand(order: readonly number[], given: readonly Use[], expected: readonly Use[]): boolean {
  const moved = order.flatMap((from, to) =>
    from === to ? [] : { has: given[from]!.attribute, wanted: expected[to]!.attribute },
  );
  const agrees = moved.every(({ has, wanted }) => wanted === undefined || has === undefined || has === wanted);
  const attributes = new Set(moved.map(({ has }) => has).filter((has) => has !== undefined));
  return agrees && attributes.size > 1;
}

/** Those in which two arguments change places, then those in which one moves. */
function nearOrders(order: readonly number[]): number[][] {
  const pairs = order.flatMap((a) => order.filter((b) => b !== a).map((b) => [a, b] as const));
  const swaps = pairs.map(([a, b]) => order.with(a, b).with(b, a));
  return [...swaps, ...pairs.map(([a, b]) => order.toSpliced(a, 1).toSpliced(b, 0, a))];
}
