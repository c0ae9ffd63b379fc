/**
 * Says where each law holds, by dividing the cases again and again. A division is made only if it saves more bits, in
 * telling which law each case follows, than it takes to state. So what is random is left without a rule.
 */
import { LAW_LIMITS } from '../../settings/law-limits.ts';
import { valueIn, type Case, type Row, type Sum } from './cases.ts';
import type { Laws } from './law-search.ts';

/** A `symbol` is only ever equal to another or not. A `gap` is the size of a difference, whatever its sign. */
export interface Measure {
  readonly kind: 'symbol' | 'number' | 'gap';
  readonly sum: Sum;
  /** What it takes to state a test of it, if it is a likelier cause than others. */
  readonly bits?: number;
}

/** That a symbol is `value`, or that anything else is at most that. If not `isMet`, the opposite. */
export interface Test {
  readonly measure: Measure;
  readonly value: number;
  readonly isMet: boolean;
}

export interface Rule {
  readonly tests: readonly Test[];
  /** Nothing, where no law holds. */
  readonly law: Sum | undefined;
  /** Oldest first. A hunch has none. */
  readonly cases: readonly Case[];
}

interface Division {
  readonly measure: Measure;
  readonly value: number;
  readonly bitsSaved: number;
}

/** Where cases disagree, this many of the latest decide, so that a rule follows a world that has changed. */
const DECIDING_CASES = 5;
const MOST_DECIMALS = 9;
/** Measures that differ by less may differ only by rounding. */
const CLEARANCE = 1e-7;

export function measureIn(row: Row, { kind, sum }: Measure): number {
  return kind === 'gap' ? Math.abs(valueIn(row, sum)) : valueIn(row, sum);
}

export function passes(row: Row, { measure, value, isMet }: Test): boolean {
  const measured = measureIn(row, measure);
  return (measure.kind === 'symbol' ? Object.is(measured, value) : measured <= value) === isMet;
}

/** The rules exclude each other. Of equally good measures the first is taken. */
export function findRules(
  cases: readonly Case[],
  laws: Laws,
  measures: readonly Measure[],
  tests: readonly Test[] = [],
  depth: number = 0,
): Rule[] {
  const ranked = laws.all
    .map((law) => ({ law, count: cases.filter((each) => laws.holds(law, each)).length }))
    .sort((a, b) => b.count - a.count);
  const labels = cases.map((each) => 1 + ranked.findIndex(({ law }) => laws.holds(law, each)));
  const canDivide = depth < LAW_LIMITS.depth && new Set(labels).size > 1;
  const division = canDivide ? bestDivision(cases, labels, measures) : undefined;
  if (division === undefined) return spelledOut({ tests, cases, law: ranked[prevailing(labels) - 1]?.law });
  return [true, false].flatMap((isMet) => {
    const test = { measure: division.measure, value: division.value, isMet };
    const part = cases.filter(({ row }) => passes(row, test));
    return findRules(part, laws, measures, [...tests.filter((other) => !isImplied(other, test)), test], depth + 1);
  });
}

/** A pattern cannot say "any symbol but this", so a rule is stated once for each that it has been seen with. */
function spelledOut(rule: Rule): Rule[] {
  const { tests, cases, law } = rule;
  const { measure } = tests.find((test) => test.measure.kind === 'symbol' && !test.isMet) ?? {};
  if (measure === undefined || law === undefined) return [rule];
  const others = tests.filter((test) => test.measure !== measure);
  return [...new Set(cases.map(({ row }) => measureIn(row, measure)))].flatMap((value) => {
    const test = { measure, value, isMet: true };
    return spelledOut({ tests: [...others, test], law, cases: cases.filter(({ row }) => passes(row, test)) });
  });
}

function isImplied(earlier: Test, later: Test): boolean {
  if (earlier.measure !== later.measure) return false;
  return later.measure.kind === 'symbol' ? later.isMet : earlier.isMet === later.isMet;
}

/** 0, the label of the cases without a law, unless another has a majority. */
function prevailing(labels: readonly number[]): number {
  const latest = labels.slice(-DECIDING_CASES);
  return latest.find((label) => 2 * latest.filter((other) => other === label).length > latest.length) ?? 0;
}

function bestDivision(
  cases: readonly Case[],
  labels: readonly number[],
  measures: readonly Measure[],
): Division | undefined {
  let best: Division | undefined;
  for (const measure of measures) {
    const values = cases.map(({ row }) => measureIn(row, measure));
    const division = measure.kind === 'symbol' ? bySymbol(values, labels) : byThreshold(values, labels);
    const choices = measures.length * (measure.kind === 'symbol' ? 1 : cases.length);
    const bitsSaved = division.bitsSaved - (measure.bits ?? Math.log2(choices));
    if (bitsSaved > (best?.bitsSaved ?? 0) + 1e-9) best = { measure, value: division.value, bitsSaved };
  }
  return best;
}

type Cut = Omit<Division, 'measure'>;
const NO_CUT: Cut = { value: 0, bitsSaved: 0 };

function bySymbol(values: readonly number[], labels: readonly number[]): Cut {
  let best = NO_CUT;
  for (const value of new Set(values)) {
    const part = (isMet: boolean): number =>
      bitsOf(tally(labels.filter((_, i) => Object.is(values[i], value) === isMet)));
    const bitsSaved = bitsOf(tally(labels)) - part(true) - part(false);
    if (bitsSaved > best.bitsSaved) best = { value, bitsSaved };
  }
  return best;
}

/** A number that some cases lack cannot divide them. */
function byThreshold(values: readonly number[], labels: readonly number[]): Cut {
  if (values.some(Number.isNaN)) return NO_CUT;
  const sorted = values.map((value, i) => ({ value, label: labels[i] ?? 0 })).sort((a, b) => a.value - b.value);
  const above = tally(labels);
  const below = above.map(() => 0);
  const whole = bitsOf(above);
  let best = { low: 0, high: 1, bitsSaved: 0 };
  for (const [i, { value: low, label }] of sorted.entries()) {
    below[label] = (below[label] ?? 0) + 1;
    above[label] = (above[label] ?? 0) - 1;
    const high = sorted[i + 1]?.value ?? low;
    const bitsSaved = high - low > 2 * CLEARANCE ? whole - bitsOf(below) - bitsOf(above) : 0;
    if (bitsSaved > best.bitsSaved) best = { low, high, bitsSaved };
  }
  return { value: roundestBetween(best.low, best.high), bitsSaved: best.bitsSaved };
}

function tally(labels: readonly number[]): number[] {
  const counts = Array.from({ length: 1 + Math.max(0, ...labels) }, () => 0);
  for (const label of labels) counts[label] = (counts[label] ?? 0) + 1;
  return counts;
}

/** What it takes to tell the label of every case. */
function bitsOf(counts: readonly number[]): number {
  let [total, bits] = [0, 0];
  for (const count of counts) {
    total += count;
    if (count > 1) bits -= count * Math.log2(count);
  }
  return total > 0 ? bits + total * Math.log2(total) : 0;
}

/** Near their middle, and clear of the rounding errors of both. It seldom moves as more cases come. */
export function roundestBetween(low: number, high: number): number {
  for (let decimals = -Math.ceil(Math.log10(high - low)) - 1; decimals <= MOST_DECIMALS; decimals++) {
    for (const parts of [1, 2]) {
      const steps = Math.round(((low + high) / 2) * parts * 10 ** decimals);
      const value = Number(`${steps / parts}e${-decimals}`) + 0;
      if (low + CLEARANCE < value && value < high - CLEARANCE) return value;
    }
  }
  return (low + high) / 2;
}
