/** What the law extractor reasons over: frames as rows of numbers, and sums of their columns. */

/** One frame, by column. A symbol is a code, a command that was given is 1, and what is absent is NaN. */
export type Row = readonly number[];

/** A frame, and what one reading was in the next. */
export interface Case {
  readonly row: Row;
  readonly next: number;
  /** No rule foresaw it, so it marks a boundary and is kept for longer. */
  readonly isSurprise: boolean;
}

export type Term = readonly [column: number, factor: number];

/** A constant plus some columns, each times a factor. The terms are in the order of their columns. */
export interface Sum {
  readonly terms: readonly Term[];
  readonly constant: number;
}

/** Digits beyond these are rounding errors, which would make a new model of each fit. */
const DECIMALS = 1e9;

export function tidy(value: number): number {
  return Math.round(value * DECIMALS) / DECIMALS + 0;
}

export function constant(value: number): Sum {
  return { terms: [], constant: value };
}

export function column(index: number): Sum {
  return { terms: [[index, 1]], constant: 0 };
}

/** a + factor × b */
export function plus(a: Sum, b: Sum, factor: number = 1): Sum {
  const factors = new Map(a.terms);
  for (const [index, own] of b.terms) factors.set(index, tidy((factors.get(index) ?? 0) + factor * own));
  const terms = [...factors].filter(([, each]) => each !== 0).sort(([i], [j]) => i - j);
  return { terms, constant: tidy(a.constant + factor * b.constant) };
}

export function valueIn(row: Row, sum: Sum): number {
  let value = sum.constant;
  for (const [index, factor] of sum.terms) value += factor * (row[index] ?? NaN);
  return value;
}

export function factorOf({ terms }: Sum, index: number): number {
  return terms.find(([each]) => each === index)?.[1] ?? 0;
}

/** What the column must be for the sum to come to `value`. */
export function solve(sum: Sum, index: number, value: Sum): Sum {
  const factor = factorOf(sum, index);
  return plus(constant(0), plus(value, plus(sum, column(index), -factor), -1), 1 / factor);
}

/** The same for all sums that rise and fall together or against each other: no constant, and a first factor of 1. */
export function directionOf({ terms }: Sum): Sum {
  return plus(constant(0), { terms, constant: 0 }, 1 / (terms[0]?.[1] ?? 1));
}
