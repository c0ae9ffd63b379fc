/** The readings of one frame, as they are or as a command would leave them. */
import { toleranceOf, valuesMatch, type Tolerance } from '../../terms/matching.ts';
import { partsOf, type Value } from '../../terms/value.ts';
import type { Heard } from '../faculty.ts';
import { say } from '../say.ts';

export interface Reading {
  /** Its thing and attribute, in words. */
  readonly name: string;
  readonly thing: Value;
  readonly attribute: Value;
  readonly value: Value;
  /** Absent if it is only imagined. */
  readonly fact?: Heard;
}

export function readingOf(payload: Value, fact?: Heard): Reading {
  const [thing = null, attribute = null, value = null] = partsOf(payload);
  return { name: `${say(thing)} ${say(attribute)}`, thing, attribute, value, fact };
}

export class Scene {
  private grouped: Map<Value, Reading[]> | undefined;

  constructor(
    readonly readings: ReadonlyMap<string, Reading>,
    private readonly tolerance: Tolerance,
  ) {}

  /** The readings of a thing, or of an attribute. */
  about(symbol: Value): readonly Reading[] {
    return (this.grouped ??= this.group()).get(symbol) ?? [];
  }

  agrees({ attribute, value }: Reading, other: Value | undefined): boolean {
    return other !== undefined && valuesMatch(value, other, toleranceOf(attribute, this.tolerance));
  }

  has(reading: Reading): boolean {
    return this.agrees(reading, this.readings.get(reading.name)?.value);
  }

  /** What other things read on the same attribute. */
  peersOf({ thing, attribute }: Reading): Reading[] {
    return this.about(attribute).filter((other) => other.attribute === attribute && other.thing !== thing);
  }

  with(changes: readonly Reading[]): Scene {
    const readings = new Map(this.readings);
    for (const change of changes) readings.set(change.name, change);
    return new Scene(readings, this.tolerance);
  }

  private group(): Map<Value, Reading[]> {
    const groups = new Map<Value, Reading[]>();
    for (const reading of this.readings.values()) {
      for (const symbol of [reading.thing, reading.attribute]) {
        const group = groups.get(symbol);
        if (group) group.push(reading);
        else groups.set(symbol, [reading]);
      }
    }
    return groups;
  }
}
