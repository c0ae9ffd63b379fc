/** A physical world at the cursor, as plain data to draw. Any attribute may be missing, or be changed by hand to anything. */
import { EYE_HEIGHT, HAND_RADIUS, PHYSICAL_DEFAULTS, SHAPES } from '../../../../engine/language/world/physical.ts';
import type { Claim } from '../../../../engine/run/recording/world/moment.ts';
import type { Shown } from '../../../../engine/trace/shown.ts';
import { coilBetween, halfOf, type Solid } from '../../../../engine/worlds/physics/solids.ts';
import { aimed, along, distance, Frame, minus, plus, times, UNTURNED } from '../../../../engine/terms/space.ts';
import { vector, type Vector } from '../../../../engine/terms/space.ts';
import type { Scene } from '../../scene.ts';

export const AGENT = 'body';
const ROD_RADIUS = 0.018;

export interface Figure extends Solid {
  readonly key: string;
  /** Of which it is, or is a part. */
  readonly thing: string;
  readonly color: Vector;
  /** Whether the agent sees it, or it is the agent. */
  readonly isSeen: boolean;
  /** A prediction or a goal, of which it is the outline. */
  readonly claim?: Claim;
}

/** A body that the user can pick. */
export interface Piece extends Figure {
  readonly slot: string | undefined;
}

export interface Eye {
  readonly centre: Vector;
  readonly heading: number;
  readonly gaze: number;
  readonly view: number;
  readonly sight: number;
}

export interface Layout {
  readonly pieces: readonly Piece[];
  /** The pieces, with their arms, joints and claims. */
  readonly figures: readonly Figure[];
  readonly eye: Eye | undefined;
}

export function layoutOf(scene: Scene): Layout {
  const slots = new Map(scene.having('source').map(({ thing, value }) => [value, thing]));
  const pieces = scene.having('shape').flatMap(({ thing }) => pieceOf(scene, thing, slots.get(thing)) ?? []);
  const byThing = new Map<Shown | undefined, Piece>(pieces.map((piece) => [piece.thing, piece]));
  const joints = scene.having('ends').flatMap(({ thing, value }) => {
    const [from, to] = Array.isArray(value) ? value.map((end: Shown) => byThing.get(end)) : [];
    return from && to ? jointOf(scene, thing, from, to, slots.has(thing)) : [];
  });
  const agent = byThing.get(AGENT);
  const limbs = pieces.flatMap((piece) => limbsOf(scene, piece));
  const ghosts = agent ? ghostsOf(scene, frameOf(scene, agent), byThing) : [];
  return { pieces, figures: [...pieces, ...joints, ...limbs, ...ghosts], eye: agent && eyeOf(scene, agent) };
}

function numbersOf(value: Shown | undefined): number[] {
  return Array.isArray(value) ? value.filter((part) => typeof part === 'number') : [];
}

function vectorOf(value: Shown | undefined, lastPart: number = 0): Vector | undefined {
  if (typeof value === 'number') return vector(value, value, value);
  const [x, y, z = lastPart] = numbersOf(value);
  return x === undefined || y === undefined ? undefined : vector(x, y, z);
}

function lookOf(scene: Scene, thing: string, attribute: 'size' | 'color'): Vector {
  return vectorOf(scene.cell(thing, attribute)?.value) ?? vectorOf(PHYSICAL_DEFAULTS[attribute])!;
}

function frameOf(scene: Scene, { thing, centre }: Piece): Frame {
  return new Frame(centre, scene.number(thing, 'heading') ?? 0);
}

function pieceOf(scene: Scene, thing: string, slot: string | undefined): Piece | undefined {
  const shape = SHAPES.find((each) => each === scene.word(thing, 'shape'));
  const half = shape && halfOf(shape, lookOf(scene, thing, 'size'));
  const centre = half && vectorOf(scene.cell(thing, 'position')?.value, half.z);
  if (!shape || !half || !centre) return undefined;
  const [w = 1, x = 0, y = 0, z = 0] = numbersOf(scene.cell(thing, 'orientation')?.value);
  const [color, isSeen] = [lookOf(scene, thing, 'color'), slot !== undefined || thing === AGENT];
  return { key: thing, thing, shape, half, centre, rotation: { w, x, y, z }, color, isSeen, slot };
}

function rod(from: Vector, to: Vector): Solid {
  const half = vector(distance(from, to) / 2, ROD_RADIUS, ROD_RADIUS);
  return { shape: 'box', half, centre: times(plus(from, to), 0.5), rotation: along(minus(to, from)) };
}

function knob(centre: Vector): Solid {
  return { shape: 'sphere', half: vector(HAND_RADIUS, HAND_RADIUS, HAND_RADIUS), centre, rotation: UNTURNED };
}

function jointOf(scene: Scene, thing: string, from: Piece, to: Piece, isSeen: boolean): Figure[] {
  const kind = scene.word(thing, 'joint');
  if (kind === undefined) return [];
  const isCoil = kind === 'spring' || (kind === 'slider' && scene.number(thing, 'stiffness') !== undefined);
  const thickness = scene.number(thing, 'thickness') ?? PHYSICAL_DEFAULTS.thickness;
  const solid = isCoil ? coilBetween(from, to, thickness) : rod(from.centre, to.centre);
  return [{ ...solid, key: `${thing} joint`, thing, color: lookOf(scene, thing, 'color'), isSeen }];
}

/** An actor's arm and hand, and a visor to show which way it faces. */
function limbsOf(scene: Scene, piece: Piece): Figure[] {
  const arm = vectorOf(scene.cell(piece.thing, 'arm')?.value);
  if (arm === undefined) return [];
  const { centre, half, color, thing, isSeen } = piece;
  const frame = frameOf(scene, piece);
  const hand = frame.worldPlace(arm);
  const visor: Solid = {
    shape: 'box',
    half: vector(0.3 * half.x, 0.55 * half.y, 0.09 * half.z),
    centre: frame.worldPlace(vector(0.75 * half.x, 0, centre.z + EYE_HEIGHT * half.z)),
    rotation: aimed(frame.heading),
  };
  const shoulder = plus(centre, vector(0, 0, 0.2 * half.z));
  return [
    { ...rod(shoulder, hand), key: `${thing} arm`, thing, color: times(color, 0.7), isSeen },
    { ...knob(hand), key: `${thing} hand`, thing, color: times(color, 0.7), isSeen },
    { ...visor, key: `${thing} visor`, thing, color: times(color, 0.2), isSeen },
  ];
}

/** The agent's claims are in its own axes, but for those on a position that the scene lets it sense. */
function ghostsOf(scene: Scene, frame: Frame, byThing: ReadonlyMap<Shown | undefined, Piece>): Figure[] {
  return scene.cells.flatMap(({ thing, attribute, claims }) => {
    const isOwn = attribute === 'place' || (attribute === 'arm' && thing === AGENT);
    if (!isOwn && attribute !== 'position') return [];
    const piece = attribute === 'arm' ? undefined : byThing.get(isOwn ? scene.word(thing, 'source') : thing);
    return claims.flatMap((claim): Figure[] => {
      const place = claim.negated || !Array.isArray(claim.value) ? undefined : vectorOf(claim.value);
      if (place === undefined) return [];
      const centre = isOwn ? frame.worldPlace(place) : place;
      const outline = piece ?? knob(centre);
      const half = times(outline.half, claim.kind === 'goal' ? 1.6 : 1.3);
      return [{ ...outline, half, centre, key: `claim ${claim.seq}`, thing, color: half, isSeen: true, claim }];
    });
  });
}

function eyeOf(scene: Scene, { centre, half }: Piece): Eye {
  const number = (attribute: string): number => scene.number(AGENT, attribute) ?? 0;
  return {
    centre: plus(centre, vector(0, 0, EYE_HEIGHT * half.z)),
    heading: number('heading'),
    gaze: number('gaze'),
    view: number('view'),
    sight: number('sight'),
  };
}
