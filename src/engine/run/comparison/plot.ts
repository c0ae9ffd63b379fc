/** What each row saves against what it costs, as SVG for the report and the window. Its colours are the theme's. */
import { clamp, minBy, range } from 'es-toolkit';
import type { Row, Table } from './comparison.ts';
import { element, type Markup } from './markup.ts';
import { printFigure, printSpread, type Measure, type Spread } from './measures.ts';

export interface PlotOptions {
  readonly saves: Measure;
  readonly costs: Measure;
  readonly width: number;
  readonly height: number;
  /** The name of a row to ring. */
  readonly chosen?: string;
  /** Leaves out the titles of the axes, for a window that names them itself. */
  readonly isBare?: boolean;
}

interface Axis {
  readonly ticks: readonly number[];
  place(value: number): number;
}

interface Mark {
  readonly row: Row;
  readonly cost: Spread;
  readonly x: number;
  readonly y: number;
  /** Where its level whisker starts and ends. */
  readonly span: readonly [number, number];
}

interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

const MARGIN = { top: 12, right: 20, bottom: 22, left: 46 };
const LINE = 13;
/** The mean width of a character. No font is at hand to measure. */
const CHARACTER = 6.1;
/** Marks that are nearer than this share a label. */
const NEAR = 12;
/** Beyond this many marks, only the best is named. */
const MOST_LABELS = 40;
/** The least that an axis spans, so that a difference too small to print is not blown up. */
const LEAST_SPAN = { share: 0.1, count: 2, us: 2000 } as const;

export function plot(table: Table, { saves, costs, width, height, chosen, isBare }: PlotOptions): Markup {
  const shown = table.rows.flatMap((row) => {
    const [saved, cost] = [row.figures[saves.key], row.figures[costs.key]];
    return saved && cost ? { row, saved, cost } : [];
  });
  const title = isBare ? 0 : LINE;
  const [left, right] = [MARGIN.left, width - MARGIN.right];
  const [top, bottom] = [MARGIN.top + title, height - MARGIN.bottom - title];
  const ends = (side: 'saved' | 'cost'): number[] => shown.flatMap((each) => [each[side].min, each[side].max]);
  const across = axisOver(ends('saved'), saves, [left, right], 80);
  const up = axisOver([...ends('cost'), costs.unit === 'share' ? 1 : 0], costs, [bottom, top], 36);
  const marks = shown.map(({ row, saved, cost }): Mark => ({
    row,
    cost,
    x: across.place(saved.mean),
    y: up.place(cost.mean),
    span: [across.place(saved.min), across.place(saved.max)],
  }));
  const best = marks.find(({ row }) => row.name === table.best?.name);
  const label = `${costs.title} against ${saves.title.toLowerCase()}`;
  return element(
    'svg',
    { viewBox: `0 0 ${width} ${height}`, width, height, role: 'img', 'aria-label': label, 'font-size': 11 },
    up.ticks.map((tick) => [
      line(left, up.place(tick), right, up.place(tick), 'border'),
      text(left - 8, up.place(tick) + 4, 'end', printFigure(tick, costs.unit)),
    ]),
    across.ticks.map((tick) => [
      line(across.place(tick), top, across.place(tick), bottom, tick === 0 ? 'edge' : 'border'),
      text(across.place(tick), bottom + 16, 'middle', printFigure(tick, saves.unit)),
    ]),
    !isBare && [text(4, 11, 'start', `↑ ${costs.title}`), text(right, height - 4, 'end', `${saves.title} →`)],
    marks.map(({ x, y, span, cost }) => [
      line(span[0], y, span[1], y, 'muted'),
      line(x, up.place(cost.min), x, up.place(cost.max), 'muted'),
    ]),
    marks.map((mark) => drawMark(mark, mark === best, mark.row.name === chosen, [saves, costs])),
    drawLabels(marks.length > MOST_LABELS ? [] : marks, best, { left, right: width, top: top - LINE / 2, bottom }),
  );
}

/** From a round number to a round number, with 0 among them and a tick about every `gap` pixels. */
function axisOver(values: number[], { unit }: Measure, [from, to]: readonly [number, number], gap: number): Axis {
  const least = values.reduce((a, b) => Math.min(a, b), 0);
  const most = values.reduce((a, b) => Math.max(a, b), least + LEAST_SPAN[unit]);
  const rough = Math.max((most - least) / Math.max(2, Math.abs(to - from) / gap), LEAST_SPAN[unit] / 10);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step + 1e-9), Math.ceil(most / step - 1e-9)];
  // A sliver below 0 is not worth a whole step of the axis.
  const start = Math.max(first * step, least - step / 8);
  return {
    ticks: range(first, last + 1)
      .map((count) => count * step)
      .filter((tick) => tick >= start),
    place: (value) => from + ((value - start) / (last * step - start)) * (to - from),
  };
}

function line(x1: number, y1: number, x2: number, y2: number, colour: string): Markup {
  return element('line', { x1, y1, x2, y2, stroke: `var(--${colour})` });
}

function text(x: number, y: number, anchor: string, words: string): Markup {
  return element('text', { x, y, 'text-anchor': anchor, fill: 'var(--muted)' }, words);
}

/** The best differs in shape as well as in colour. */
function drawMark({ row, x, y }: Mark, isBest: boolean, isChosen: boolean, measures: readonly Measure[]): Markup {
  const figures = measures.map((each) => `${each.title} ${printSpread(row.figures[each.key], each).join(' ').trim()}`);
  const paint = { fill: `var(--${isBest ? 'success' : 'accent'})`, stroke: 'var(--surface)' };
  return element(
    'g',
    { 'data-row': row.name, transform: `translate(${x.toFixed(1)} ${y.toFixed(1)})` },
    element('title', {}, [row.name, ...figures].join('. ')),
    isChosen && element('circle', { r: 9, fill: 'none', stroke: 'var(--text)' }),
    isBest ? element('path', { d: 'M0-7 7 0 0 7-7 0z', ...paint }) : element('circle', { r: 4.5, ...paint }),
  );
}

/** Each goes in the first free place that is nearest to its own marks, off the whiskers if it can. The best chooses first. */
function drawLabels(
  marks: readonly Mark[],
  best: Mark | undefined,
  room: Readonly<Record<'left' | 'right' | 'top' | 'bottom', number>>,
): Markup[] {
  const taken: Box[] = marks.map(({ x, y }) => ({ x: x - 4, y: y - LINE / 2, width: 8 }));
  const isFree = ({ x, y, width }: Box): boolean =>
    x >= room.left &&
    x + width <= room.right &&
    y >= room.top - LINE / 2 &&
    y + LINE <= room.bottom + LINE / 2 &&
    taken.every((other) => Math.abs(other.y - y) >= LINE || other.x >= x + width || x >= other.x + other.width);
  const isOffWhiskers = ({ x, y, width }: Box): boolean =>
    marks.every((mark) => mark.y < y || mark.y > y + LINE || mark.span[1] < x || mark.span[0] > x + width);
  return clustersOf(best ? [best, ...marks.filter((mark) => mark !== best)] : marks).flatMap((cluster) => {
    const first = cluster[0]!;
    const names = cluster.map(({ row }) => row.name);
    const wordings = names.length > 1 ? [names.join(', '), `${names[0]} +${names.length - 1}`] : names;
    const isOwn = (box: Box): boolean => cluster.includes(minBy(marks, (mark) => distance(mark, box)) ?? first);
    const [box] = wordings.flatMap((words) => {
      const places = placesBeside(first, words, room.right).filter((place) => isFree(place) && isOwn(place));
      return places.find(isOffWhiskers) ?? places[0] ?? [];
    });
    if (box === undefined) return [];
    taken.push(box);
    const halo = { stroke: 'var(--surface)', 'stroke-width': 3, 'paint-order': 'stroke' };
    const look = { fill: 'var(--text)', 'font-weight': first === best ? 600 : undefined, ...halo };
    const end = box.x + box.width;
    const place = end < first.x ? { x: end, 'text-anchor': 'end' } : { x: box.x };
    return element('text', { ...place, y: box.y + 10, ...look }, box.words);
  });
}

function clustersOf(marks: readonly Mark[]): Mark[][] {
  const clusters: Mark[][] = [];
  for (const mark of marks) {
    const near = clusters.find(([first = mark]) => Math.hypot(first.x - mark.x, first.y - mark.y) < NEAR);
    if (near) near.push(mark);
    else clusters.push([mark]);
  }
  return clusters;
}

function distance({ x, y }: Mark, box: Box): number {
  return Math.hypot(x - clamp(x, box.x, box.x + box.width), y - clamp(y, box.y, box.y + LINE));
}

/** To either side, and last of all right under or over it. */
function placesBeside({ x, y }: Mark, words: string, right: number): (Box & { readonly words: string })[] {
  const width = words.length * CHARACTER;
  const at = (start: number, lines: number) => ({ x: start, y: y + lines * LINE, width, words });
  return [
    ...[-0.5, 0.6, -1.6].flatMap((lines) => [at(x + NEAR, lines), at(x - NEAR - width, lines)]),
    ...[0.6, -1.6].map((lines) => at(Math.min(x - width / 2, right - width), lines)),
  ];
}
