/** The profile of a single run, in words, as CSV and as a page of HTML. */
import { sumBy } from 'es-toolkit';
import { counted } from '../../language/wording.ts';
import type { Settings } from '../../settings/settings.ts';
import { SECOND_US } from '../../terms/time.ts';
import { layOutFlame } from '../profile/flame.ts';
import { rowsBy, type Cost, type Measure, type Profile, type ProfileRow } from '../profile/profile.ts';
import type { RunSummary } from '../summary.ts';
import { printCsv } from './csv.ts';
import { element, type Content, type Markup } from './markup.ts';
import { printFigure } from './measures.ts';
import { page, PAGE_COLOURS, pageTable } from './page.ts';

const ROWS_IN_A_PAGE = 50;
const FLAME = { width: 1120, row: 22, character: 6.6 };
const KINDS = ['model', 'state', 'program', 'other'] as const;

const count = (value: number): string => printFigure(value, 'count');
const share = (part: number, whole: number): string => printFigure(part / (whole || 1), 'share');
const wall = ({ wallMs }: Cost): string => `${count(wallMs)} ms`;

export function summaryLines(profile: Profile, summary: RunSummary, { clock }: Settings): string[] {
  const { work, meanLatenessUs, worstLatenessUs, drives, predictions, modelsLearned } = summary;
  const lateness = `${printFigure(meanLatenessUs, 'us')} on average, ${printFigure(worstLatenessUs, 'us')} at worst`;
  const judged = predictions.held + predictions.failed;
  return [
    `${count(work)} units of work in ${profile.toUs / SECOND_US} s on the ${clock} clock, and ${wall(profile)} of wall time.`,
    ...(clock === 'instant' ? [] : [`Lateness: ${lateness}.`]),
    ...drives.map(({ priority, raised, met, shed }) => {
      const off = shed > 0 ? `, ${shed} switched off` : '';
      return `Drives at priority ${priority}: ${met} of ${raised} met (${share(met, raised)})${off}.`;
    }),
    `Predictions: ${judged ? `${predictions.held} of ${judged} held (${share(predictions.held, judged)})` : 'none'}.`,
    `Learned: ${counted(modelsLearned, 'model')}.`,
  ];
}

/** Each with its headings first. The rows after the `most` costly are summed, so that every table adds up. */
export function profileTables(profile: Profile, most: number): string[][][] {
  const cellsOf = (name: string, rows: readonly ProfileRow[]): string[] => {
    const cost = { work: sumBy(rows, ({ work }) => work), wallMs: sumBy(rows, ({ wallMs }) => wallMs) };
    const calls = sumBy(rows, (row) => row.calls);
    const [work, wallMs] = [share(cost.work, profile.work), share(cost.wallMs, profile.wallMs)];
    return [name, count(cost.work), work, wall(cost), wallMs, count(calls)];
  };
  return sectionsOf(profile).map(([heading, rows]) => [
    [`By ${heading}`, 'Work', 'Share', 'Wall time', 'Share', 'Tasks'],
    ...rows.slice(0, most).map((row) => cellsOf(row.name, [row])),
    ...(rows.length > most ? [cellsOf(`${rows.length - most} more`, rows.slice(most))] : []),
  ]);
}

function sectionsOf(profile: Profile): (readonly [heading: string, rows: readonly ProfileRow[]])[] {
  const actors = KINDS.map((kind) => {
    return [kind === 'other' ? 'chore' : kind, profile.actors.filter((row) => row.kind === kind)] as const;
  });
  const others = (['group', 'drive'] as const).map((grouping) => [grouping, rowsBy(profile, grouping)] as const);
  return [...actors, ...others].filter(([, rows]) => rows.length > 0);
}

export function profileAsCsv(profile: Profile): string {
  const lines = sectionsOf(profile).flatMap(([by, rows]) =>
    rows.map(({ name, location, work, wallMs, calls }) => {
      return [by, name, location?.file, location?.line, work, Number(wallMs.toFixed(3)), calls];
    }),
  );
  return printCsv([['by', 'name', 'file', 'line', 'work', 'wall_ms', 'tasks'], ...lines]);
}

export function profileReport(title: string, profile: Profile, summary: RunSummary, settings: Settings): string {
  const lines = summaryLines(profile, summary, settings).map((line) => element('li', {}, line));
  return page(
    title,
    element('ul', {}, lines),
    element('h2', {}, 'Work'),
    flameChart(profile, 'work'),
    element('h2', {}, 'Wall time'),
    flameChart(profile, 'wallMs'),
    profileTables(profile, ROWS_IN_A_PAGE).map(([headings = [], ...rows]) => [
      element('h2', {}, headings[0]),
      pageTable(
        headings[0] ?? '',
        tableRow(headings.with(0, 'Name'), 'th'),
        rows.map((cells) => tableRow(cells, 'td')),
      ),
    ]),
  );
}

function tableRow([name, ...cells]: readonly string[], tag: 'th' | 'td'): Content {
  return element(
    'tr',
    {},
    element('th', {}, name),
    cells.map((cell) => element(tag, {}, cell)),
  );
}

function flameChart(profile: Profile, measure: Measure): Markup {
  const rects = layOutFlame(profile.tree, measure);
  const height = FLAME.row * (1 + rects.reduce((deepest, { depth }) => Math.max(deepest, depth), 0));
  const frames = rects.map(({ frame, depth, ...place }) => {
    const [x, y, width] = [place.x * FLAME.width, depth * FLAME.row, place.width * FLAME.width];
    const columns = Math.floor((width - 8) / FLAME.character);
    const label = frame.title.length <= columns ? frame.title : columns > 3 && `${frame.title.slice(0, columns - 1)}…`;
    const paint = { fill: `var(--${frame.kind in PAGE_COLOURS ? frame.kind : 'edge'})`, 'fill-opacity': 0.25 };
    return element(
      'g',
      {},
      element('title', {}, `${frame.title}: ${count(frame.work)} units, ${wall(frame)}`),
      element('rect', { x, y, width, height: FLAME.row, rx: 3, stroke: 'var(--surface)', ...paint }),
      label && element('text', { x: x + 4, y: y + 15, fill: 'var(--text)' }, label),
    );
  });
  const view = { viewBox: `0 0 ${FLAME.width} ${height}`, 'font-size': 12 };
  return element('svg', { ...view, role: 'img', 'aria-label': 'Flame chart. The tables hold its figures.' }, frames);
}
