/** Fits the constants of a linear guard to several observations, of which one at least must be a confirmation. */
import QuickLRU from 'quick-lru';
import { linearRegression, mean } from 'simple-statistics';
import { LEARNING_LIMITS } from '../settings/learning-limits.ts';
import { numbersMatch } from '../terms/matching.ts';
import { relationOf, sampleOf, type Sample } from './linear-guards.ts';
import type { Change, Relation } from './relation.ts';

/** Two points always lie on a line, and two equal steps are common by chance, so a third must agree. */
const FEWEST_SAMPLES = 3;
const MOST_DIGITS = 12;
/** The error that rounding a constant to that many digits can cause. */
const EXACT = 1e-11;

/** One shape of guard. `samples` are oldest first. */
export type Fit = (samples: readonly Sample[], latest: Sample) => Relation | undefined;

/** Keeps the changes that no single observation explained, by kind of cause and effect. */
export class LineFitter {
  private readonly samples = new QuickLRU<string, Sample[]>({ maxSize: LEARNING_LIMITS.tableEntries });

  knows(kind: string): boolean {
    return this.samples.has(kind);
  }

  /** Fits the longest run of latest samples that allows it, so that it recovers from an outlier or a new context. */
  add(kind: string, change: Change, fits: readonly Fit[]): Relation | undefined {
    const latest = sampleOf(change);
    if (latest === undefined) return undefined;
    const samples = [...(this.samples.get(kind) ?? []), latest].slice(-LEARNING_LIMITS.samples);
    this.samples.set(kind, samples);
    for (let length = samples.length; length >= fewestFor(latest); length--) {
      const run = samples.slice(-length);
      for (const fit of fits) {
        const relation = (latest.isNoisy ? undefined : fit(run.map(asExact), latest)) ?? fit(run, latest);
        if (relation) return relation;
      }
    }
    return undefined;
  }
}

/** A law that holds exactly keeps its digits: 0.33333 fits a few samples of a third, and fails on larger ones. */
function asExact(sample: Sample): Sample {
  return { ...sample, tolerance: { ...sample.tolerance, absolute: EXACT, relative: EXACT } };
}

/** Many lines pass near a few noisy points, so those need all the samples that are kept. */
function fewestFor({ isNoisy }: Sample): number {
  return isNoisy ? LEARNING_LIMITS.samples : FEWEST_SAMPLES;
}

/** Q1 = Q0 + k */
export const fitStep: Fit = (samples, latest) => {
  const step = fitOffset(samples, ({ before }) => before);
  return step === undefined || step === 0 ? undefined : onOldValue(samples, latest, 1, step);
};

/** Q1 = k */
export const fitReset: Fit = (samples, latest) => {
  const value = fitOffset(samples, () => 0);
  return value === undefined ? undefined : onOldValue(samples, latest, 0, value);
};

/** Q1 = Q0 + a·x + b, or Q1 = a·x + b. */
export const fitOperand: Fit = (samples, latest) => {
  for (const x of latest.operands.keys()) {
    for (const addsToOld of [true, false]) {
      const baseOf = ({ before }: Sample): number => (addsToOld ? before : 0);
      const line = fitLine(samples, ({ operands }) => operands[x] ?? NaN, baseOf);
      if (line) return relationOf({ ...line, x, addsToOld }, latest);
    }
  }
  return undefined;
};

/** Q1 = a·Q0 + b, as when something grows or decays by a share. */
export const fitOldValue: Fit = (samples, latest) => {
  const line = fitLine(samples, ({ before }) => before);
  return line && onOldValue(samples, latest, line.a, line.b);
};

/** Q1 = a·Q0 + b. An operand that never varied may well matter, so the relation is claimed for that value only. */
function onOldValue(samples: readonly Sample[], latest: Sample, a: number, b: number): Relation {
  const observed = (i: number): number => latest.operands[i] ?? 0;
  const isUnvaried = (i: number): boolean => samples.every(({ operands }) => operands[i] === observed(i));
  return {
    operands: latest.operands,
    write: ({ before, after, operands }, g) => ({
      forward: [
        ...operands.flatMap((operand, i) => (isUnvaried(i) ? g.apply('equ', operand, observed(i)) : [])),
        g.assign(after, a === 0 ? b : g.line(before, a, b)),
      ],
      backward: [
        ...operands.map((operand, i) => g.assign(operand, observed(i))),
        a === 0 ? g.apply('equ', after, b) : g.assign(before, g.inverseLine(after, a, b)),
      ],
    }),
  };
}

type Measure = (sample: Sample) => number;

/** The line through the new values, less a base. It must have a slope, or it could not be solved backward. */
function fitLine(
  samples: readonly Sample[],
  xOf: Measure,
  baseOf: Measure = () => 0,
): { a: number; b: number } | undefined {
  if (!isConfirmed(samples, xOf)) return undefined;
  const { m } = linearRegression(samples.map((sample) => [xOf(sample), sample.after - baseOf(sample)]));
  for (const a of roundingsOf(m).filter((slope) => slope !== 0)) {
    const b = fitOffset(samples, (sample) => baseOf(sample) + a * xOf(sample));
    if (b !== undefined) return { a, b };
  }
  return undefined;
}

/** A sample that repeats an earlier one in all respects confirms nothing. */
function isConfirmed(samples: readonly Sample[], xOf: Measure): boolean {
  const cases = new Set(samples.map((sample) => `${xOf(sample)} ${sample.before}`));
  return new Set(samples.map(xOf)).size > 1 && cases.size >= FEWEST_SAMPLES;
}

/** The constant that takes each sample from a base to its new value. */
function fitOffset(samples: readonly Sample[], baseOf: Measure): number | undefined {
  const estimate = mean(samples.map((sample) => sample.after - baseOf(sample)));
  return roundingsOf(estimate).find((offset) =>
    samples.every((sample) => numbersMatch(baseOf(sample) + offset, sample.after, sample.tolerance)),
  );
}

/** Fewest digits first. The digits that a fit does not need are noise, and would make a new model each time. */
function roundingsOf(estimate: number): number[] {
  if (!Number.isFinite(estimate)) return [];
  const roundings = Array.from({ length: MOST_DIGITS }, (_, i) => Number(estimate.toPrecision(i + 1)));
  return [...new Set([0, ...roundings])];
}
