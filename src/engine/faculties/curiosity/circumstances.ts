/**
 * What makes one try of a command like another.
 *
 * Learning links facts by the values that they share, and a model holds for all entities and numbers. So a situation
 * says which values coincide, not what they are: to grab at one place is to grab at any, unless something is there.
 */
import { hasRole, isSet, type Value } from '../../terms/value.ts';
import { isQuantity, stretchOf, type Option } from './options.ts';
import { say } from '../say.ts';
import type { Reading, Scene } from './scene.ts';

export interface Circumstances {
  readonly command: string;
  /** All that is sensed of the things that the command names. */
  readonly situation: string;
  /** The same, once for each thing that shares a value with them. */
  readonly company: readonly string[];
  /** How other things stand, and which arguments are given. Each counts alone, so they add up and never multiply. */
  readonly details: readonly string[];
  /** Another amount might have had another effect. */
  readonly hasAmount: boolean;
}

const isThing = (value: Value | undefined): boolean => hasRole(value, 'ent');

export function circumstancesOf(option: Option, scene: Scene, changeable: ReadonlySet<string>): Circumstances {
  const { lever, args } = option;
  const things = args.filter((arg) => isSensed(arg, scene));
  const own = things.flatMap((thing) => scene.about(thing));
  const modes = args.filter((arg) => !isThing(arg) && !isQuantity(arg)).map(say);
  const traits = things.length > 0 ? things.map((thing) => traitsOf(thing, things, scene)) : [meetingsIn(scene)];
  const situation = [...modes, ...traits].filter(Boolean).join('; ') || 'any time';
  const company = own.flatMap((reading) => sharersOf(reading, scene)).map(({ thing }) => say(thing));
  const others = [...scene.readings.values()].filter(
    ({ name, thing, value }) => changeable.has(name) && !isAmount(value, scene) && !things.includes(thing),
  );
  return {
    command: say(lever.command.members[0]),
    situation,
    hasAmount: lever.args.some(
      (arg, at) => isAmount(args[at] ?? null, scene) && stretchOf(arg, args[at] ?? null) !== undefined,
    ),
    company: [...new Set(company)].map((name) => `${situation}, with ${name}`),
    details: [...others.map(({ name, value }) => `${name} is ${sortOf(value)}`), ...argumentsOf(option, scene)],
  };
}

/** An entity of which nothing is sensed, such as a place, is only a name: a value, as a number is. */
function isSensed(value: Value, scene: Scene): boolean {
  return isThing(value) && scene.about(value).length > 0;
}

function isAmount(value: Value, scene: Scene): boolean {
  return isQuantity(value) || (isThing(value) && !isSensed(value, scene));
}

function sortOf(value: Value): string {
  if (isSet(value)) return value.length === 0 ? 'empty' : 'something';
  return isThing(value) ? 'something' : say(value);
}

function sharersOf(reading: Reading, scene: Scene): Reading[] {
  const canBeShared = isQuantity(reading.value) || isThing(reading.value);
  return canBeShared ? scene.peersOf(reading).filter(({ value }) => scene.agrees(reading, value)) : [];
}

function traitsOf(thing: Value, named: readonly Value[], scene: Scene): string {
  const isNamed = (other: Value): boolean => named.includes(other);
  const own = scene.about(thing).flatMap((reading) => {
    const { attribute, value } = reading;
    const sharers = sharersOf(reading, scene);
    const count = sharers.length === 1 ? 'another' : 'others';
    const whom = sharers.some((other) => isNamed(other.thing)) ? 'the one named' : count;
    return [
      ...(isAmount(value, scene) ? [] : [`${say(attribute)} ${isNamed(value) ? 'the one named' : sortOf(value)}`]),
      ...(sharers.length === 0 ? [] : [`${say(attribute)} shared with ${whom}`]),
    ];
  });
  const roles = [...scene.readings.values()]
    .filter(({ value }) => value === thing)
    .map(({ attribute }) => `is another's ${say(attribute)}`);
  return [...new Set([...own, ...roles])].sort().join(', ');
}

/** For a command that names nothing, any two things may be the ones that matter. */
function meetingsIn(scene: Scene): string {
  const shared = [...scene.readings.values()].filter((reading) => sharersOf(reading, scene).length > 0);
  const attributes = shared.map(({ attribute }) => say(attribute));
  const tally = (name: string): string => `${name} shared by ${attributes.filter((each) => each === name).length}`;
  return [...new Set(attributes)].sort().map(tally).join(', ');
}

function argumentsOf({ lever, args }: Option, scene: Scene): string[] {
  return lever.args.flatMap((arg, at) => {
    const value = args[at] ?? null;
    const stretch = stretchOf(arg, value);
    if (stretch === undefined) return [];
    const met = isAmount(value, scene) ? [...scene.readings.values()].filter((each) => scene.agrees(each, value)) : [];
    const sorts = [stretch, ...new Set(met.map(({ attribute }) => `a ${say(attribute)}`))];
    return sorts.map((sort) => `argument ${at + 1} is ${sort}`);
  });
}
