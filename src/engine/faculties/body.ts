/**
 * What a body in a physical world senses, gathered frame by frame, with its pose by dead reckoning.
 *
 * Invariant: it reads only the facts that any program could. The pose is counted from where the body stood when it began
 * to listen, and a thing keeps its `track` only while it stays in view.
 */
import { Frame, vector, wrapped, ZERO, type Vector } from '../terms/space.ts';
import { membersOf, ObjectValue, partsOf, Wildcard, type Value } from '../terms/value.ts';
import type { FacultyPort, Heard } from './faculty.ts';

/** By attribute. */
export type Readings = ReadonlyMap<string, Heard>;

/** A thing in view. Its vectors are in the body's own axes. */
export interface Seen {
  readonly slot: ObjectValue;
  /** Counts up with each thing that comes into view. */
  readonly track: number;
  readonly shape: string;
  readonly size: Vector;
  readonly color: Vector;
  readonly place: Vector;
  readonly motion: Vector;
  readonly facing: number | undefined;
  readonly readings: Readings;
}

export interface Sensed {
  /** `pose.worldPlace(seen.place)` stays the same for a thing at rest, wherever the body goes. */
  readonly pose: Frame;
  readonly things: readonly Seen[];
  readonly arm: Vector;
  readonly held: Seen | undefined;
  readonly isBusy: boolean;
  readonly bumps: readonly number[];
  /** Of the body itself. */
  readonly readings: Readings;
}

export function valueIn(readings: Readings, attribute: string): Value | undefined {
  return partsOf(readings.get(attribute)?.payload)[2];
}

export function numberIn(readings: Readings, attribute: string): number | undefined {
  const value = valueIn(readings, attribute);
  return typeof value === 'number' ? value : undefined;
}

/** Zero for what is no vector. */
export function vectorOf(value: Value | undefined): Vector {
  const [x, y, z] = partsOf(value);
  return typeof x === 'number' && typeof y === 'number' ? vector(x, y, typeof z === 'number' ? z : 0) : ZERO;
}

export class BodySenses {
  private heard = new Map<ObjectValue, Map<string, Heard>>();
  private tracks = new Map<ObjectValue, number>();
  private trackCount = 0;
  private pose: Frame | undefined;
  private readonly body: ObjectValue | undefined;

  constructor(port: FacultyPort) {
    this.body = port.labelled('body');
    port.on('fact', port.make('mk.val', Wildcard.ONE, Wildcard.ONE, Wildcard.ONE), (fact) => this.hear(fact));
  }

  /** Once in each frame. Nothing if the body has not been heard from. */
  read(): Sensed | undefined {
    const { heard } = this;
    this.heard = new Map();
    const readings = this.body && heard.get(this.body);
    if (!readings?.has('moved')) return undefined;
    const things = [...heard].flatMap(([slot, its]) =>
      its.has('place') && its.has('shape') ? this.seen(slot, its) : [],
    );
    this.tracks = new Map(things.map(({ slot, track }) => [slot, track]));
    const holding = valueIn(readings, 'holding');
    return {
      pose: this.reckon(readings),
      things,
      arm: vectorOf(valueIn(readings, 'arm')),
      held: things.find(({ slot }) => slot === holding),
      isBusy: valueIn(readings, 'busy') === true,
      bumps: membersOf(valueIn(readings, 'bump')).filter((bearing) => typeof bearing === 'number'),
      readings,
    };
  }

  private hear(fact: Heard): void {
    const [thing, attribute] = partsOf(fact.payload);
    if (fact.negated || !(thing instanceof ObjectValue) || !(attribute instanceof ObjectValue)) return;
    const readings = this.heard.get(thing) ?? new Map<string, Heard>();
    this.heard.set(thing, readings.set(attribute.label ?? '', fact));
  }

  private reckon(readings: Readings): Frame {
    const { pose } = this;
    const [moved, turned] = [vectorOf(valueIn(readings, 'moved')), numberIn(readings, 'turned') ?? 0];
    this.pose = pose ? new Frame(pose.worldPlace(moved), wrapped(pose.heading + turned)) : new Frame(ZERO, 0);
    return this.pose;
  }

  private seen(slot: ObjectValue, readings: Readings): Seen {
    const shape = valueIn(readings, 'shape');
    return {
      slot,
      track: this.tracks.get(slot) ?? ++this.trackCount,
      shape: shape instanceof ObjectValue ? (shape.label ?? '') : '',
      size: vectorOf(valueIn(readings, 'size')),
      color: vectorOf(valueIn(readings, 'color')),
      place: vectorOf(valueIn(readings, 'place')),
      motion: vectorOf(valueIn(readings, 'motion')),
      facing: numberIn(readings, 'facing'),
      readings,
    };
  }
}
