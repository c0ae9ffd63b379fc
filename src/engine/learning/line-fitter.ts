/** Fits the constants of a linear guard to several observations, and waits for one more to confirm them. */
import QuickLRU from 'quick-lru';
import { linearRegression } from 'simple-statistics';
import { LEARNING_LIMITS } from '../settings/learning-limits.ts';
import { numbersMatch, type Tolerance } from '../terms/matching.ts';
import { linear, sampleOf, unlessNeutral, type Sample } from './linear-guards.ts';
import type { Change, Relation } from './relation.ts';

/** Two points always lie on a line, so a third must agree. */
const SAMPLES_FOR_LINE = 3;
const SAMPLES_FOR_STEP = 2;

/** Keeps the changes that no single observation explained, by kind of cause and effect. */
export class LineFitter {
  private readonly samples = new QuickLRU<string, Sample[]>({ maxSize: LEARNING_LIMITS.tableEntries });

  /** Fits the longest run of latest samples that allows it, so that it recovers from an outlier or a new context. */
  add(kind: string, change: Change, tolerance: Tolerance): Relation | undefined {
    const latest = sampleOf(change);
    if (latest === undefined) return undefined;
    const samples = [...(this.samples.get(kind) ?? []), latest].slice(-LEARNING_LIMITS.samples);
    this.samples.set(kind, samples);
    for (let first = 0; first <= samples.length - SAMPLES_FOR_STEP; first++) {
      const run = samples.slice(first);
      const relation =
        fitStep(run, latest, tolerance) ?? fitOperand(run, latest, tolerance) ?? fitOldValue(run, latest, tolerance);
      if (relation) return relation;
    }
    return undefined;
  }
}

/** Q1 = Q0 + k */
function fitStep(samples: readonly Sample[], latest: Sample, tolerance: Tolerance): Relation | undefined {
  const mean = samples.reduce((sum, { before, after }) => sum + after - before, 0) / samples.length;
  const fits = (step: number): boolean =>
    samples.every(({ before, after }) => numbersMatch(before + step, after, tolerance));
  const step = simplest(mean, fits);
  return step === undefined || step === 0 ? undefined : onOldValue(samples, latest, 1, step);
}

/** Q1 − Q0 = a·x + b, or Q1 = a·x + b. */
function fitOperand(samples: readonly Sample[], latest: Sample, tolerance: Tolerance): Relation | undefined {
  for (const x of latest.operands.keys()) {
    for (const addsToOld of [true, false]) {
      const line = fitLine(
        samples,
        ({ operands }) => operands[x] ?? NaN,
        ({ before }) => (addsToOld ? before : 0),
        tolerance,
      );
      if (line) return linear(latest, x, line.a, line.b, addsToOld);
    }
  }
  return undefined;
}

/** As when something grows or decays by a share. */
function fitOldValue(samples: readonly Sample[], latest: Sample, tolerance: Tolerance): Relation | undefined {
  const line = fitLine(
    samples,
    ({ before }) => before,
    () => 0,
    tolerance,
  );
  return line && onOldValue(samples, latest, line.a, line.b);
}

/** Q1 = a·Q0 + b. An operand that never varied may well matter, so the relation is claimed for that value only. */
function onOldValue(samples: readonly Sample[], latest: Sample, a: number, b: number): Relation {
  const observed = (i: number): number => latest.operands[i] ?? 0;
  const isUnvaried = (i: number): boolean => samples.every(({ operands }) => operands[i] === observed(i));
  return {
    operands: latest.operands,
    write: ({ before, after, operands }, g) => ({
      forward: [
        ...operands.flatMap((operand, i) => (isUnvaried(i) ? g.apply('equ', operand, observed(i)) : [])),
        g.assign(after, unlessNeutral(g, 'add', unlessNeutral(g, 'mul', before, a), b)),
      ],
      backward: [
        ...operands.map((operand, i) => g.assign(operand, observed(i))),
        g.assign(before, unlessNeutral(g, 'div', unlessNeutral(g, 'sub', after, b), a)),
      ],
    }),
  };
}

/** The line through the new values, less a base. It must have a slope, or it could not be solved backward. */
function fitLine(
  samples: readonly Sample[],
  xOf: (sample: Sample) => number,
  baseOf: (sample: Sample) => number,
  tolerance: Tolerance,
): { a: number; b: number } | undefined {
  if (new Set(samples.map(xOf)).size < 2 || samples.length < SAMPLES_FOR_LINE) return undefined;
  const fits = (a: number, b: number): boolean =>
    samples.every((sample) => numbersMatch(baseOf(sample) + a * xOf(sample) + b, sample.after, tolerance));
  const interceptFor = (a: number): number =>
    samples.reduce((sum, sample) => sum + sample.after - baseOf(sample) - a * xOf(sample), 0) / samples.length;
  const { m } = linearRegression(samples.map((sample) => [xOf(sample), sample.after - baseOf(sample)]));
  const a = simplest(m, (slope) => slope !== 0 && fits(slope, interceptFor(slope)));
  const b = a === undefined ? undefined : simplest(interceptFor(a), (intercept) => fits(a, intercept));
  return a === undefined || b === undefined ? undefined : { a, b };
}

/** The number with the fewest digits near an estimate that still fits. The rest is noise, and would differ each time. */
function simplest(estimate: number, fits: (value: number) => boolean): number | undefined {
  if (!Number.isFinite(estimate)) return undefined;
  const roundings = Array.from({ length: 12 }, (_, i) => Number(estimate.toPrecision(i + 1)));
  return [0, ...roundings].find(fits);
}
