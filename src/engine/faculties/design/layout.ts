/** The structural level as it stands at one moment, or as it is imagined, and the changes that the hand can make to it. */
import { minBy } from 'es-toolkit';
import type { Word } from '../../language/faculties/design.ts';
import { HAND_RADIUS } from '../../language/world/physical.ts';
import { minus, times, unit, type Vector } from '../../terms/space.ts';
import { ahead, disc, extentOf, gapBetween, leftOf, strip, type Footprint } from './footprint.ts';

export interface Piece extends Footprint {
  readonly id: number;
  readonly name: string;
  readonly traits: Readonly<{ shape: string; form: Word<'form'>; bulk: Word<'bulk'>; colour: Word<'colour'> }>;
  readonly top: number;
  readonly tiedTo: number | undefined;
  readonly rest: Vector | undefined;
}

export type Layout = readonly Piece[];

export type Push = Readonly<{ kind: 'push'; piece: Piece; direction: Vector }>;
export type Put = Readonly<{ kind: 'put'; piece: Piece; place: Vector; spacing: Spacing; anchor: Piece }>;
export type Action = Push | Put;

const GAPS = { against: 0.02, near: 0.25, 'well off': 0.7 } as const;
type Spacing = keyof typeof GAPS;
export const SPACINGS: readonly Spacing[] = ['against', 'near', 'well off'];

/** The hand travels at this height, so it cannot get at what is taller. */
export const HOVER = 0.6;
/** From a thing to the centre of the hand that is about to push it. */
const RUN_UP = HAND_RADIUS + 0.03;
const COIL_HALF_WIDTH = 0.06;

export function pieceIn(layout: Layout, id: number | undefined): Piece | undefined {
  return layout.find((piece) => piece.id === id);
}

/** The planner does this thousands of times, so the piece is copied by field, which keeps all pieces of one shape. */
export function withMoved(layout: Layout, moved: number, centre: Vector, newRest?: Vector): Layout {
  return layout.map((piece) => {
    if (piece.id !== moved) return piece;
    const { id, name, traits, axis, half, isRound, top, tiedTo, rest } = piece;
    return { id, name, traits, centre, axis, half, isRound, top, tiedTo, rest: newRest ?? rest };
  });
}

/** The pieces and the coils between them. */
export function obstaclesIn(layout: Layout, but?: Piece): Footprint[] {
  return layout.flatMap((piece) => {
    const other = piece.tiedTo !== undefined && piece.tiedTo > piece.id ? pieceIn(layout, piece.tiedTo) : undefined;
    const coil = other ? [strip(piece.centre, other.centre, COIL_HALF_WIDTH)] : [];
    return piece.id === but?.id ? coil : [piece, ...coil];
  });
}

/** Four directions: the normals of its own faces or, as a round thing has none, those that its nearest neighbour suggests. */
export function sidesOf(piece: Piece, layout: Layout): Vector[] {
  const others = piece.isRound ? layout.filter(({ id }) => id !== piece.id) : [];
  const guide = minBy(others, (other) => gapBetween(piece, other)) ?? piece;
  const axis = guide.isRound && guide !== piece ? unit(minus(guide.centre, piece.centre)) : guide.axis;
  return [axis, leftOf(axis), times(axis, -1), times(leftOf(axis), -1)];
}

/** A ball is met at its middle, and all else high up, where a low thing beside it is not in the way. */
export function handAt({ piece, direction }: Push): Vector {
  const start = ahead(piece.centre, direction, -extentOf(piece, direction) - RUN_UP);
  const height = piece.traits.shape === 'sphere' ? piece.top / 2 : piece.top - Math.min(piece.half.z, 0.12);
  return { ...start, z: Math.max(HAND_RADIUS + 0.01, height) };
}

const isLow = ({ top }: Piece): boolean => top < HOVER - HAND_RADIUS;

/** Those for which the hand has room. */
export function pushesOf(piece: Piece, layout: Layout): Push[] {
  const pushes = isLow(piece)
    ? sidesOf(piece, layout).map((direction): Push => ({ kind: 'push', piece, direction }))
    : [];
  return pushes.filter((push) => {
    const start = handAt(push);
    const hand = disc(start, HAND_RADIUS);
    return layout.every(
      (other) => other.id === piece.id || other.top < start.z - HAND_RADIUS || gapBetween(hand, other) > 0,
    );
  });
}

/** Beside `anchor`, wherever there is room. */
export function putsOf(
  piece: Piece,
  layout: Layout,
  anchor: Piece,
  spacings: readonly Spacing[],
  sides: readonly Vector[] = sidesOf(anchor, layout),
): Put[] {
  if (anchor.id === piece.id || !isLow(piece)) return [];
  const obstacles = obstaclesIn(layout, piece);
  return sides.flatMap((side) =>
    spacings.flatMap((spacing): Put[] => {
      const place = ahead(anchor.centre, side, extentOf(anchor, side) + extentOf(piece, side) + GAPS[spacing]);
      const there = { ...piece, centre: place };
      const isFree = obstacles.every((other) => gapBetween(there, other) > GAPS.against / 2);
      return isFree ? [{ kind: 'put', piece, place, spacing, anchor }] : [];
    }),
  );
}

/** The same for the same action in much the same place. */
export function keyOf(action: Action): string {
  const { kind, piece } = action;
  const parts = kind === 'put' ? [times(action.place, 5)] : [times(piece.centre, 5), times(action.direction, 2)];
  return `${kind} ${piece.id} ${parts.map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`).join(' ')}`;
}

export function wordsFor(action: Action): string {
  const { kind, piece } = action;
  return `${kind} the ${piece.name}${kind === 'put' ? ` ${action.spacing} the ${action.anchor.name}` : ''}`;
}
