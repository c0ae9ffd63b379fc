import { isEqual } from 'es-toolkit';
import { hasRole, isSet, ObjectValue, type Value } from '../../terms/value.ts';
import { componentsOf } from '../../terms/vectors.ts';
import { SHAPES } from '../world/physical.ts';
import type { Clash, Descriptor, Traffic } from './descriptor.ts';
import { inMember, kind, listOf, Misfit, misfit, oneOf, real, TEXT, tuple, whole, type Kind } from './kinds.ts';

/** How a function names a thing: by its looks, since the agent is told nothing else. */
export interface Description {
  readonly shape: string;
  readonly color: readonly number[] | undefined;
}

export type Percept = Readonly<
  { thing: Description } & ({ kind: 'moves'; least: number } | { kind: 'stays' | 'oscillates' })
>;

/** The environment has it if a push of `pushed` gives all the percepts. */
export interface Functionality {
  readonly name: ObjectValue;
  readonly pushed: Description;
  readonly percepts: readonly Percept[];
}

export interface DesignSettings {
  readonly achieve: readonly Functionality[];
  readonly maintain: readonly Functionality[];
  readonly drive: ObjectValue | null;
  readonly selection: 'learned' | 'arbitrary';
  readonly leave: 'ready' | 'tried';
  readonly patience: number;
  readonly stroke: number;
}

const STIMULI = ['push', 'lift', 'load'] as const;
const BEHAVIOURS = ['unimpeded', 'impeded', 'oscillating'] as const;
/** What an experience is described by, in the order in which it is saved. */
export const FEATURES = ['tie', 'shape', 'form', 'bulk', 'by', 'colour'] as const;
/** A shape is whatever the senses call it, so any word can be one. */
const WORDS = {
  tie: ['none', 'along', 'across'],
  form: ['thin', 'tall', 'squat'],
  bulk: ['small', 'middling', 'large'],
  by: ['hand', 'thing', 'swing'],
  colour: ['red', 'orange', 'yellow', 'green', 'cyan', 'blue', 'purple', 'white', 'grey', 'black'],
} as const;

/** What one of the features can be. */
export type Word<Feature extends keyof typeof WORDS> = (typeof WORDS)[Feature][number];
export type Stimulus = (typeof STIMULI)[number];
export type Behaviour = (typeof BEHAVIOURS)[number];
export type Features = readonly [tie: string, shape: string, form: string, bulk: string, by: string, colour: string];

export type DesignState = readonly [
  handSpeed: number,
  experiences: readonly (readonly [Stimulus, Features, Behaviour, count: number, measure: number])[],
];

const ENTITY = kind('an ent', (value): value is ObjectValue => value instanceof ObjectValue && hasRole(value, 'ent'));

function readShape(value: Value): string {
  const label = value instanceof ObjectValue ? value.label : undefined;
  return SHAPES.find((shape) => shape === label) ?? misfit('sphere, box or cylinder', value);
}

function readColor(value: Value): readonly number[] {
  const parts = hasRole(value, 'vec3') ? componentsOf(value) : undefined;
  return parts?.every((part) => part >= 0 && part <= 1) ? parts : misfit('a vec3 of numbers from 0 to 1', value);
}

const DESCRIPTION: Kind<Description> = {
  expected: 'a shape and perhaps a colour, as in [sphere (vec3 1 0 0)]',
  read(value) {
    if (!isSet(value) || value.length < 1 || value.length > 2) return misfit(this.expected, value);
    const [shape = null, color] = value;
    return {
      shape: inMember(0, () => readShape(shape)),
      color: color === undefined ? undefined : inMember(1, () => readColor(color)),
    };
  },
};

const PERCEPT: Kind<Percept> = {
  expected: '["moves" THING METRES], ["stays" THING] or ["oscillates" THING]',
  read(value) {
    if (!isSet(value) || value.length < 2) return misfit(this.expected, value);
    const word = inMember(0, () => oneOf('moves', 'stays', 'oscillates').read(value[0] ?? null));
    if (word !== 'moves') return { kind: word, thing: tuple(TEXT, DESCRIPTION).read(value)[1] };
    const [, thing, least] = tuple(TEXT, DESCRIPTION, real(0.05, 100)).read(value);
    return { kind: word, thing, least };
  },
};

function compatible(percepts: readonly Percept[]): readonly Percept[] {
  const still = percepts.filter((percept) => percept.kind === 'stays');
  const moving = percepts.find(
    (each) => each.kind !== 'stays' && still.some(({ thing }) => isEqual(thing, each.thing)),
  );
  if (moving === undefined) return percepts;
  throw new Misfit(
    `No push can give this: the same ${moving.thing.shape} both stays and ${moving.kind}. If two are meant, give each its colour.`,
  );
}

const FUNCTIONALITY: Kind<Functionality> = {
  expected: 'a function, as in [NAME ["push" THING] ["moves" THING 1]]',
  read(value) {
    if (!isSet(value) || value.length < 3) return misfit(this.expected, value);
    const [name = null, action = null, ...percepts] = value;
    return {
      name: inMember(0, () => ENTITY.read(name)),
      pushed: inMember(1, () => tuple(oneOf('push'), DESCRIPTION).read(action))[1],
      percepts: compatible(percepts.map((percept, at) => inMember(at + 2, () => PERCEPT.read(percept)))),
    };
  },
};

const FUNCTIONS = listOf(FUNCTIONALITY);
const SOME_FUNCTIONS: Kind<readonly Functionality[]> = {
  expected: FUNCTIONS.expected,
  read: (value) =>
    isSet(value) && value.length === 0 ? misfit('at least one function', value) : FUNCTIONS.read(value),
};

function clash({ achieve, maintain }: DesignSettings): Clash | undefined {
  const names = [...achieve, ...maintain].map(({ name }) => name);
  const again = names.findIndex((name, at) => names.indexOf(name) < at);
  if (again < 0) return undefined;
  const message = `Two functions are named ${names[again]?.label}, so a fact of it would not say which holds. Give each its own name.`;
  return [again < achieve.length ? 'achieve' : 'maintain', message];
}

export const DESIGN: Descriptor<DesignSettings, DesignState> = {
  name: 'design',
  summary: 'Models the things around its body, and rearranges them until they have the functions that it is given.',
  settings: {
    achieve: {
      kind: SOME_FUNCTIONS,
      note: 'The functions that the environment must come to have. Each is [NAME ["push" THING] PERCEPT …].',
    },
    maintain: { kind: FUNCTIONS, fallback: [], note: 'The functions that the environment must still have then.' },
    drive: {
      kind: { expected: 'an ent, or nil', read: (value) => (value === null ? null : ENTITY.read(value)) },
      fallback: null,
      note: 'It takes up its surroundings afresh whenever this drive is raised while it is idle. With nil it starts at once.',
    },
    selection: {
      kind: oneOf('learned', 'arbitrary'),
      fallback: 'learned',
      note: 'With "arbitrary" it draws every push and put by lot, whatever it has learned.',
    },
    leave: {
      kind: oneOf('ready', 'tried'),
      fallback: 'ready',
      note: 'Trying a function may spend it. With "ready" it then sets everything up once more.',
    },
    patience: { kind: whole(1, 100_000), fallback: 60, note: 'It gives up after this many pushes and puts.' },
    stroke: {
      kind: real(0.1, 0.8),
      fallback: 0.35,
      note: 'How far its hand goes on once it meets a thing, in metres.',
    },
  },
  state: tuple(
    real(0, 1000),
    listOf(
      tuple(
        oneOf(...STIMULI),
        tuple(
          oneOf(...WORDS.tie),
          TEXT,
          oneOf(...WORDS.form),
          oneOf(...WORDS.bulk),
          oneOf(...WORDS.by),
          oneOf(...WORDS.colour),
        ),
        oneOf(...BEHAVIOURS),
        whole(1),
        real(0, 1000),
      ),
    ),
  ),
  reads: ({ drive }) => [
    { as: 'fact', payload: 'mk.val' },
    ...(drive ? [{ as: 'goal', payload: drive, isPursued: true } as const] : []),
  ],
  produces: ({ achieve, maintain }) => [
    { as: 'goal', payload: 'cmd' },
    ...[...achieve, ...maintain].flatMap(({ name }): Traffic[] => [
      { as: 'fact', payload: name },
      { as: 'prediction', payload: name },
    ]),
  ],
  clash,
};
