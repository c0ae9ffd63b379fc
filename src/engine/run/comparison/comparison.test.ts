import { parseXml } from '@rgrove/parse-xml';
import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../settings/settings.ts';
import type { RunSummary } from '../summary.ts';
import { compareRuns } from './comparison.ts';
import { runsAsCsv } from './csv.ts';
import { printMarkup } from './markup.ts';
import type { Outcome } from './outcome.ts';
import { planRuns, runsOf, settingsOfRun, variantOfRun } from './plan.ts';
import { plot } from './plot.ts';
import { comparisonReport } from './report.ts';

const PLAN = planRuns({ settings: DEFAULT_SETTINGS, sweeps: [], level: 2, seeds: 2 });

/** The drives met out of 100, from the top priority down. */
const met = (...counts: number[]): Partial<RunSummary> => ({
  drives: counts.map((count, at) => ({ priority: 1 / (at + 1), raised: 100, met: count, missed: 0, shed: 0 })),
});

function outcomesOf(given: (policy: string, seed: number) => Partial<RunSummary> | string | undefined) {
  const usual = { work: 1000, meanLatenessUs: 0, worstLatenessUs: 0, drives: [], modelsLearned: 0 };
  return new Map(
    runsOf(PLAN).map((run): [number, Outcome] => {
      const own = given(variantOfRun(PLAN, run).policy!, settingsOfRun(PLAN, run).seed);
      if (typeof own === 'string') return [run, { status: 'failed', reason: own }];
      const summary = { ...usual, predictions: { held: 0, failed: 0, accuracy: null }, ...own };
      return [run, { status: 'finished', summary }];
    }),
  );
}

const tableOf = (given: Parameters<typeof outcomesOf>[0]) => compareRuns(PLAN, outcomesOf(given)).tables[0]!;

describe('the best', () => {
  test.for<[string, Record<string, Partial<RunSummary>>, string]>([
    ['is no countermeasure where none helps', { 'drives:2': { work: 10 } }, 'none'],
    ['meets the top drive, whatever the others', { none: met(60, 100), 'drives:2': met(99, 0) }, 'drives:2'],
    ['is decided lower down if the top is close', { 'drives:2': met(100, 0), controller: met(95, 40) }, 'controller'],
    ['has not ignored the top drive', { none: met(10) }, 'none'],
    ['is on time', { none: { meanLatenessUs: 5000 } }, 'learning:2'],
    ['learns, all else being equal', { 'horizon:2': { modelsLearned: 3 } }, 'horizon:2'],
  ])('%s', ([, summaries, best]) => {
    expect(tableOf((policy) => summaries[policy]).best?.name).toBe(best);
  });

  test('has finished with every seed, and says what decided', () => {
    const summaries = { 'drives:2': met(100), controller: met(80), none: met(50) };
    const table = tableOf((policy, seed) =>
      policy === 'drives:2' && seed === 2 ? 'no' : Reflect.get(summaries, policy),
    );
    expect(table.best).toEqual({ name: 'controller', reason: 'Drives met at priority 1: 80%, against 50% for none.' });
  });
});

test('a sweep on the instant clock has no lateness, and among equals prefers clearly less work', () => {
  const values = [false, true].map((compaction) => ({ text: String(compaction), change: { compaction } }));
  const plan = planRuns({
    settings: DEFAULT_SETTINGS,
    sweeps: [{ name: 'compaction', values }],
    level: null,
    seeds: 1,
  });
  const compared = (work: number) =>
    compareRuns(
      plan,
      outcomesOf((_, seed) => (seed === 2 ? { work } : undefined)),
    );
  expect(compared(300).tables[0]?.best).toEqual({
    name: 'compaction=true',
    reason: 'Work: 300, against 1,000 for compaction=false.',
  });
  expect(compared(990).tables[0]?.best?.name).toBe('compaction=false');
  expect(compared(300).measures.map(({ topic }) => topic)).not.toContain('Lateness');
});

test('savings are counted seed by seed', () => {
  const { rows } = tableOf((policy, seed) => ({ work: policy === 'none' ? 1000 * seed : 500 }));
  expect(rows[1]?.figures.workSaved).toEqual({ mean: 0.625, min: 0.5, max: 0.75, deviation: expect.closeTo(0.177) });
});

test('of many priorities the lowest share a column', () => {
  const [row] = tableOf(() => met(1, 2, 3, 4, 5, 10, 20, 60)).rows;
  const drives = Object.entries(row!.figures).filter(([key]) => key.startsWith('drivesMet'));
  expect(drives.map(([, spread]) => spread?.mean)).toEqual([0.01, 0.02, 0.03, 0.04, 0.05, 0.3]);
});

test('a plot puts more saved to the right and more met higher up, and names marks that coincide once', () => {
  const { tables, measures } = compareRuns(
    PLAN,
    outcomesOf((policy) => (policy === 'controller' ? { work: 400, ...met(90) } : met(30))),
  );
  const [saves, costs] = ['saves', 'costs'].map((side) => measures.find((measure) => measure.side === side)!);
  const markup = printMarkup(plot(tables[0]!, { saves: saves!, costs: costs!, width: 320, height: 200 }));
  const placeOf = (name: string) => new RegExp(`"${name}" transform="translate\\((\\S+) (\\S+)\\)`).exec(markup)!;
  expect(Number(placeOf('controller')[1])).toBeGreaterThan(Number(placeOf('none')[1]));
  expect(Number(placeOf('controller')[2])).toBeLessThan(Number(placeOf('none')[2]));
  expect(parseXml(markup).root?.text).toContain('none +5');
});

test('a label at the edge of a plot stays by its own mark, not by the one next to it', () => {
  const summaries = { 'drives:2': { work: 470, ...met(100) }, controller: { work: 410, ...met(99) } };
  const { tables, measures } = compareRuns(
    PLAN,
    outcomesOf((policy) => Reflect.get(summaries, policy) ?? met(50)),
  );
  const [saves, costs] = ['saves', 'costs'].map((side) => measures.find((measure) => measure.side === side)!);
  const markup = printMarkup(plot(tables[0]!, { saves: saves!, costs: costs!, width: 540, height: 240 }));
  const xOf = (pattern: RegExp) => Number(pattern.exec(markup)?.[1]);
  expect(markup).toMatch(/<text x="[\d.]+" y=[^>]*>controller</);
  expect(xOf(/<text x="([\d.]+)"[^>]*>controller</)).toBeLessThan(xOf(/"controller" transform="translate\((\S+)/));
});

test('users’ text stays text in the report and in the CSV', () => {
  const outcomes = outcomesOf((policy) => (policy === 'none' ? '=SUM(A1), <img src="x">' : undefined));
  const report = comparisonReport('<script>', PLAN, compareRuns(PLAN, outcomes));
  expect(report).toContain('&lt;img src=&quot;x&quot;&gt;');
  expect(report).not.toMatch(/<script|<img|NaN|https?:/);
  expect(runsAsCsv(PLAN, outcomes)).toContain(`none,1,failed,,,,,,,"'=SUM(A1), <img src=""x"">"\r\n`);
});
