import type { ReactNode } from 'react';
import { shownWords } from '../../../engine/trace/shown.ts';
import type { PictureProps } from '../pictures.ts';
import { At, Stage } from '../stage.tsx';
import { scaleOf, Track } from './track.tsx';

const RADIUS = 20;

export default function Ball({ scene }: PictureProps): ReactNode {
  const position = scene.having('position_y').find(({ thing }) => !scene.cell(thing, 'theta_y'));
  if (typeof position?.value !== 'number') return <Stage label="No ball">{null}</Stage>;
  const velocity = scene.number(position.thing, 'velocity_y') ?? 0;
  const words = `position ${shownWords(position.value)}, velocity ${shownWords(velocity)}`;
  return (
    <Stage label={`The ball: ${words}`}>
      <Track position={position} outline={<circle cy={-RADIUS} r={RADIUS + 3} />}>
        <At y={-RADIUS} turn={(scaleOf(position).toStage(position.value) / RADIUS) * (180 / Math.PI)}>
          <circle r={RADIUS} fill="var(--paint)" />
          <path d={`M-${RADIUS} 0Q0 12 ${RADIUS} 0`} fill="none" stroke="var(--raised)" strokeWidth={3} />
        </At>
        {velocity !== 0 && (
          <path
            d="M-14 0H14M7 -6L14 0L7 6"
            transform={`translate(0 -66) scale(${Math.sign(velocity)} 1)`}
            fill="none"
            stroke="var(--fact)"
            strokeWidth={2}
          />
        )}
      </Track>
      <text x={240} y={264} textAnchor="middle">
        {words}
      </text>
    </Stage>
  );
}
