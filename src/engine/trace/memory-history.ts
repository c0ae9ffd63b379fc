/**
 * Groups and their views at any moment: the keyframe before it, and the changes since.
 *
 * Invariant: the result is what the executive held once all work of that instant was done.
 * Guarded by test/recordings/memory.test.ts.
 */
import QuickLRU from 'quick-lru';
import type { ObjectId } from '../terms/value.ts';
import { countBelow } from '../terms/ascending.ts';
import { Column, IdTable } from './columns.ts';
import { Row, type MemoryRow, type ViewRow } from './memory-rows.ts';

export interface GroupState {
  numbers: Readonly<Record<string, number>>;
  updates: number;
}

/** Each seek backwards fills one anew, which a `Map` of 100,000 views would take too long for. */
class Views {
  /** A view that has ended leaves a gap. */
  private readonly rows: (ViewRow | undefined)[] = [];
  private readonly places = new IdTable();

  set(row: ViewRow): void {
    const place = this.places.get(row[1]);
    if (place === undefined) this.places.set(row[1], this.rows.push(row) - 1);
    else this.rows[place] = row;
  }

  delete(view: number): void {
    const place = this.places.get(view);
    if (place !== undefined) this.rows[place] = undefined;
  }

  /** The views of a group come in order of entry. */
  forEach(visit: (row: ViewRow) => void): void {
    for (const row of this.rows) if (row !== undefined) visit(row);
  }
}

export interface MemoryState {
  readonly groups: Map<ObjectId, GroupState>;
  readonly views: Views;
}

/** A state, and the next row that it has not taken in. */
interface Position extends MemoryState {
  readonly keyframe: number;
  atUs: number;
  block: number;
  row: number;
}

const CACHED_BLOCKS = 32;

export class MemoryHistory {
  private readonly loaders: (() => readonly MemoryRow[])[] = [];
  private readonly blocks = new QuickLRU<number, readonly MemoryRow[]>({ maxSize: CACHED_BLOCKS });
  private readonly keyframesUs = new Column();
  private readonly keyframeBlocks = new Column();
  /** Moving forward, as a cursor on a live run does, goes on from here. */
  private position: Position | undefined;

  /** Adds the next rows, which are not read until they are needed. A keyframe's rows describe all of memory. */
  append(load: () => readonly MemoryRow[], keyframeUs?: number): void {
    if (keyframeUs !== undefined) {
      this.keyframesUs.push(keyframeUs);
      this.keyframeBlocks.push(this.loaders.length);
    }
    this.loaders.push(load);
  }

  /** Valid until the next call. Before the first keyframe that is left, memory is empty. */
  at(atUs: number): MemoryState {
    const keyframe = countBelow(this.keyframesUs.values, Math.floor(atUs) + 1) - 1;
    if (this.position?.keyframe !== keyframe || this.position.atUs > atUs) {
      const block = this.keyframeBlocks.at(keyframe) ?? Infinity;
      this.position = { keyframe, atUs, block, row: 0, groups: new Map(), views: new Views() };
    }
    this.moveOn(this.position, atUs);
    return this.position;
  }

  private moveOn(position: Position, atUs: number): void {
    position.atUs = atUs;
    const endBlock = this.keyframeBlocks.at(position.keyframe + 1) ?? this.loaders.length;
    for (; position.block < endBlock; position.block++, position.row = 0) {
      const rows = this.block(position.block);
      for (let row = rows[position.row]; row !== undefined; row = rows[++position.row]) {
        if (row[0] === Row.TIME && row[1] > atUs) return;
        apply(position, row);
      }
    }
  }

  private block(number: number): readonly MemoryRow[] {
    let rows = this.blocks.get(number);
    if (rows === undefined) this.blocks.set(number, (rows = this.loaders[number]?.() ?? []));
    return rows;
  }
}

function apply({ groups, views }: MemoryState, row: MemoryRow): void {
  if (row[0] === Row.VIEW) views.set(row);
  else if (row[0] === Row.VIEW_ENDED) views.delete(row[1]);
  else if (row[0] === Row.GROUP_ENDED) groups.delete(row[1]);
  else if (row[0] === Row.GROUP) groups.set(row[1], { numbers: row[2], updates: groups.get(row[1])?.updates ?? 0 });
  else if (row[0] === Row.UPDATES) groups.set(row[1], { numbers: groups.get(row[1])?.numbers ?? {}, updates: row[2] });
}
