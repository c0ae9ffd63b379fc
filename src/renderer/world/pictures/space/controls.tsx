/** What the user does to a physical world without dragging: keys on the picture, and buttons under it. */
import type { ReactNode } from 'react';
import { Frame, rounded, times, unit, vector, type Vector } from '../../../../engine/terms/space.ts';
import type { SpaceCommand } from '../../../../protocol/world-commands.ts';
import { notify } from '../../../shell/notices.ts';
import { act, disturb, press } from '../../hands.ts';
import { AGENT, type Eye, type Layout, type Piece } from './figures.ts';
import type { Viewer } from './viewer.ts';

export const KEYS_HINT =
  'Arrow keys walk and turn. With Shift they orbit, and with Alt they move the chosen thing. Plus and minus zoom.';

const STEP = 0.2;
const ZOOM = 1.25;

export function put({ thing }: Piece, { x, y, z }: Vector): void {
  void disturb(thing, 'position', [x, y, z].map(rounded));
}

const MOVES: Readonly<Record<SpaceCommand, (viewer: Viewer, piece: Piece | undefined) => unknown>> = {
  walkForward: () => press('move', STEP),
  walkBack: () => press('move', -STEP),
  turnLeft: () => press('turn', STEP),
  turnRight: () => press('turn', -STEP),
  moveThingNorth: (_, piece) => nudge(piece, 0, STEP),
  moveThingSouth: (_, piece) => nudge(piece, 0, -STEP),
  moveThingWest: (_, piece) => nudge(piece, -STEP, 0),
  moveThingEast: (_, piece) => nudge(piece, STEP, 0),
  orbitUp: (viewer) => viewer.orbit(0, STEP, 1),
  orbitDown: (viewer) => viewer.orbit(0, -STEP, 1),
  orbitLeft: (viewer) => viewer.orbit(STEP, 0, 1),
  orbitRight: (viewer) => viewer.orbit(-STEP, 0, 1),
  comeCloser: (viewer) => viewer.orbit(0, 0, 1 / ZOOM),
  drawBack: (viewer) => viewer.orbit(0, 0, ZOOM),
};

function nudge(piece: Piece | undefined, east: number, north: number): void {
  if (piece === undefined) notify('info', 'Choose a thing under the picture first.');
  else put(piece, vector(piece.centre.x + east, piece.centre.y + north, piece.centre.z));
}

export function obey(command: SpaceCommand, viewer: Viewer, piece: Piece | undefined): void {
  MOVES[command](viewer, piece);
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
