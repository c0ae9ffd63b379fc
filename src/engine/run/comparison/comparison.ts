/** The outcomes of a plan's runs, gathered over the seeds into tables. It is plain data. */
import { chunk, isNotNil, range } from 'es-toolkit';
import { counted } from '../../language/wording.ts';
import { SECOND_US, MILLISECOND_US } from '../../terms/time.ts';
import type { RunSummary } from '../summary.ts';
import { chooseBest } from './best.ts';
import { gaugesFor, spreadOf, type Gauge, type Measure, type Spread } from './measures.ts';
import type { Outcomes } from './outcome.ts';
import { nameOfRun, printPoint, runsOf, type Plan, type Variant } from './plan.ts';
import { POLICIES } from './policies.ts';

export interface Row extends Variant {
  readonly name: string;
  /** The seeds whose runs finished. Only a row that has them all can be the best. */
  readonly finished: number;
  /** By the key of the measure. */
  readonly figures: Readonly<Record<string, Spread | null>>;
}

/** Rows that are rivals. Savings are counted from the first. */
export interface Table {
  /** The swept settings that its rows share, if any. */
  readonly title: string;
  readonly rows: readonly Row[];
  readonly best: { readonly name: string; readonly reason: string } | null;
}

export interface Comparison {
  readonly measures: readonly Measure[];
  readonly tables: readonly Table[];
  readonly failures: readonly { readonly run: string; readonly reason: string }[];
}

type Summaries = readonly (RunSummary | undefined)[];

export function compareRuns(plan: Plan, outcomes: Outcomes): Comparison {
  const summaryOf = (run: number): RunSummary | undefined => {
    const outcome = outcomes.get(run);
    return outcome?.status === 'finished' ? outcome.summary : undefined;
  };
  const canBeLate = plan.variants.some(({ change }) => (change.clock ?? plan.settings.clock) !== 'instant');
  const gauges = gaugesFor(runsOf(plan).map(summaryOf).filter(isNotNil)).filter(
    ({ measure }) => canBeLate || measure.topic !== 'Lateness',
  );
  const measures = gauges.map(({ measure }) => measure);
  const entries = plan.variants.map((variant, index) => ({
    variant,
    summaries: range(plan.seeds).map((seed) => summaryOf(index * plan.seeds + seed)),
  }));
  const hasPolicies = plan.variants.some(({ policy }) => policy !== null);
  const tables = chunk(entries, hasPolicies ? POLICIES.length : entries.length).map((rivals): Table => {
    const first = rivals[0]!;
    const rows = rivals.map(({ variant, summaries }) => rowOf(variant, summaries, first.summaries, gauges));
    const complete = rows.filter(({ finished }) => finished === plan.seeds);
    const choice = rows.length > 1 ? chooseBest(complete, measures) : undefined;
    const best = choice ? { name: choice.row.name, reason: choice.reason } : null;
    return { title: hasPolicies ? printPoint(first.variant) : '', rows, best };
  });
  const failures = runsOf(plan).flatMap((run) => {
    const outcome = outcomes.get(run);
    return outcome && outcome.status !== 'finished' ? { run: nameOfRun(plan, run), reason: outcome.reason } : [];
  });
  return { measures, tables, failures };
}

function rowOf(variant: Variant, summaries: Summaries, baselines: Summaries, gauges: readonly Gauge[]): Row {
  const figures = gauges.map((gauge) => {
    const values = summaries.map((summary, seed) => summary && gauge.read(summary, baselines[seed]));
    return [gauge.measure.key, spreadOf(values.filter(isNotNil))] as const;
  });
  return {
    ...variant,
    name: variant.policy ?? (printPoint(variant) || 'as set'),
    finished: summaries.filter(isNotNil).length,
    figures: Object.fromEntries(figures),
  };
}

/** "21 runs of 22 s on the budgeted clock at capacity 52000, with seeds 1 to 3." What is swept is left out. */
export function describePlan(plan: Plan): string {
  const { run_time, clock, capacity, seed } = plan.settings;
  const unless = (name: string, words: string): string => (name in (plan.variants[0]?.point ?? {}) ? '' : words);
  return [
    counted(plan.variants.length * plan.seeds, 'run'),
    unless('run_time', ` of ${(run_time * MILLISECOND_US) / SECOND_US} s`),
    unless('clock', ` on the ${clock} clock`),
    clock === 'budgeted' ? unless('capacity', ` at capacity ${capacity}`) : '',
    unless('seed', plan.seeds === 1 ? `, with seed ${seed}` : `, with seeds ${seed} to ${seed + plan.seeds - 1}`),
    '.',
  ].join('');
}
