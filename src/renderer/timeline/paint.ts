/** Paints rows from their buckets, and tells where each thing landed, so the pointer finds just what is seen. */
import { clamp } from 'es-toolkit';
import { COUNTERMEASURES_LANE } from '../../engine/run/recording/load/lanes.ts';
import type { Look } from '../../engine/run/recording/timeline/lane.ts';
import type { Row, Series, Sheet } from '../../engine/run/recording/timeline/rows.ts';
import type { Bucket } from '../../engine/run/recording/timeline/track.ts';
import { printNumber } from '../../engine/terms/print.ts';
import { countBelow } from '../../engine/terms/ascending.ts';
import { COMPONENT_COLOURS, MARKS, type Pen } from './pen.ts';
import { ticksOf, UNIT_PX, xOf, type Range, type Scale } from './scale.ts';

interface Box {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** A bucket as it was painted. Its items start within the range. `top` counts from the first of all rows. */
export interface Spot extends Box, Range {
  readonly row: Row;
  readonly series: Series;
  readonly isHighlighted: boolean;
}

/** A bucket that can be seen, from where it starts to where it ends or the next one starts. */
interface Piece {
  readonly bucket: Bucket;
  readonly left: number;
  readonly right: number;
}

interface Drawn {
  readonly series: Series;
  readonly pieces: readonly Piece[];
}

const SPANS: ReadonlySet<Look> = new Set(['fact', 'state', 'denied', 'drive', 'stalled'] as const);
const PLOT_AT = 5;
const MARK_PX = 6;
/** Marks that are closer than this would only smear, so they become ticks. */
const LEAST_MARK_GAP_PX = 7;
const OFF_SCREEN_PX = 20;
const JOINED_PX = 1.5;
const SHOWN_DIGITS = 4;

export function paint(pen: Pen, sheet: Sheet, scale: Scale): Spot[] {
  const lines = pen.use('border', 0.7);
  for (const atUs of ticksOf(scale)) lines.fillRect(Math.round(xOf(scale, atUs)), 0, 1, sheet.height * UNIT_PX);
  guide(pen, sheet, scale);
  return sheet.rows.flatMap((row) => new RowPainter(pen, row, scale, sheet.bucketUs).paint());
}

/** Carries the marks of the countermeasures down through the plots of the load, where their effect shows. */
function guide(pen: Pen, { rows }: Sheet, scale: Scale): void {
  const plots = rows.filter(({ kind }) => kind === 'load');
  for (const { look, buckets } of rows.find(({ key }) => key === COUNTERMEASURES_LANE)?.series ?? []) {
    const context = pen.use(MARKS[look].colour, look === 'raised' ? 0.55 : 0.2);
    for (const [atUs] of buckets) {
      for (const { top, height } of plots) context.fillRect(xOf(scale, atUs) - 0.5, top * UNIT_PX, 1, height * UNIT_PX);
    }
  }
}

/** Neighbours share one outline. */
export function outline(pen: Pen, boxes: readonly Box[], lineWidth: number): void {
  const joined: Box[] = [];
  for (const box of boxes) {
    const last = joined.at(-1);
    if (last?.top !== box.top || box.left > last.right || box.left < last.left) joined.push(box);
    else joined[joined.length - 1] = { ...last, right: box.right };
  }
  for (const { left, top, right, bottom } of joined) {
    pen.use('accent', 0.14).fillRect(left, top, right - left, bottom - top);
    pen.use('accent', 1, lineWidth).strokeRect(left, top, right - left, bottom - top);
  }
}

class RowPainter {
  private readonly spots: Spot[] = [];
  private plotted: readonly Piece[] = [];
  private denied: readonly Piece[] = [];
  private readonly top: number;
  private readonly bottom: number;
  private readonly middle: number;
  /** Enough that neighbouring buckets leave no gap. */
  private readonly bucketPx: number;

  constructor(
    private readonly pen: Pen,
    private readonly row: Row,
    private readonly scale: Scale,
    private readonly bucketUs: number,
  ) {
    this.top = row.top * UNIT_PX;
    this.bottom = this.top + row.height * UNIT_PX;
    this.middle = this.bottom - UNIT_PX / 2;
    this.bucketPx = Math.min(Math.ceil(xOf(scale, scale.fromUs + bucketUs)) + 1, MARK_PX);
  }

  paint(): Spot[] {
    const hasFacts = this.row.kind === 'fact' || this.row.kind === 'state';
    const all = this.row.series.map((series) => ({ series, pieces: this.piecesOf(series) }));
    const marked = all.filter(({ series }) => !SPANS.has(series.look));
    const markXs = Float64Array.from(marked.flatMap(({ pieces }) => pieces.map(({ left }) => left))).sort();
    const spanXs = all.flatMap(({ series, pieces }) => (SPANS.has(series.look) && !hasFacts ? runsOf(pieces) : []));
    const stopXs = Float64Array.from([...markXs, ...spanXs.map(({ left }) => left)]).sort();
    const labelled = new Set<number>();
    const piecesWhere = (isWanted: (each: Drawn) => boolean): Piece[] =>
      all.filter(isWanted).flatMap(({ pieces }) => pieces);
    this.plotted = piecesWhere((each) => this.isPlot(each));
    this.denied = piecesWhere(({ series }) => series.look === 'denied');
    for (const { series, pieces } of all) {
      if (this.isPlot({ series, pieces })) this.plot(series, pieces);
      else if (SPANS.has(series.look)) this.spans(series, pieces, hasFacts ? [] : markXs);
      else if (!hasFacts) this.marks(series, pieces, stopXs, labelled);
      else if (series.look === 'failure') this.crosses(series, pieces);
      else this.overlay(series, pieces);
    }
    return this.spots;
  }

  private isPlot({ series, pieces }: Drawn): boolean {
    return series.look === 'fact' && (pieces[0]?.bucket.length ?? 0) > PLOT_AT && this.row.height > 1;
  }

  /** Beside a plot, a span takes the half of the row that the line leaves free where the span starts. */
  private bandOf({ left }: Piece): number {
    const line = this.plotted.findLast((piece) => piece.left <= Math.max(left, 0) + 4);
    const isLow = line !== undefined && line.right > left && this.levelsOf(line, 0)[2] > this.bottom - UNIT_PX;
    return (isLow ? this.top : this.bottom - UNIT_PX) + 2;
  }

  private piecesOf({ buckets, look }: Series): Piece[] {
    const { scale } = this;
    const x = (atUs: number): number => clamp(xOf(scale, atUs), -OFF_SCREEN_PX, scale.width + OFF_SCREEN_PX);
    const pieces: Piece[] = [];
    for (const [index, bucket] of buckets.entries()) {
      const nextUs = SPANS.has(look) ? (buckets[index + 1]?.[0] ?? Infinity) : Infinity;
      const [left, right] = [x(bucket[0]), x(Math.min(bucket[1], nextUs))];
      const isSeen = right > -OFF_SCREEN_PX && left < scale.width + OFF_SCREEN_PX;
      if (isSeen) pieces.push({ bucket, left, right: Math.max(right, left + 1) });
    }
    return pieces;
  }

  /** Equal neighbours are one span. Its label stops short of the first of `markXs` that lies on it. */
  private spans(series: Series, pieces: readonly Piece[], markXs: ArrayLike<number>): void {
    const height = UNIT_PX - 4;
    const { colour } = MARKS[series.look];
    for (const piece of pieces) {
      const top = this.bandOf(piece);
      this.note(series, piece, { ...piece, top, bottom: top + height });
    }
    for (const run of runsOf(pieces)) {
      const [{ bucket, left, right }, top] = [run, this.bandOf(run)];
      const width = Math.max(1, right - left - 1);
      const isHollow = series.look === 'stalled' || series.look === 'denied';
      this.pen.use(colour, isHollow ? 0.08 : width < 4 ? 0.45 : 0.18).fillRect(left, top, width, height);
      if (isHollow) this.pen.use(colour, 1, 1).strokeRect(left + 0.5, top + 0.5, width - 1, height - 1);
      else if (width >= 4) this.pen.use(colour, 0.8).fillRect(left, top, 1.5, height);
      const start = Math.max(left, 0) + 4;
      const end = Math.min(right - 2, (markXs[countBelow(markXs, start)] ?? Infinity) - MARK_PX);
      this.pen.write([textOf(bucket)], start, top + height / 2, end - start, 'text');
    }
  }

  private plot(series: Series, pieces: readonly Piece[]): void {
    const components = ((pieces[0]?.bucket.length ?? 0) - PLOT_AT) / 3;
    // Time ahead is filled from zero, so that being behind hangs below it.
    const floor = this.row.kind === 'load' ? this.heightOf(0) : this.bottom - 1;
    for (let component = 0; component < components; component++) {
      const colour = COMPONENT_COLOURS[component] ?? 'fact';
      const context = this.pen.use(colour);
      const area = new Path2D();
      const envelope: [x: number, y: number, width: number, height: number][] = [];
      let [endX, endY] = [-Infinity, 0];
      for (const piece of pieces) {
        const { left, right } = piece;
        const [low, high, last] = this.levelsOf(piece, component);
        // Rectangles are far cheaper to raster than a line that zigzags.
        const isJoined = left - endX <= JOINED_PX;
        const [from, to] = isJoined ? [Math.min(high, endY), Math.max(low, endY)] : [high, low];
        if (low > high) envelope.push([left, from, Math.min(right - left, this.bucketPx), to - from]);
        else if (to > from) context.fillRect(left - 0.75, from - 0.75, 1.5, to - from + 1.5);
        context.fillRect(left, last - 0.75, right - left, 1.5);
        if (components === 1) area.rect(left, last, right - left, floor - last);
        [endX, endY] = [right, last];
        this.note(series, piece, { left, right, top: high - 4, bottom: low + 4 });
      }
      this.pen.use(colour, 0.1).fill(area);
      this.pen.use(colour, 0.5);
      for (const box of envelope) context.fillRect(...box);
    }
    if (components === 1 && this.row.kind !== 'load') for (const run of runsOf(pieces)) this.writeLevel(run);
  }

  private writeLevel(run: Piece): void {
    const [low, high, y] = this.levelsOf(run, 0);
    const [text, start] = [textOf(run.bucket), Math.max(run.left, 0) + 4];
    const isHigh = y < (this.top + this.bottom) / 2;
    const end = start + text.length * 7;
    const isCovered = this.denied.some(({ left, right }) => left < end && right > start);
    if (low === high && run.right > end && !isCovered) {
      this.pen.write([text], start, y + (isHigh ? 9 : -8), run.right - start + 4, 'muted');
    }
  }

  /** A prediction is a band over the plot or under the span, and a goal a thin line. */
  private overlay(series: Series, pieces: readonly Piece[]): void {
    const { look, isSimulated } = series;
    const half = look === 'prediction' && !isSimulated ? 2 : 0.5;
    const context = this.pen.use(MARKS[look].colour, half > 1 ? 0.6 : 1, 1.5, isSimulated);
    for (const piece of pieces) {
      const { left, right } = piece;
      const [low, high, y] = this.levelsOf(piece, 0);
      if (isSimulated) {
        context.beginPath();
        context.moveTo(left, y);
        context.lineTo(right, y);
        context.stroke();
      }
      for (let at = PLOT_AT, component = 0; !isSimulated && (at < piece.bucket.length || component === 0); at += 3) {
        const [least, greatest] = this.levelsOf(piece, component++);
        for (const level of new Set([least, greatest]))
          context.fillRect(left, level - half, right - left - 0.5, 2 * half);
      }
      this.note(series, piece, { left, right, top: high - 3, bottom: low + 3 }, look === 'goal');
    }
  }

  private crosses(series: Series, pieces: readonly Piece[]): void {
    const points = pieces.map((piece) => {
      const isPlotted = piece.bucket.length > PLOT_AT && this.row.height > 1;
      const x = Math.max(piece.left, piece.right - MARK_PX - 1);
      const y = isPlotted ? this.levelsOf(piece, 0)[2] : this.middle;
      this.note(series, piece, { left: x - MARK_PX, right: x + MARK_PX, top: y - MARK_PX, bottom: y + MARK_PX });
      return [x, y] as const;
    });
    this.pen.marks('failure', false, points);
  }

  /** `stopXs` are of the whole lane, since a label may run up to the next mark or span of any look. */
  private marks(series: Series, pieces: readonly Piece[], stopXs: Float64Array, labelled: Set<number>): void {
    const { look, isSimulated } = series;
    const { colour } = MARKS[look];
    const [top, bottom] = [this.top + 1.5, this.bottom - 1.5];
    const [points, ticks] = [new Array<readonly [number, number]>(), new Array<Piece>()];
    for (const [index, piece] of pieces.entries()) {
      const { left: x, bucket } = piece;
      const gap = Math.min(x - (pieces[index - 1]?.left ?? -Infinity), (pieces[index + 1]?.left ?? Infinity) - x);
      const isTick = gap < LEAST_MARK_GAP_PX && pieces.length > this.scale.width / (4 * LEAST_MARK_GAP_PX);
      if (isTick) ticks.push(piece);
      else points.push([x, this.middle]);
      const room = (stopXs[countBelow(stopXs, x + 0.01)] ?? this.scale.width + MARK_PX) - x - 2 * MARK_PX;
      const written =
        isTick || labelled.has(x)
          ? 0
          : this.pen.write(wordingsOf(bucket, look), x + MARK_PX, this.middle, room, colour);
      labelled.add(x);
      const reach = isTick ? 2 : MARK_PX;
      this.note(series, piece, { left: x - reach, right: x + reach + (written && written + 3), top, bottom });
    }
    // Even as ticks, failures stand out by their height.
    const height = look === 'failure' ? UNIT_PX - 2 : isSimulated ? 2 : 6;
    const context = this.pen.use(colour);
    for (const { left, bucket } of ticks) {
      context.fillRect(Math.floor(left) - 1, this.middle - height / 2, bucket[2] > 1 ? this.bucketPx : 2, height);
    }
    this.pen.marks(look, isSimulated, points);
  }

  /** The heights of the least, the greatest and the last value. What is no number lies along the bottom. */
  private levelsOf({ bucket }: Piece, component: number): [low: number, high: number, last: number] {
    const y = (offset: number): number => {
      const value = bucket[PLOT_AT + 3 * component + offset];
      return typeof value !== 'number' || this.row.height === 1 ? this.bottom - 3 : this.heightOf(value);
    };
    return [y(0), y(1), y(2)];
  }

  private heightOf(value: number): number {
    const [least, greatest] = this.row.scale ?? [0, 0];
    const share = greatest > least ? (value - least) / (greatest - least) : 0.5;
    return this.bottom - 6 - share * (this.bottom - this.top - 11);
  }

  /** The pointer finds the last spot first, so one that is `isBeneath` yields to all others. */
  private note(series: Series, { bucket }: Piece, box: Box, isBeneath: boolean = false): void {
    const { row, bucketUs } = this;
    const { left, right, top, bottom } = box;
    const [fromUs, toUs] = [bucket[0], (Math.floor(bucket[0] / bucketUs) + 1) * bucketUs - 1];
    const spot = { left, right, top, bottom, row, series, fromUs, toUs, isHighlighted: bucket[4] === 1 };
    if (isBeneath) this.spots.unshift(spot);
    else this.spots.push(spot);
  }
}

function runsOf(pieces: readonly Piece[]): Piece[] {
  const runs: Piece[] = [];
  for (const piece of pieces) {
    const last = runs.at(-1);
    const isSame = last?.bucket.every((field, at) => (at !== 3 && at < PLOT_AT) || field === piece.bucket[at]);
    if (last && isSame && piece.left - last.right <= JOINED_PX) runs[runs.length - 1] = { ...last, right: piece.right };
    else runs.push(piece);
  }
  return runs;
}

function textOf([, , , label, , ...plot]: Bucket): string {
  return label || plot.flatMap((value, at) => (at % 3 === 2 ? printNumber(value, SHOWN_DIGITS) : [])).join(', ');
}

/** Ever shorter: "sail ferry cape", "sail cape", "sail". */
function wordingsOf([, , count, label]: Bucket, look: Look): string[] {
  if (look === 'learned' && count > 1) return [`${count} learned`, `${count}×`];
  if (label === '') return [`${count}×`];
  // A probe's words are the author's sentence, which only its start can stand for.
  if (look === 'probe' && count === 1) return [label];
  if (label.includes(', ')) return [label, `${label.split(', ')[0]} +${count - 1}`, `${count}×`];
  const [first = '', ...rest] = label.split(' ');
  return rest.length > 1 ? [label, `${first} ${rest.at(-1)}`, first] : [label, first];
}
