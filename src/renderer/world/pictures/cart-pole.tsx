import { clamp } from 'es-toolkit';
import type { ReactNode } from 'react';
import { shownWords } from '../../../engine/trace/shown.ts';
import { act } from '../hands.ts';
import type { PictureProps } from '../pictures.ts';
import { At, Ghosts, Spot, Stage } from '../stage.tsx';
import { RAIL, scaleOf, Track } from './track.tsx';

const [PIVOT, POLE] = [-30, 120];
const PUSH = 5;

/** The world is linear, so theta has no unit and no end. It is drawn in degrees, until the pole lies flat. */
function leanOf(theta: number): number {
  return clamp(theta, -90, 90);
}

export default function CartPole({ scene }: PictureProps): ReactNode {
  const [theta] = scene.having('theta_y');
  const position = theta && scene.cell(theta.thing, 'position_y');
  if (typeof theta?.value !== 'number' || typeof position?.value !== 'number')
    return <Stage label="No cart">{null}</Stage>;
  const force = scene.number(theta.thing, 'force_y') ?? 0;
  const pivot = { x: scaleOf(position).toStage(position.value), y: RAIL + PIVOT };
  const words = `position ${shownWords(position.value)}, theta ${shownWords(theta.value)}, force ${shownWords(force)}`;
  return (
    <Stage label={`The cart: ${words}`}>
      <Track position={position} outline={<rect x={-33} y={-35} width={66} height={30} rx={6} />}>
        <At y={PIVOT} turn={leanOf(theta.value)}>
          <rect x={-3.5} y={-POLE} width={7} height={POLE} rx={3.5} fill="var(--steel)" />
          <circle cy={-POLE} r={8} fill="var(--paint)" />
        </At>
        <rect x={-30} y={-32} width={60} height={24} rx={4} fill="var(--fact)" />
        {[-17, 17].map((x) => (
          <circle key={x} cx={x} cy={-7} r={6} fill="var(--raised)" stroke="var(--fact)" strokeWidth={2.5} />
        ))}
      </Track>
      <Ghosts
        cell={theta}
        place={(to) => (typeof to === 'number' ? { ...pivot, turn: leanOf(to) } : undefined)}
        badge={{ x: 20, y: -POLE }}
      >
        <path d={`M0 0V${11 - POLE}`} />
        <circle cy={-POLE} r={11} />
      </Ghosts>
      {[-1, 1].map((side) => (
        <Spot
          key={side}
          label={`Set the force to ${side * PUSH}`}
          onPress={() => act('set_force_y', theta.thing, side * PUSH)}
        >
          <g transform={`translate(${240 + side * 200} 260) scale(${side} 1)`}>
            <circle r={15} fill="var(--raised)" stroke="var(--edge)" />
            <path d="M-7 0H7M2 -5L7 0L2 5" fill="none" stroke="var(--command)" strokeWidth={2} />
          </g>
        </Spot>
      ))}
      <text x={240} y={264} textAnchor="middle">
        {words}
      </text>
    </Stage>
  );
}
