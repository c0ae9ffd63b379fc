/** The line along which the ball and the cart of `test_mem` move. */
import type { ReactNode } from 'react';
import type { CellAt } from '../../../engine/run/recording/world/moment.ts';
import { disturb } from '../hands.ts';
import { roundStep, snapped } from '../placing.ts';
import { Ruler } from '../ruler.tsx';
import { Ghosts, Handle, rangeOf, scale, type Scale } from '../stage.tsx';

export const RAIL = 200;
const ALONG = [50, 430] as const;
const STEPS = 40;

export function scaleOf(position: CellAt): Scale {
  return scale(rangeOf(position, 0, 10), ALONG);
}

interface Props {
  readonly position: CellAt;
  /** Both stand on the origin. */
  readonly outline: ReactNode;
  readonly children: ReactNode;
}

export function Track({ position, outline, children }: Props): ReactNode {
  const { thing, attribute } = position;
  const value = Number(position.value);
  const range = rangeOf(position, 0, 10);
  const { toStage, toWorld } = scaleOf(position);
  const step = roundStep(range[1] - range[0], STEPS);
  const put = (to: number): unknown => disturb(thing, attribute, snapped(to, step));
  return (
    <>
      <Ruler of={range} along={ALONG} across={[RAIL + 10, RAIL]} />
      <path d={`M10 ${RAIL + 1}H470`} stroke="var(--edge)" strokeWidth={2} />
      <Handle
        x={toStage(value)}
        y={RAIL}
        label={`${thing}. Drag it or use the arrow keys to move it.`}
        onDrop={({ x }) => put(toWorld(x))}
        onArrow={({ x }) => put(value + x * step)}
      >
        {children}
      </Handle>
      <Ghosts
        cell={position}
        place={(to) => (typeof to === 'number' ? { x: toStage(to), y: RAIL } : undefined)}
        badge={{ x: 26, y: -44 }}
      >
        {outline}
      </Ghosts>
    </>
  );
}
