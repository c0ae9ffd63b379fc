/** The forms in which `profile` and `merge` give their results. */
import path from 'node:path';
import { unzip } from 'es-toolkit';
import { printable } from '../engine/language/wording.ts';
import { RULE } from '../engine/run/comparison/best.ts';
import { compareRuns, describePlan, type Comparison, type Table } from '../engine/run/comparison/comparison.ts';
import { runsAsCsv } from '../engine/run/comparison/csv.ts';
import { printSpread, type Measure } from '../engine/run/comparison/measures.ts';
import type { Outcomes } from '../engine/run/comparison/outcome.ts';
import { runsOf, settingsOfRun, variantOfRun, type Plan } from '../engine/run/comparison/plan.ts';
import { comparisonReport, nameWithRuns, READING } from '../engine/run/comparison/report.ts';
import type { Target } from '../host/target/target.ts';
import type { Output } from './output.ts';
import { checkWritable, writeChunks } from './results.ts';
import { refuseClashes } from './run-command.ts';

export interface ReportOptions {
  readonly json?: boolean;
  readonly csv?: string;
  readonly html?: string;
}

interface Forms {
  text(): string;
  json(): object;
  csv(): string;
  html(): string;
}

export function titleOf({ title, seed }: Target): string {
  return title ?? path.basename(seed);
}

/** Making one finds a file that cannot be written before any run is spent. What it holds stays until the call. */
export function reportWriter(
  options: ReportOptions,
  inUse: readonly (string | undefined)[],
  output: Output,
): (forms: Forms) => void {
  refuseClashes([options.csv, options.html], inUse);
  const files = (['csv', 'html'] as const).flatMap((form) => {
    const file = options[form];
    return file === undefined ? [] : { form, file };
  });
  for (const { file } of files) checkWritable(file);
  return (forms) => {
    for (const { form, file } of files) writeChunks(file, [forms[form]()]);
    output.print(`${options.json ? JSON.stringify(forms.json()) : forms.text()}\n`);
  };
}

export function comparisonForms(title: string, plan: Plan, outcomes: Outcomes): Forms {
  const comparison = compareRuns(plan, outcomes);
  const describeRun = (run: number): object => {
    const { policy, point } = variantOfRun(plan, run);
    return { policy, point, seed: settingsOfRun(plan, run).seed, ...outcomes.get(run) };
  };
  return {
    text: () => printComparison(plan, comparison),
    json: () => ({ title, settings: plan.settings, rule: RULE, ...comparison, runs: runsOf(plan).map(describeRun) }),
    csv: () => runsAsCsv(plan, outcomes),
    html: () => comparisonReport(title, plan, comparison),
  };
}

function printComparison(plan: Plan, { measures, tables }: Comparison): string {
  const parts = tables.map((table) => {
    const verdict = table.best ? [`\nBest: ${printable(table.best.name)}. ${table.best.reason}`] : [];
    return [printable(table.title), ...printTable(table, measures, plan.seeds), ...verdict].filter(Boolean).join('\n');
  });
  const notes = tables.some(({ best }) => best) ? `${READING} ${RULE}` : READING;
  return [describePlan(plan), ...parts, notes.replaceAll(/(.{1,100})(?: |$)/g, '$1\n').trimEnd()].join('\n\n');
}

function printTable({ rows }: Table, measures: readonly Measure[], seeds: number): string[] {
  return printColumns([
    ['', ...measures.map(({ topic }) => (topic === 'Drives met at priority' ? 'Met at' : topic))],
    ['', ...measures.map(({ heading }) => heading)],
    ...rows.map((row) => [
      nameWithRuns(row, seeds),
      ...measures.map((measure) => printSpread(row.figures[measure.key], measure).join(' ').trim()),
    ]),
  ]);
}

/** The first column is set to the left, and the others to the right. */
export function printColumns(rows: readonly (readonly string[])[]): string[] {
  const shown = rows.map((cells) => cells.map(printable));
  const widths = unzip(shown).map((column) => column.reduce((most, { length }) => Math.max(most, length), 0));
  const pad = (cell: string, at: number): string => (at === 0 ? cell.padEnd(widths[at]!) : cell.padStart(widths[at]!));
  return shown.map((cells) => cells.map(pad).join('  ').trimEnd());
}
