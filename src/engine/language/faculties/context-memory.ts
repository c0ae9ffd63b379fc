import { xor } from 'es-toolkit';
import { printValue } from '../../terms/print.ts';
import { Expression, hasRole, isSet, membersOf, ObjectValue, Wildcard, type Value } from '../../terms/value.ts';
import type { Descriptor, Traffic } from './descriptor.ts';
import { DRIVE, inMember, kind, labelOf, listOf, Misfit, misfit, NAME, oneOf, real } from './kinds.ts';
import { TEXT, tuple, whole, type Kind } from './kinds.ts';

export type Place = readonly [thing: ObjectValue, attribute: ObjectValue];

/** A reading has a value, or lies in a box. */
export interface Condition {
  readonly place: Place;
  readonly test: { readonly value: Value } | { readonly low: readonly number[]; readonly high: readonly number[] };
}

export interface ContextMemorySettings {
  readonly goals: readonly (readonly [drive: ObjectValue, reward: Condition])[];
  readonly policies: readonly (readonly [name: string, deed: Expression])[];
  readonly worlds: readonly (readonly [name: ObjectValue, models: readonly ObjectValue[]])[];
  readonly classes: readonly (readonly [name: string, conditions: readonly Condition[]])[];
  readonly senses: readonly Place[];
  readonly reach: number;
  readonly memory: 'nodes' | 'links';
  readonly exploration: 'informed' | 'random';
  readonly switching: number;
  readonly noise: number;
  readonly certainty: number;
  readonly wait: number;
  readonly patience: number;
  readonly world_as: Place | null;
  readonly nodes_as: Place | null;
}

type Point = readonly number[];

/** All goes by name, so that it outlasts an edit of the settings. A given class has no corners. */
export type ContextMemoryState = readonly [
  nodes: readonly (readonly [
    world: string,
    goal: string,
    perceptualClass: string,
    policy: string,
    rewards: number,
    misses: number,
    corners: readonly Point[],
    failures: readonly Point[],
  ])[],
  links: readonly (readonly [element: string, policy: string, weight: number])[],
];

/** Those of a number or a vector. */
export function coordinatesOf(value: Value | undefined): Point | undefined {
  const parts = value instanceof Expression && !(value instanceof ObjectValue) ? value.members : [value];
  return parts.length > 0 && parts.every((part) => typeof part === 'number') ? parts : undefined;
}

const MODEL = labelOf('the label of a model', (value) => hasRole(value, 'mdl'));
const PLACE: Kind<Place> = { ...tuple(NAME, NAME), expected: 'a thing and an attribute, as in [hand position]' };
const DEED = kind(
  'a cmd to give, or a mk.val for the models to bring about',
  (value): value is Expression => hasRole(value, 'cmd') || hasRole(value, 'mk.val'),
);

const CONDITION: Kind<Condition> = {
  expected: '[THING ATTRIBUTE VALUE] or [THING ATTRIBUTE LOW "to" HIGH]',
  read(condition) {
    const members = membersOf(condition);
    const [, , value = null, to, last] = members;
    if (members.length !== (to === 'to' ? 5 : 3)) return misfit(this.expected, condition);
    const place = PLACE.read(members.slice(0, 2));
    if (to !== 'to') return { place, test: { value } };
    const [low, high] = [coordinatesOf(value), coordinatesOf(last)];
    const rises = low && low.length === high?.length && low.every((least, at) => least <= high[at]!);
    return rises ? { place, test: { low, high } } : misfit('a rising range of numbers or of like vectors', condition);
  },
};

/** A set of at least `least` pairs, of which no two start alike. */
function named<Name extends Value, T>(
  example: string,
  least: number,
  name: Kind<Name>,
  rest: Kind<T>,
): Kind<readonly (readonly [Name, T])[]> {
  const expected = `a set of pairs such as ${example}`;
  const pairs = listOf({ ...tuple(name, rest), expected });
  return {
    expected,
    read(value) {
      const rows = isSet(value) && value.length >= least ? pairs.read(value) : misfit(expected, value);
      const seen = new Set<Name>();
      for (const [at, [first]] of rows.entries()) {
        if (seen.has(first)) inMember(at, () => twice(first));
        seen.add(first);
      }
      return rows;
    },
  };
}

function twice(name: Value): never {
  throw new Misfit(`${printValue(name, { brief: true })} is given twice.`);
}

const NAMED_MODELS = named('[NAME [MODEL MODEL]]', 0, NAME, listOf(MODEL));

const WORLDS: typeof NAMED_MODELS = {
  expected: NAMED_MODELS.expected,
  read(value) {
    const worlds = NAMED_MODELS.read(value);
    for (const [at, [, models]] of worlds.entries()) {
      const [twin] = worlds.slice(0, at).find(([, others]) => xor(models, others).length === 0) ?? [];
      if (twin) inMember(at, () => alike(twin));
    }
    return worlds;
  },
};

function alike(world: Value): never {
  throw new Misfit(
    `This world has the same models as ${printValue(world, { brief: true })}, so nothing can tell them apart.`,
  );
}

const POINTS = listOf(listOf(real()));

function reads({ goals, classes, senses }: ContextMemorySettings): Traffic[] {
  const conditions = [...goals.map(([, reward]) => reward), ...classes.flatMap(([, each]) => each)];
  return [
    { as: 'fact', payload: 'mk.val' },
    { as: 'fact', payload: 'cmd' },
    ...[...conditions.map(({ place }) => place), ...senses].map((about): Traffic => ({
      as: 'fact',
      payload: 'mk.val',
      about,
    })),
    ...goals.map(([drive]): Traffic => ({ as: 'goal', payload: drive, isPursued: true })),
  ];
}

function produces({ goals, policies, world_as, nodes_as }: ContextMemorySettings): Traffic[] {
  return [
    ...policies.map(([, { cls, members }]): Traffic => {
      return { as: 'goal', payload: new Expression(cls, [...members.slice(0, -1), Wildcard.ONE]) };
    }),
    ...goals.map(([, { place }]): Traffic => ({ as: 'prediction', payload: 'mk.val', about: place })),
    ...[world_as, nodes_as].flatMap((about): Traffic[] => (about ? [{ as: 'fact', payload: 'mk.val', about }] : [])),
  ];
}

export const CONTEXT_MEMORY: Descriptor<ContextMemorySettings, ContextMemoryState> = {
  name: 'context-memory',
  summary: 'Remembers which policy was rewarded in which world, for which goal and in which situation, and recalls it.',
  settings: {
    goals: {
      kind: named('[DRIVE [task reward 1]]', 1, DRIVE, CONDITION),
      note: 'The drives that it pursues, each with the reading that is its reward.',
    },
    policies: {
      kind: named('["name" (cmd grab [hand] 1)]', 1, TEXT, DEED),
      note: 'What it can do: give a command, or want a mk.val, which the models then pursue.',
    },
    worlds: {
      kind: WORLDS,
      fallback: [],
      note: 'Each world with the models that predict well in it. With none, there is one world.',
    },
    classes: {
      kind: named('["name" [[hand position 0 "to" 10] [lamp light on]]]', 0, TEXT, listOf(CONDITION)),
      fallback: [],
      note: 'The perceptual classes that it starts with. Where none fits, it makes its own from the senses.',
    },
    senses: {
      kind: listOf(PLACE),
      fallback: [],
      note: 'The readings that its own perceptual classes are made of.',
    },
    reach: {
      kind: real(0),
      fallback: 1,
      note: 'How far outside one of its own classes a number may lie, for that class to be tried and widened.',
    },
    memory: {
      kind: oneOf('nodes', 'links'),
      fallback: 'nodes',
      note: 'With "links" it sums direct links to the policies in place of context nodes, for comparison.',
    },
    exploration: {
      kind: oneOf('informed', 'random'),
      fallback: 'informed',
      note: 'With "random" it draws a policy by lot when it recalls none, even one that has just failed.',
    },
    switching: {
      kind: real(0.0001, 0.5),
      fallback: 0.05,
      note: 'The chance that the world changes from one step to the next.',
    },
    noise: {
      kind: real(0.000001, 0.4),
      fallback: 0.001,
      note: 'The chance that a model of the right world predicts wrongly.',
    },
    certainty: {
      kind: real(0, 1),
      fallback: 0.9,
      note: 'It learns from a step only if it is this sure of the world afterwards.',
    },
    wait: { kind: whole(1, 100), fallback: 1, note: 'The most frames that a policy gets to bring its reward.' },
    patience: { kind: whole(1, 1000), fallback: 3, note: 'A node that fails this many times running is dropped.' },
    world_as: {
      kind: PLACE,
      fallback: null,
      note: 'It states the world that it infers as this reading, in each frame.',
    },
    nodes_as: { kind: PLACE, fallback: null, note: 'It states how many nodes it has as this reading, on each change.' },
  },
  state: tuple(
    listOf(tuple(TEXT, TEXT, TEXT, TEXT, whole(0), whole(0), POINTS, POINTS)),
    listOf(tuple(TEXT, TEXT, real(0, 1))),
  ),
  reads,
  produces,
};
