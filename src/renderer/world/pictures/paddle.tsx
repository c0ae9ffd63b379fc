import { clamp, range } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Shown } from '../../../engine/trace/shown.ts';
import { act, disturb } from '../hands.ts';
import type { PictureProps } from '../pictures.ts';
import { Ghosts, Handle, scale, Stage, type Point } from '../stage.tsx';

const PLACES = range(10).map((at) => `y${at}`);
const { toStage, toWorld } = scale([0, PLACES.length - 1], [42, 438]);
const LINE = 70;

function pointOf(place: Shown): Point | undefined {
  const at = PLACES.indexOf(String(place));
  return at < 0 ? undefined : { x: toStage(at), y: LINE };
}

export default function Paddle({ scene }: PictureProps): ReactNode {
  const position = scene.having('position').find(({ value }) => pointOf(value));
  const at = position && pointOf(position.value);
  return (
    <Stage label={`The paddle is at ${String(position?.value ?? 'no place')}`} height={160}>
      {PLACES.map((name, place) => (
        <g key={name} transform={`translate(${toStage(place)} ${LINE})`}>
          <rect x={-20} y={-30} width={40} height={60} rx={6} fill="var(--raised)" stroke="var(--border)" />
          <text className="quiet" y={48} textAnchor="middle">
            {name}
          </text>
        </g>
      ))}
      {at && (
        <Handle
          {...at}
          label={`${position.thing}. Drag it to put it elsewhere, or move it with the arrow keys as the agent would.`}
          onDrop={({ x }) =>
            disturb(position.thing, 'position', `y${clamp(Math.round(toWorld(x)), 0, PLACES.length - 1)}`)
          }
          onArrow={({ x, y }) => act(x - y > 0 ? 'move_y_plus' : 'move_y_minus', position.thing)}
        >
          <rect x={-16} y={-6} width={32} height={12} rx={6} fill="var(--paint)" />
        </Handle>
      )}
      <Ghosts cell={position} place={pointOf} badge={{ x: 10, y: -22 }}>
        <rect x={-19} y={-9} width={38} height={18} rx={9} />
      </Ghosts>
    </Stage>
  );
}
