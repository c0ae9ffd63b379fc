/** The attributes that mean something in a physical world, and what each may hold. It knows nothing of the simulation. */
import { PHYSICS_LIMITS as LIMITS } from '../../settings/physics-limits.ts';
import { printValue } from '../../terms/print.ts';
import { hasRole, isSet, ObjectValue, type Value } from '../../terms/value.ts';
import { componentsOf } from '../../terms/vectors.ts';
import { isKey } from './vocabulary.ts';

export const SHAPES = ['sphere', 'box', 'cylinder'] as const;
const JOINTS = ['spring', 'rope', 'slider', 'hinge', 'weld'] as const;

export const HAND_RADIUS = 0.05;
/** The eye is this far up the upper half of the body. */
export const EYE_HEIGHT = 0.8;

/** What a body or joint has where the scene is silent. */
export const PHYSICAL_DEFAULTS = {
  size: 0.2,
  color: 0.6,
  mass: 1,
  bounce: 0.1,
  friction: 0.6,
  drag: 0,
  spin_drag: 2,
  stiffness: 50,
  damping: 0.5,
  thickness: 0.12,
  span: 1.2,
  pace: 2,
  turn_rate: 4,
  arm_speed: 3,
  strength: 100,
} as const;

/** What the agent is told without a `sense`. */
export const PHYSICAL_READINGS = [
  'shape',
  'size',
  'color',
  'place',
  'facing',
  'motion',
  'faces',
  'moved',
  'turned',
  'arm',
  'busy',
  'holding',
  'touch',
  'bump',
  'views',
];

type Kind = readonly [words: string, accepts: (value: Value) => boolean];

function number(least: number, most: number): Kind {
  return [`a number from ${least} to ${most}`, (value) => typeof value === 'number' && value >= least && value <= most];
}

function vector(role: 'vec2' | 'vec3' | 'quat', least: number, most: number): Kind {
  const fits = (part: number): boolean => part >= least && part <= most;
  return [
    `a ${role} of numbers from ${least} to ${most}`,
    (value) => hasRole(value, role) && componentsOf(value)?.every(fits) === true,
  ];
}

function either(...kinds: Kind[]): Kind {
  return [kinds.map(([words]) => words).join(', or '), (value) => kinds.some(([, accepts]) => accepts(value))];
}

function setOf([words, accepts]: Kind, most: number): Kind {
  return [`a set of up to ${most}, each ${words}`, (set) => isSet(set) && set.length <= most && set.every(accepts)];
}

const TRUTH: Kind = ['true or false', (value) => typeof value === 'boolean'];
const THING: Kind = ['a thing, or nil', (value) => value === null || value instanceof ObjectValue];
const ANGLE = number(-1000, 1000);
const FAR = LIMITS.distance;
const PLACE = vector('vec3', -FAR, FAR);

const KINDS = {
  shape: [
    'sphere, box or cylinder',
    (value) => value instanceof ObjectValue && SHAPES.some((shape) => shape === value.label),
  ],
  size: either(number(0.01, 100), vector('vec3', 0.01, 100)),
  color: vector('vec3', 0, 1),
  position: either(vector('vec2', -FAR, FAR), PLACE),
  heading: ANGLE,
  slope: ANGLE,
  orientation: vector('quat', -1, 1),
  velocity: vector('vec3', -100, 100),
  impulse: vector('vec3', -1000, 1000),
  mass: number(0.01, 10_000),
  bounce: number(0, 1),
  friction: number(0, 10),
  drag: number(0, 100),
  spin_drag: number(0, 100),
  fixed: TRUTH,
  solid: TRUTH,
  upright: TRUTH,
  contacts: ['a set', isSet],
  nourishing: number(-1, 1),
  painful: number(0, 1),

  joint: [`one of "${JOINTS.join('", "')}"`, (value) => JOINTS.some((joint) => joint === value)],
  ends: [
    'a set of two different things',
    (ends) =>
      isSet(ends) && ends.length === 2 && ends[0] !== ends[1] && ends.every((end) => end instanceof ObjectValue),
  ],
  length: number(0, 100),
  stiffness: number(0, 100_000),
  damping: number(0, 10_000),
  thickness: number(0.01, 10),
  axis: [
    'a vec3 that is not zero',
    (value) => PLACE[1](value) && hasRole(value, 'vec3') && value.members.some(Boolean),
  ],
  limits: [
    'a vec2 of the least and the most',
    (value) => hasRole(value, 'vec2') && vector('vec2', -100, 100)[1](value) && value.members[0]! <= value.members[1]!,
  ],

  arm: PLACE,
  reaching: PLACE,
  walking: vector('vec2', -FAR, FAR),
  turning: ANGLE,
  holding: THING,
  span: number(0.1, 10),
  pace: number(0.01, 10),
  turn_rate: number(0.01, 40),
  arm_speed: number(0.01, 20),
  strength: number(1, 10_000),

  sight: number(0, FAR),
  view: number(0, 6.3),
  gaze: number(-1.5, 1.5),
  noise: number(0, 1),
  sees_faces: TRUTH,
  looking: setOf(vector('vec2', -7, 7), LIMITS.beams),
} as const satisfies Record<string, Kind>;

/** These are worked out by the simulation. */
const RESULTS = ['source', 'touching', 'reachable', 'graspable'];

export const PHYSICAL_ATTRIBUTES: readonly string[] = [...Object.keys(KINDS), ...RESULTS];

/** Why the attribute cannot hold that value, as a clause. Nothing if it can. */
export function physicalFault(attribute: string, value: Value): string | undefined {
  if (!isKey(KINDS, attribute) || KINDS[attribute][1](value)) return undefined;
  return `"${attribute}" must be ${KINDS[attribute][0]}, but is ${printValue(value, { brief: true })}`;
}
