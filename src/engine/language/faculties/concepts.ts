import { Atom, Wildcard, type ObjectValue } from '../../terms/value.ts';
import { PHYSICAL_READINGS } from '../world/physical.ts';
import type { Clash, Descriptor, Traffic } from './descriptor.ts';
import { DRIVE, inMember, listOf, misfit, NAME, oneOf, real, TEXT, tuple, whole, type Kind } from './kinds.ts';

export const MOTIVES = ['pain', 'hunger', 'curiosity'] as const;
export type Motive = (typeof MOTIVES)[number];

/** What describes a thing. The first two are logarithms, so that a change by a tenth counts alike in all. */
export const FEATURES = ['size', 'slimness', 'red', 'green', 'blue', 'sphere', 'box', 'cylinder'] as const;

const OPERATORS = ['grasp', 'reach', 'throw', 'release', 'eat'] as const;
export type Primitive = (typeof OPERATORS)[number];

export interface ConceptsSettings extends Readonly<Record<Motive, ObjectValue | null>> {
  readonly things_as: ObjectValue | null;
  readonly deeds_as: ObjectValue | null;
  readonly places_as: ObjectValue | null;
  readonly latitude: number;
  readonly familiarity: number;
  readonly splitting: 'on' | 'off';
  readonly tolerance: number;
  readonly confirmations: number;
  readonly patience: number;
  readonly extent: number;
  readonly clearance: number;
  readonly span: number;
}

type Numbers = readonly number[];

export type SavedPrototype = readonly [count: number, means: Numbers, squares: Numbers];

export type SavedConcept = readonly [goal: string, instances: readonly Numbers[]];

/** A stance of 0 is none. It has one error after its first run, and none before. */
export type SavedProcedure = readonly [
  name: string,
  stance: number,
  steps: readonly (readonly [operator: Primitive, state: SavedPrototype, habit: SavedPrototype])[],
  errors: Numbers,
  expected: Numbers,
  runs: number,
  openRuns: number,
];

export type SavedPart = readonly [shape: string, size: Numbers, color: Numbers, facing: number, spot: SavedPrototype];

/** A place names its parts, and a route its places, by their positions in these lists. */
export type SavedChart = readonly [
  parts: readonly SavedPart[],
  places: readonly (readonly [at: Numbers, parts: Numbers])[],
  routes: readonly (readonly [from: number, to: number, corners: readonly Numbers[]])[],
];

export type ConceptsState = readonly [
  concepts: readonly SavedConcept[],
  procedures: readonly SavedProcedure[],
  charts: readonly SavedChart[],
];

const LARGEST = 1e6;

function numbers(count: number, least: number = -LARGEST): Kind<Numbers> {
  return tuple<Numbers>(...Array.from({ length: count }, () => real(least, LARGEST)));
}

function prototype(features: number, leastCount: number): Kind<SavedPrototype> {
  return tuple(whole(leastCount), numbers(features), numbers(features, 0));
}

function someOf<T>(element: Kind<T>): Kind<readonly T[]> {
  const { expected } = listOf(element);
  return {
    expected,
    read(value) {
      const all = listOf(element).read(value);
      return all.length > 0 ? all : misfit('a set that is not empty', value);
    },
  };
}

const CHART_PARTS = tuple(
  listOf(tuple(TEXT, numbers(3), numbers(3), real(), prototype(2, 1))),
  listOf(tuple(numbers(2), listOf(whole(0)))),
  listOf(tuple(whole(0), whole(0), listOf(numbers(2)))),
);

const CHART: Kind<SavedChart> = {
  expected: CHART_PARTS.expected,
  read(value) {
    const chart = CHART_PARTS.read(value);
    const [parts, places, routes] = chart;
    const check = (list: number, rows: readonly Numbers[], { length }: readonly unknown[]): void =>
      rows.forEach((row, at) =>
        inMember(list, () => inMember(at, () => row.map((to) => whole(0, length - 1).read(to)))),
      );
    check(
      1,
      places.map(([, its]) => its),
      parts,
    );
    check(
      2,
      routes.map(([from, to]) => [from, to]),
      places,
    );
    return chart;
  },
};

const STEP = tuple(oneOf(...OPERATORS), prototype(3, 1), prototype(4, 0));
const ERRORS = listOf(real(0));

const COMMANDS = ['move', 'turn', ...OPERATORS];

function deedGoal(does: ObjectValue): Traffic {
  return { as: 'goal', payload: 'mk.val', about: [Wildcard.ONE, does], isPursued: true };
}

function produces({ things_as, deeds_as, places_as }: ConceptsSettings): Traffic[] {
  return [
    ...COMMANDS.map((name): Traffic => ({ as: 'goal', payload: 'cmd', about: [new Atom('fid', name)] })),
    ...[things_as, deeds_as, places_as].flatMap((attribute): Traffic[] =>
      attribute ? [{ as: 'fact', payload: 'mk.val', about: [Wildcard.ONE, attribute] }] : [],
    ),
  ];
}

const OWN_ATTRIBUTE: Kind<ObjectValue> = {
  expected: NAME.expected,
  read(value) {
    const attribute = NAME.read(value);
    const isSensed = PHYSICAL_READINGS.some((name) => name === attribute.label);
    return isSensed ? misfit('an attribute of its own', value, ' The physical world has that name.') : attribute;
  },
};

const LABELS = [...MOTIVES, 'things_as', 'deeds_as', 'places_as'] as const;

function clash(settings: ConceptsSettings): Clash | undefined {
  for (const name of LABELS) {
    const label = settings[name];
    const first = LABELS.find((other) => settings[other] === label);
    if (label && first !== name) return [name, `"${first}" and "${name}" both name ${label.label}. Give each its own.`];
  }
  return undefined;
}

export const CONCEPTS: Descriptor<ConceptsSettings, ConceptsState> = {
  name: 'concepts',
  summary: 'Learns kinds of thing, procedures and places with a body in a physical world, and meets drives with them.',
  settings: {
    hunger: { kind: DRIVE, fallback: null, note: 'The drive that sends it to eat.' },
    pain: { kind: DRIVE, fallback: null, note: 'The drive that makes it draw back from what hurts.' },
    curiosity: { kind: DRIVE, fallback: null, note: 'The drive that makes it watch, taste, practise and explore.' },
    things_as: {
      kind: OWN_ATTRIBUTE,
      fallback: null,
      note: 'It states what a thing in view is good or bad for as this attribute of its slot, in each frame.',
    },
    deeds_as: {
      kind: OWN_ATTRIBUTE,
      fallback: null,
      note: 'It states a procedure that it has seen or done as this attribute of the doer, and pursues such a goal on body.',
    },
    places_as: {
      kind: OWN_ATTRIBUTE,
      fallback: null,
      note: 'It states the number of the place that it is in as this attribute of body, on each change.',
    },
    latitude: {
      kind: real(1, 20),
      fallback: 5,
      note: 'How many standard deviations from a prototype a thing may lie, and still be recognised.',
    },
    familiarity: {
      kind: whole(1, 40),
      fallback: 6,
      note: 'It is curious about things of a kind until it has tasted this many, or half as many if they hurt.',
    },
    splitting: {
      kind: oneOf('on', 'off'),
      fallback: 'on',
      note: 'With "off" each goal keeps a single prototype, for comparison.',
    },
    tolerance: {
      kind: real(0.01, 10),
      fallback: 0.12,
      note: 'A procedure that leaves its thing within this many metres of its target is good enough.',
    },
    confirmations: {
      kind: whole(1, 100),
      fallback: 3,
      note: 'After this many good runs in closed loop it goes over to open loop, and after as many more it stops practising.',
    },
    patience: { kind: whole(0, 1000), fallback: 50, note: 'The most runs for which it practises one procedure.' },
    extent: { kind: real(1, 10), fallback: 4.5, note: 'How many metres a place reaches, where the view is clear.' },
    clearance: { kind: real(0.05, 2), fallback: 0.33, note: 'How far it keeps its centre from things, in metres.' },
    span: { kind: real(0.4, 10), fallback: 1, note: 'How near it goes to a thing to grasp it, in metres.' },
  },
  state: tuple(
    listOf(tuple(TEXT, someOf(numbers(FEATURES.length)))),
    listOf(tuple(TEXT, real(0, LARGEST), someOf(STEP), ERRORS, ERRORS, whole(0), whole(0))),
    listOf(CHART),
  ),
  reads: (settings) => [
    { as: 'fact', payload: 'mk.val' },
    { as: 'fact', payload: 'cmd', about: [new Atom('fid', 'eat')] },
    ...MOTIVES.flatMap((motive): Traffic[] => {
      const payload = settings[motive];
      return payload ? [{ as: 'goal', payload, isPursued: true }] : [];
    }),
    ...(settings.deeds_as ? [deedGoal(settings.deeds_as)] : []),
  ],
  produces,
  clash,
};
