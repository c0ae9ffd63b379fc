/** The whole history of one attribute of one thing. Any moment of it is found by a binary search. */
import { isEqual } from 'es-toolkit';
import { countUpTo } from '../../../terms/ascending.ts';
import { Column } from '../../../trace/columns.ts';
import { LONGEST_LIST, type Shown } from '../../../trace/shown.ts';
import { numbersOf } from './values.ts';

/** Stands for a long list, such as a picture, which is read from its event when it is wanted. */
export interface Stored {
  readonly seq: number;
}

/** Each value stands until the next. */
export class Series<Value> {
  readonly timesUs = new Column();
  readonly values: Value[] = [];

  push(atUs: number, value: Value): void {
    this.timesUs.push(atUs);
    this.values.push(value);
  }

  pop(): void {
    this.timesUs.length--;
    this.values.pop();
  }

  /** −1 before the first. */
  placeAt(atUs: number): number {
    return countUpTo(this.timesUs.values, atUs) - 1;
  }

  at(atUs: number): Value | undefined {
    return this.values[this.placeAt(atUs)];
  }
}

/** What was sensed in a row of frames. A thing may have several values at once, as a place has several routes. */
export interface Reading {
  values: readonly (Shown | Stored)[];
  untilUs: number;
}

/** A prediction or a goal. The rest is in its event. */
export interface Mark {
  readonly seq: number;
  readonly beforeUs: number;
  /** The event that settled it. */
  outcome: number | undefined;
}

const MOST_AT_ONCE = 8;

export class Cell {
  truths: Series<Shown | Stored> | undefined;
  readings: Series<Reading> | undefined;
  /** A world of programs shows no truth, so until the next frame these are all that tells of a disturbance. */
  disturbances: Series<Shown> | undefined;
  prediction: Series<Mark> | undefined;
  goal: Series<Mark> | undefined;
  /** The least and the greatest of each component, of all that was ever true, sensed or wanted. */
  readonly bounds: [number, number][] = [];
  private latestAfterUs = NaN;

  constructor(
    readonly thing: string,
    readonly attribute: string,
  ) {}

  show(atUs: number, seq: number, value: Shown): void {
    (this.truths ??= new Series()).push(atUs, this.kept(value, seq));
  }

  /** Readings that begin at the same `afterUs` hold together. A row of equal ones is kept as one. */
  sense(atUs: number, seq: number, value: Shown, afterUs: number, untilUs: number): void {
    const readings = (this.readings ??= new Series());
    const [before, last] = [readings.values.at(-2), readings.values.at(-1)];
    const kept = this.kept(value, seq);
    if (last && afterUs === this.latestAfterUs) {
      if (last.values.some((known) => isEqual(known, kept))) return;
      const values = [kept, ...last.values].slice(0, MOST_AT_ONCE);
      if (readings.timesUs.at(readings.values.length - 1) === atUs) last.values = values;
      else readings.push(atUs, { values, untilUs });
      return;
    }
    if (before && last && before.untilUs >= this.latestAfterUs && isEqual(before.values, last.values)) {
      before.untilUs = Math.max(before.untilUs, last.untilUs);
      readings.pop();
    }
    this.latestAfterUs = afterUs;
    readings.push(atUs, { values: [kept], untilUs });
  }

  widen(value: Shown): void {
    for (const [at, number] of numbersOf(value).slice(0, 3).entries()) {
      if (!Number.isFinite(number)) return;
      const [least, greatest] = this.bounds[at] ?? [number, number];
      this.bounds[at] = [Math.min(least, number), Math.max(greatest, number)];
    }
  }

  private kept(value: Shown, seq: number): Shown | Stored {
    if (Array.isArray(value) && value.length > LONGEST_LIST) return { seq };
    this.widen(value);
    return value;
  }
}
