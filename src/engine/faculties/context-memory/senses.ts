/** The latest readings, and the perceptual classes that they fall in. */
import { coordinatesOf, type Condition, type ContextMemorySettings } from '../../language/faculties/context-memory.ts';
import { isOver } from '../../terms/claim.ts';
import { toleranceOf, valuesMatch } from '../../terms/matching.ts';
import { partsOf, Wildcard, type Value } from '../../terms/value.ts';
import type { FacultyPort, Heard } from '../faculty.ts';
import { say } from '../say.ts';
import type { Percept } from './memory.ts';

const ANY_SITUATION = 'any situation';

export class Senses {
  private readonly latest = new Map<Value | undefined, Map<Value | undefined, Heard>>();

  constructor(
    private readonly port: FacultyPort,
    private readonly settings: ContextMemorySettings,
  ) {
    port.on('fact', port.make('mk.val', Wildcard.ONE, Wildcard.ONE, Wildcard.ONE), (fact) => {
      if (fact.negated) return;
      const [thing, attribute] = partsOf(fact.payload);
      this.latest.set(thing, (this.latest.get(thing) ?? new Map<Value, Heard>()).set(attribute, fact));
    });
  }

  /** `place` starts with a thing and an attribute. */
  reading(place: readonly Value[]): Heard | undefined {
    const fact = this.latest.get(place[0])?.get(place[1]);
    return fact && !isOver(fact, this.port.nowUs) ? fact : undefined;
  }

  /** The reading that meets the condition, if one does. */
  meeting(condition: Condition): Heard | undefined {
    const fact = this.reading(condition.place);
    return fact && this.meets(condition, fact.payload) ? fact : undefined;
  }

  meets({ place, test }: Condition, payload: Value): boolean {
    const [thing, attribute, value = null] = partsOf(payload);
    if (thing !== place[0] || attribute !== place[1]) return false;
    if ('value' in test) return valuesMatch(test.value, value, toleranceOf(attribute, this.port.tolerance));
    const point = coordinatesOf(value);
    return point?.length === test.low.length && point.every((x, at) => x >= test.low[at]! && x <= test.high[at]!);
  }

  /** With the readings that it rests on. */
  look(): [Percept, Heard[]] {
    const { classes, senses } = this.settings;
    this.port.spend(classes.length + senses.length);
    const fitting = classes.filter(([, conditions]) => conditions.every((each) => this.meeting(each)));
    if (fitting.length > 0) {
      const facts = fitting.flatMap(([, conditions]) => conditions.flatMap(({ place }) => this.reading(place) ?? []));
      return [{ classes: fitting.map(([name]) => name) }, [...new Set(facts)]];
    }
    const facts = senses.flatMap((place) => this.reading(place) ?? []);
    const point = facts.flatMap(({ payload }) => coordinatesOf(partsOf(payload)[2]) ?? []);
    return [{ classes: [facts.map(wordsOf).join(', ') || ANY_SITUATION], point }, facts];
  }
}

/** Without its numbers. */
function wordsOf({ payload }: Heard): string {
  const parts = partsOf(payload);
  return parts
    .slice(0, coordinatesOf(parts[2]) ? 2 : 3)
    .map(say)
    .join(' ');
}
