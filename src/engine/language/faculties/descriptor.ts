/** What the compiler, lint and the editor know of a faculty, with none of its code loaded. */
import { hasRole, isSet, membersOf, type Expression, type Value } from '../../terms/value.ts';
import { didYouMean } from '../spelling.ts';
import { quote } from '../wording.ts';
import { inMember, Misfit, type Kind } from './kinds.ts';

export interface Setting<T> {
  readonly kind: Kind<T>;
  readonly note: string;
  /** Without one it must be given. */
  readonly fallback?: T & Value;
}

/** Something that a faculty hears or makes. A string stands for any payload of that class. */
export interface Traffic {
  readonly as: 'fact' | 'prediction' | 'goal';
  readonly payload: Expression | string;
  /** With a string for the payload, its first members. */
  readonly about?: readonly Value[];
  /** Of a goal that it reads: it tries to meet it, so no model need do so. */
  readonly isPursued?: true;
}

export type Clash = readonly [setting: string, message: string];

export interface Descriptor<Settings = unknown, State = unknown> {
  readonly name: string;
  readonly summary: string;
  readonly settings: { readonly [Name in keyof Settings]: Setting<Settings[Name]> };
  /** Of settings that each fit their kind, one that cannot go with the others. */
  clash?(settings: Settings): Clash | undefined;
  /** The kinds of part that its settings may hold, each written `["KIND" "name" SETTING …]`. */
  readonly parts?: readonly Settable[];
  /** What it has learned, as it is saved. */
  readonly state: Kind<State>;
  /** These two may say too much, but never too little. */
  reads(settings: Settings): readonly Traffic[];
  produces(settings: Settings): readonly Traffic[];
}

/** A faculty, or a part of one that has settings of its own. */
export type Settable<Settings = unknown> = Pick<Descriptor<Settings>, 'name' | 'settings' | 'clash'>;

export function settingsIn({ settings }: Settable): ReadonlyMap<string, Setting<unknown>> {
  return new Map(Object.entries<Setting<unknown>>(settings));
}

/**
 * `args` is a set of `["name" VALUE]`.
 * @throws Misfit
 */
export function readSettings<Settings>(descriptor: Settable<Settings>, args: Value | undefined): Settings {
  const settings = settingsIn(descriptor);
  const given = new Map<string, unknown>();
  for (const [at, pair] of membersOf(args).entries()) inMember(at, () => readPair(descriptor, pair, given));
  for (const [name, { kind, fallback }] of settings) {
    if (given.has(name)) continue;
    if (fallback === undefined) throw new Misfit(`${descriptor.name} needs ["${name}" …], with ${kind.expected}.`);
    given.set(name, fallback);
  }
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- Each setting has been read by its own kind.
  const read = Object.fromEntries(given) as Settings;
  const clash = descriptor.clash?.(read);
  if (clash) throw misfitOf(clash, args);
  return read;
}

function misfitOf([setting, message]: Clash, args: Value | undefined): Misfit {
  const misfit = new Misfit(message);
  misfit.path.push(
    membersOf(args).findIndex((pair) => membersOf(pair)[0] === setting),
    1,
  );
  return misfit;
}

function readPair(descriptor: Settable, pair: Value, given: Map<string, unknown>): void {
  const [name, value] = membersOf(pair);
  if (!isSet(pair) || pair.length !== 2 || typeof name !== 'string' || value === undefined) {
    throw new Misfit('A setting is a set of its name and its value, as in ["name" 1].');
  }
  const { kind } = inMember(0, () => settingNamed(descriptor, name));
  if (given.has(name)) throw new Misfit(`The setting ${quote(name)} is given twice.`);
  given.set(
    name,
    inMember(1, () => kind.read(value)),
  );
}

function settingNamed(descriptor: Settable, name: string): Setting<unknown> {
  const settings = settingsIn(descriptor);
  const setting = settings.get(name);
  if (setting) return setting;
  const advice = didYouMean(name, settings.keys()) || ` It has: ${[...settings.keys()].join(', ')}.`;
  throw new Misfit(`${descriptor.name} has no setting ${quote(name)}.${advice}`);
}

/** A saved state is `(mk.val FACULTY nil STATE 1) |[]`. To OpenAERA that is a marker with no effect. */
export function ownerOfState(definition: Expression): Expression | undefined {
  const [owner, attribute] = definition.members;
  return definition.cls.role === 'mk.val' && attribute === null && hasRole(owner, 'icpp_pgm') ? owner : undefined;
}
