/**
 * The items of one look in one lane, and what they come to at any resolution.
 *
 * Invariant: items are in order of start and then of arrival, and a summary costs a logarithm for each bucket that it
 * fills, however many items lie in them. Guarded by track.test.ts, which compares summaries with a scan.
 */
import type { ObjectId } from '../../../terms/value.ts';
import { countBelow, countUpTo } from '../../../terms/ascending.ts';

export interface Item {
  readonly startUs: number;
  readonly endUs: number;
  readonly seq: number;
  readonly actor: ObjectId;
  /** Empty for a plain number. */
  readonly label: string;
  /** A number, or the components of a vector. */
  readonly values: readonly number[];
}

/** A tuple, since thousands travel at once. `plot` has the least, greatest and last value of each component. */
export type Bucket = readonly [
  startUs: number,
  endUs: number,
  count: number,
  label: string,
  isHighlighted: 0 | 1,
  ...plot: number[],
];

export interface Resolution {
  readonly fromUs: number;
  readonly toUs: number;
  /** Buckets start at multiples of this. */
  readonly bucketUs: number;
}

/** A bucket with more items than this has a label only if they all share it. */
const MOST_LABELS = 4;
const FAN_OUT = 16;

/** A list of numbers under a pyramid of their least or greatest, which is built as it is asked for. */
class Extremes {
  private readonly levels: number[][] = [];

  constructor(
    private readonly values: readonly number[],
    private readonly better: (a: number, b: number) => number,
    private readonly worst: number,
  ) {}

  forgetFrom(position: number): void {
    for (const [level, blocks] of this.levels.entries()) {
      blocks.length = Math.min(blocks.length, Math.floor(position / FAN_OUT ** (level + 1)));
    }
  }

  of(from: number, to: number, level: number = -1): number {
    const [first, last] = [Math.ceil(from / FAN_OUT), Math.floor(to / FAN_OUT)];
    if (first >= last) return this.scan(level, from, to);
    const blocks = (this.levels[level + 1] ??= []);
    while (blocks.length < last) blocks.push(this.scan(level, blocks.length * FAN_OUT, (blocks.length + 1) * FAN_OUT));
    const edges = this.better(this.scan(level, from, first * FAN_OUT), this.scan(level, last * FAN_OUT, to));
    return this.better(edges, this.of(first, last, level + 1));
  }

  private scan(level: number, from: number, to: number): number {
    const values = level < 0 ? this.values : this.levels[level];
    let best = this.worst;
    for (let at = from; at < to; at++) best = this.better(best, values?.[at] ?? best);
    return best;
  }
}

class Component {
  readonly values: number[] = [];
  readonly least = new Extremes(this.values, Math.min, Infinity);
  readonly greatest = new Extremes(this.values, Math.max, -Infinity);
}

export class Track {
  readonly starts: number[] = [];
  readonly seqs: number[] = [];
  readonly actors: ObjectId[] = [];
  readonly labels: string[] = [];
  private readonly ends: number[] = [];
  /** The positions whose label is not that of the item before. */
  private readonly changes: number[] = [];
  private readonly components: readonly Component[];

  /** Each of its items has `dimensions` values. */
  constructor(readonly dimensions: number) {
    this.components = Array.from({ length: dimensions }, () => new Component());
  }

  get length(): number {
    return this.starts.length;
  }

  /** Items come nearly in order: only what is said of the future can overtake. */
  add({ startUs, endUs, seq, actor, label, values }: Item): void {
    const at = startUs >= (this.starts.at(-1) ?? startUs) ? this.length : this.countUpTo(startUs);
    insert(this.starts, at, startUs);
    insert(this.ends, at, endUs);
    insert(this.seqs, at, seq);
    insert(this.actors, at, actor);
    insert(this.labels, at, label);
    if (this.dimensions === 0) this.noteChangesFrom(at);
    for (const [index, component] of this.components.entries()) {
      insert(component.values, at, values[index] ?? 0);
      component.least.forgetFrom(at);
      component.greatest.forgetFrom(at);
    }
  }

  /** Ends the last item, if it would go on longer. */
  close(atUs: number): void {
    if ((this.ends.at(-1) ?? atUs) > atUs) this.ends[this.length - 1] = atUs;
  }

  item(at: number): Item | undefined {
    const startUs = this.starts[at];
    if (startUs === undefined) return undefined;
    const [endUs, seq, actor] = [this.ends[at]!, this.seqs[at]!, this.actors[at]!];
    return { startUs, endUs, seq, actor, label: this.labels[at]!, values: this.valuesAt(at) };
  }

  /** A number is only written out when it is read. */
  textAt(at: number): string {
    return this.labels[at] || this.valuesAt(at).join(' ');
  }

  /** How many items start at that time or earlier. */
  countUpTo(atUs: number): number {
    return countUpTo(this.starts, atUs);
  }

  /** How many items come before that place in the order. */
  countBefore({ startUs, seq }: Pick<Item, 'startUs' | 'seq'>): number {
    return countBelow(this.seqs, seq, countBelow(this.starts, startUs), this.countUpTo(startUs));
  }

  /** The least and greatest of all values. */
  extent(): [number, number][] {
    return this.components.map(({ least, greatest }) => [least.of(0, this.length), greatest.of(0, this.length)]);
  }

  /** The buckets that have items, and the last one before them, which may reach into the range. */
  summarise({ fromUs, toUs, bucketUs }: Resolution, highlighted: readonly ObjectId[]): Bucket[] {
    const startOf = (atUs: number): number => Math.floor(atUs / bucketUs) * bucketUs;
    const earlierUs = this.starts[countBelow(this.starts, startOf(fromUs)) - 1] ?? fromUs;
    const buckets: Bucket[] = [];
    let from = countBelow(this.starts, startOf(earlierUs));
    let nextHighlight = -1;
    while (this.starts[from]! <= toUs) {
      const to = countBelow(this.starts, startOf(this.starts[from]!) + bucketUs);
      if (nextHighlight < from) nextHighlight = this.nextBy(highlighted, from);
      const plot = this.components.flatMap((it) => [
        it.least.of(from, to),
        it.greatest.of(from, to),
        it.values[to - 1]!,
      ]);
      const label = this.labelOf(from, to);
      buckets.push([this.starts[from]!, this.ends[to - 1]!, to - from, label, nextHighlight < to ? 1 : 0, ...plot]);
      from = to;
    }
    return buckets;
  }

  private valuesAt(at: number): number[] {
    return this.components.map(({ values }) => values[at]!);
  }

  private noteChangesFrom(from: number): void {
    while ((this.changes.at(-1) ?? -1) >= from) this.changes.pop();
    for (let at = Math.max(1, from); at < this.length; at++) {
      if (this.labels[at] !== this.labels[at - 1]) this.changes.push(at);
    }
  }

  private labelOf(from: number, to: number): string {
    if (this.dimensions > 0) return '';
    if (to - from <= MOST_LABELS) return [...new Set(this.labels.slice(from, to))].join(', ');
    const changes = countBelow(this.changes, to) - countBelow(this.changes, from + 1);
    return changes === 0 ? this.labels[from]! : '';
  }

  private nextBy(actors: readonly ObjectId[], from: number): number {
    return Math.min(...actors.map((actor) => this.actors.indexOf(actor, from)).filter((at) => at >= 0));
  }
}

function insert<Value>(list: Value[], at: number, value: Value): void {
  if (at === list.length) list.push(value);
  else list.splice(at, 0, value);
}
