/** A comparison as a page of HTML. */
import { RULE } from './best.ts';
import { describePlan, type Comparison, type Row, type Table } from './comparison.ts';
import { element, type Content } from './markup.ts';
import { printSpread, topicsOf, type Measure } from './measures.ts';
import { page, pageTable } from './page.ts';
import type { Plan } from './plan.ts';
import { plot } from './plot.ts';

export const READING = 'Figures are means over the seeds ± their standard deviation. Savings count from the first row.';

const PLOT_SIZE = { width: 540, height: 240 };
/** The tables after these have no plots, which would make the page too large to open. */
const MOST_PLOTTED = 24;

export function comparisonReport(title: string, plan: Plan, { measures, tables, failures }: Comparison): string {
  return page(
    title,
    element('p', { class: 'note' }, `${describePlan(plan)} ${READING} Whiskers span the seeds.`),
    failures.length > 0 && [
      element('h2', { class: 'failed' }, 'Runs that did not finish'),
      element(
        'ul',
        {},
        failures.map(({ run, reason }) => element('li', {}, `${run}: ${reason}`)),
      ),
    ],
    tables.map((table, index) => [
      table.title && element('h2', {}, table.title),
      table.best && element('p', {}, element('b', {}, `Best: ${table.best.name}.`), ` ${table.best.reason}`),
      figuresOf(table, measures, plan.seeds),
      index < MOST_PLOTTED && table.rows.length > 1 && element('div', { class: 'plots' }, plotsOf(table, measures)),
    ]),
    tables.some(({ best }) => best) && [element('h2', {}, 'How the best is chosen'), element('p', {}, RULE)],
  );
}

/** A row that lacks some of its runs says so. */
export function nameWithRuns({ name, finished }: Row, seeds: number): string {
  return finished === seeds ? name : `${name} (${finished} of ${seeds} runs)`;
}

function figuresOf({ title, rows, best }: Table, measures: readonly Measure[], seeds: number): Content {
  const topics = topicsOf(measures).map(([topic, colspan]) => element('th', { colspan, scope: 'colgroup' }, topic));
  const headings = measures.map(({ heading }) => element('th', { scope: 'col' }, heading));
  const body = rows.map((row) =>
    element(
      'tr',
      { class: row.name === best?.name ? 'best' : undefined },
      element('th', { scope: 'row' }, nameWithRuns(row, seeds), row.name === best?.name && ' ◆'),
      measures.map((measure) => {
        const [mean, deviation] = printSpread(row.figures[measure.key], measure);
        return element('td', {}, mean, deviation && element('small', {}, ` ${deviation}`));
      }),
    ),
  );
  const head = [
    element('tr', {}, element('td', {}), topics),
    element('tr', {}, element('th', {}, 'Runs with'), headings),
  ];
  return pageTable(title || 'Figures', head, body);
}

/** Every saving against every cost that any row has. */
function plotsOf(table: Table, measures: readonly Measure[]): Content {
  const on = (side: Measure['side']): Measure[] =>
    measures.filter((measure) => measure.side === side && table.rows.some(({ figures }) => figures[measure.key]));
  return on('costs').map((costs) => on('saves').map((saves) => plot(table, { saves, costs, ...PLOT_SIZE })));
}
