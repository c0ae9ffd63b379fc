/** What the user does to a physical world without dragging: keys on the picture, and buttons under it. */
import type { KeyboardEvent, ReactNode } from 'react';
import { Frame, rounded, times, unit, vector, type Vector } from '../../../../engine/terms/space.ts';
import { act, disturb, press } from '../../hands.ts';
import { ARROWS } from '../../stage.tsx';
import { AGENT, type Eye, type Layout, type Piece } from './figures.ts';
import type { Viewer } from './viewer.ts';

export const KEYS_HINT =
  'Arrow keys walk and turn. With Shift they orbit, and with Alt they move the chosen thing. Plus and minus zoom.';

const STEP = 0.2;
const ZOOMS: Readonly<Record<string, number>> = { '+': 0.8, '=': 0.8, '-': 1.25 };

export function put({ thing }: Piece, { x, y, z }: Vector): void {
  void disturb(thing, 'position', [x, y, z].map(rounded));
}

export function obeyKey(event: KeyboardEvent, viewer: Viewer, piece: Piece | undefined): void {
  const [arrow, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
  if (event.ctrlKey || event.metaKey || !(arrow ?? zoom)) return;
  event.preventDefault();
  if (!arrow) viewer.orbit(0, 0, zoom!);
  else if (event.shiftKey) viewer.orbit(-STEP * arrow.x, -STEP * arrow.y, 1);
  else if (!event.altKey) void press(arrow.x === 0 ? 'move' : 'turn', -STEP * (arrow.x + arrow.y));
  else if (piece) put(piece, vector(piece.centre.x + STEP * arrow.x, piece.centre.y - STEP * arrow.y, piece.centre.z));
}

function written({ x, y, z }: Vector): string {
  return `(vec3 ${[x, y, z].map(rounded).join(' ')})`;
}

/** By their words, the commands that make sense with that thing chosen. */
function offers(piece: Piece | undefined, eye: Eye | undefined, isHolding: boolean): Record<string, () => unknown> {
  if (isHolding) return { Eat: () => act('eat'), Throw: () => act('throw', 4, 0.7), Release: () => act('release') };
  if (piece?.slot === undefined || eye === undefined) return {};
  const { slot, centre } = piece;
  const place = new Frame(eye.centre, eye.heading).ownPlace(centre);
  return {
    Reach: () => act('reach', written(place)),
    Push: () => act('push', slot, written(times(unit({ ...place, z: 0 }), 2))),
    Grasp: () => act('grasp', slot),
  };
}

interface Props {
  readonly layout: Layout;
  readonly piece: Piece | undefined;
  readonly isHolding: boolean;
  readonly onPick: (thing: string) => void;
}

export function Handling({ layout, piece, isHolding, onPick }: Props): ReactNode {
  return (
    <div className="handling">
      <select aria-label="Thing" value={piece?.thing ?? ''} onChange={({ target }) => onPick(target.value)}>
        <option value="">Choose a thing</option>
        {layout.pieces.map(({ thing, slot }) => (
          <option key={thing} value={thing}>
            {thing}: {thing === AGENT ? 'the agent' : (slot ?? 'hidden')}
          </option>
        ))}
      </select>
      {Object.entries(offers(piece, layout.eye, isHolding)).map(([words, give], place) => (
        // By place, so that the focus stays as Grasp gives way to Release.
        <button key={place} type="button" className="button" onClick={give}>
          {words}
        </button>
      ))}
    </div>
  );
}
