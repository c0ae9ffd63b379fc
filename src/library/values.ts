/** Between a user's values and the data of an outside device. The engine would drop what does not fit; here it is refused. */
import type { Program } from '../engine/language/program.ts';
import { didYouMean } from '../engine/language/spelling.ts';
import { quote } from '../engine/language/wording.ts';
import { isDatumSet } from '../engine/run/outside/datum.ts';
import type { OutsidePort } from '../engine/run/outside/outside-device.ts';
import { SOURCE_LIMITS } from '../engine/settings/source-limits.ts';
import type { Datum } from '../engine/trace/outside.ts';
import type { Value } from './api.ts';
import { shown } from './faults.ts';

/** What a device did wrong, in a sentence. */
export class Misuse extends Error {}

/** A `vec` has any number of components. */
const VECTOR_SIZES = new Map(Object.entries({ vec2: 2, vec3: 3, quat: 4, vec: undefined }));

export class ValueChecker {
  constructor(
    private readonly program: Program,
    private readonly port: OutsidePort,
  ) {}

  label(name: unknown): string {
    if (typeof name !== 'string') throw new Misuse(`${shown(name)} is not a name.`);
    if (this.port.has(name)) return name;
    const labels = this.program.definitions.flatMap((definition) => definition.object.label ?? []);
    const advice = didYouMean(name, labels) || ' Define it there. A string that is no name is given as { text }.';
    throw new Misuse(`Nothing in the Masterplan is named ${quote(name)}.${advice}`);
  }

  datum(value: unknown, depth = 0): Datum {
    if (typeof value === 'string') return { label: this.label(value) };
    if (value === null || typeof value === 'boolean' || isNumber(value)) return value;
    if (depth > SOURCE_LIMITS.nesting) throw new Misuse('The value is nested too deeply, or holds itself.');
    if (Array.isArray(value)) return Array.from(value, (member) => this.datum(member, depth + 1));
    const [[key, content] = [], another] = typeof value === 'object' ? Object.entries(value) : [];
    if (key === 'text' && typeof content === 'string' && !another) return checkedText(content);
    if (key !== undefined && VECTOR_SIZES.has(key) && !another) return this.vector(key, content);
    throw new Misuse(
      `${shown(value)} is not a value. Give a finite number, a boolean, null, a name, an array, { text } or a vector.`,
    );
  }

  private vector(name: string, content: unknown): Datum {
    const size = VECTOR_SIZES.get(name);
    const components: unknown[] | undefined = Array.isArray(content) ? [...content] : undefined;
    if (!components?.every(isNumber) || components.length !== (size ?? components.length)) {
      throw new Misuse(`A ${name} is an array of ${size ?? 'any count of'} finite numbers, not ${shown(content)}.`);
    }
    if (!this.program.classes.has(name)) throw new Misuse(`The classes file does not declare ${name}.`);
    return { class: name, members: size === undefined ? [components] : components };
  }
}

function isNumber(value: unknown): value is number {
  return Number.isFinite(value);
}

/** What is learned from a string is saved as Replicode, which has no escapes. */
function checkedText(text: string): string {
  if (/["\r\n]/.test(text)) throw new Misuse('A Replicode string cannot hold a double quote or a line break.');
  return text;
}

export function valueOf(datum: Datum): Value {
  if (typeof datum === 'string') return { text: datum };
  if (datum === null || typeof datum !== 'object') return datum;
  if (isDatumSet(datum)) return datum.map(valueOf);
  if ('label' in datum) return datum.label;
  const vector = 'class' in datum ? vectorOf(datum.class, datum.members) : undefined;
  if (vector) return vector;
  const what = 'class' in datum ? `a (${datum.class} …)` : 'a time';
  throw new Misuse(`An argument is ${what}. A device takes numbers, booleans, nil, names, strings, vectors and sets.`);
}

function vectorOf(name: string, members: readonly Datum[]): Value | undefined {
  const components = name === 'vec' ? members[0] : members;
  if (!isDatumSet(components) || !components.every(isNumber)) return undefined;
  const [a = 0, b = 0, c = 0, d = 0] = components;
  if (name === 'vec2') return { vec2: [a, b] };
  if (name === 'vec3') return { vec3: [a, b, c] };
  if (name === 'quat') return { quat: [a, b, c, d] };
  return name === 'vec' ? { vec: components } : undefined;
}
