/** What a comparison measures, and how each figure reads. The command, the report and the window all go by this. */
import { sumBy } from 'es-toolkit';
import { max, mean, min, sampleStandardDeviation } from 'simple-statistics';
import { MILLISECOND_US } from '../../terms/time.ts';
import type { RunSummary } from '../summary.ts';

export interface Measure {
  readonly key: string;
  readonly title: string;
  /** Over a column, under the name of its `topic`. */
  readonly heading: string;
  readonly topic: 'Work' | 'Lateness' | 'Drives met at priority' | 'Predictions' | 'Models';
  readonly unit: 'share' | 'count' | 'us';
  /** Its axis in a plot, if it has one. */
  readonly side: 'saves' | 'costs' | null;
}

/** `baseline` is the run with the same seed that savings are counted from. */
export interface Gauge {
  readonly measure: Measure;
  read(summary: RunSummary, baseline: RunSummary | undefined): number | null;
}

/** Over the seeds. `deviation` is the sample standard deviation. */
export interface Spread {
  readonly mean: number;
  readonly deviation: number;
  readonly min: number;
  readonly max: number;
}

/** A program can give every drive a priority of its own, so the lowest share a column. */
const MOST_PRIORITIES = 6;

function gauge(
  [key, title]: readonly [string, string],
  [topic, heading]: readonly [Measure['topic'], string],
  [unit, side]: readonly [Measure['unit'], Measure['side']],
  read: Gauge['read'],
): Gauge {
  return { measure: { key, title, topic, heading, unit, side }, read };
}

const LOAD = [
  gauge(['work', 'Work'], ['Work', 'units'], ['count', null], ({ work }) => work),
  gauge(['workSaved', 'Work saved'], ['Work', 'saved'], ['share', 'saves'], ({ work }, baseline) =>
    baseline?.work ? 1 - work / baseline.work : null,
  ),
  gauge(['meanLatenessUs', 'Mean lateness'], ['Lateness', 'mean'], ['us', null], (run) => run.meanLatenessUs),
  gauge(['worstLatenessUs', 'Worst lateness'], ['Lateness', 'worst'], ['us', null], (run) => run.worstLatenessUs),
  gauge(['latenessSavedUs', 'Mean lateness saved'], ['Lateness', 'saved'], ['us', 'saves'], (run, baseline) =>
    baseline ? baseline.meanLatenessUs - run.meanLatenessUs : null,
  ),
];

const KNOWLEDGE = [
  gauge(['accuracy', 'Prediction accuracy'], ['Predictions', 'held'], ['share', 'costs'], (run) => {
    return run.predictions.accuracy;
  }),
  gauge(['modelsLearned', 'Models learned'], ['Models', 'learned'], ['count', 'costs'], (run) => run.modelsLearned),
];

/** Highest first. */
export function prioritiesOf(summaries: readonly RunSummary[]): number[] {
  return [...new Set(summaries.flatMap(({ drives }) => drives.map(({ priority }) => priority)))].sort((a, b) => b - a);
}

export function gaugesFor(summaries: readonly RunSummary[]): Gauge[] {
  const priorities = prioritiesOf(summaries);
  const drives = priorities
    .slice(0, MOST_PRIORITIES)
    .map((priority, index) => drivesGauge(priority, index === MOST_PRIORITIES - 1 && priority !== priorities.at(-1)));
  return [...LOAD, ...drives, ...KNOWLEDGE];
}

/** An agent that never took up a drive of this priority has met none. */
function drivesGauge(priority: number, withLower: boolean): Gauge {
  const heading = `${withLower ? '≤' : ''}${priority}`;
  const names = [`drivesMet:${heading}`, `Drives met at priority ${heading}`] as const;
  return gauge(names, ['Drives met at priority', heading], ['share', 'costs'], ({ drives }) => {
    const counts = drives.filter((each) => (withLower ? each.priority <= priority : each.priority === priority));
    return sumBy(counts, ({ met }) => met) / (sumBy(counts, ({ raised }) => raised) || 1);
  });
}

export function spreadOf(values: number[]): Spread | null {
  if (values.length === 0) return null;
  const [least, most] = [min(values), max(values)];
  if (least === most) return { mean: least, deviation: 0, min: least, max: most };
  return { mean: mean(values), deviation: sampleStandardDeviation(values), min: least, max: most };
}

const UNITS = {
  share: { scale: 100, suffix: '%' },
  count: { scale: 1, suffix: '' },
  us: { scale: 1 / MILLISECOND_US, suffix: ' ms' },
} as const;

function printScaled(value: number, unit: Measure['unit']): string {
  const scaled = value * UNITS[unit].scale;
  const rounded = Number(scaled.toFixed(unit === 'share' || Math.abs(scaled) >= 10 ? 0 : 1));
  return String(rounded).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function printFigure(value: number, unit: Measure['unit']): string {
  return printScaled(value, unit) + UNITS[unit].suffix;
}

/** `97%` and `±2`. The second is empty if the seeds agree as far as the first shows. */
export function printSpread(spread: Spread | null | undefined, { unit }: Measure): [mean: string, deviation: string] {
  if (!spread) return ['–', ''];
  const deviation = printScaled(spread.deviation, unit);
  return [printFigure(spread.mean, unit), deviation === '0' ? '' : `±${deviation}`];
}

/** Each topic, with the number of its columns. */
export function topicsOf(measures: readonly Measure[]): [topic: string, columns: number][] {
  const topics = [...new Set(measures.map(({ topic }) => topic))];
  return topics.map((topic) => [topic, measures.filter((measure) => measure.topic === topic).length]);
}
