/** The court, with the paddle at its left end. Its measures are the world's own, so it follows edits to them. */
import type { ReactNode } from 'react';
import type { Claim } from '../../../engine/run/recording/world/moment.ts';
import { shownWords, type Shown } from '../../../engine/trace/shown.ts';
import { disturb, press } from '../hands.ts';
import type { PictureProps } from '../pictures.ts';
import { alongside } from '../placing.ts';
import { Ghosts, Handle, rangeOf, scale, Stage, type Point, type Scale } from '../stage.tsx';

const COURT = { left: 14, paddle: 56, right: 466, top: 40, bottom: 268 };
const RADIUS = 6;
/** A key moves by this share of the court's height. */
const STEP = 0.1;

interface CourtProps extends PictureProps {
  readonly up: Scale;
  readonly step: number;
}

export default function Pong({ scene }: PictureProps): ReactNode {
  const height = scene.number('court', 'height') ?? rangeOf(scene.cell('ball', 'y'), 0, 1)[1];
  const court = { scene, up: scale([0, height], [COURT.bottom - RADIUS, COURT.top + RADIUS]), step: STEP * height };
  const [returned, missed] = [scene.number('score', 'returned'), scene.number('score', 'missed')];
  const score = returned === undefined ? '' : `${returned} returned, ${missed ?? 0} missed`;
  const { left, paddle, right, top, bottom } = COURT;
  return (
    <Stage label={`Pong. ${score}`}>
      <rect x={left} y={top} width={right - left} height={bottom - top} fill="var(--land)" opacity={0.55} />
      <path d={`M${left} ${top - 1}H${right}M${left} ${bottom + 1}H${right}`} stroke="var(--fact)" strokeWidth={3} />
      <path d={`M${paddle - RADIUS - 4} ${top}V${bottom}`} stroke="var(--edge)" strokeDasharray="2 5" />
      <text x={240} y={26} textAnchor="middle" fontWeight={600}>
        {score}
      </text>
      <Paddle {...court} />
      <Ball {...court} serves={(returned ?? 0) + (missed ?? 0)} />
      <text className="quiet" x={240} y={290} textAnchor="middle">
        To play, run at 1× or slower, click the paddle and press ↑ or ↓.
      </text>
    </Stage>
  );
}

function Paddle({ scene, up, step }: CourtProps): ReactNode {
  const y = scene.number('paddle', 'y');
  const reach = up.toStage(0) - up.toStage(scene.number('paddle', 'reach') ?? step);
  const x = COURT.paddle - RADIUS - 4;
  return (
    <>
      {y !== undefined && (
        <Handle
          x={x}
          y={up.toStage(y)}
          label="The paddle. The arrow keys move it as the agent would. Drag it to put it elsewhere."
          onDrop={(to) => disturb('paddle', 'y', Math.round(up.toWorld(to.y)))}
          onArrow={(way) => way.y !== 0 && press('move', 'paddle', shownWords(-way.y * step))}
        >
          <rect className="grip" x={-14} y={-reach - 6} width={28} height={2 * reach + 12} rx={8} />
          <rect x={-4} y={-reach} width={8} height={2 * reach} rx={4} fill="var(--fact)" />
        </Handle>
      )}
      <Ghosts
        cell={scene.cell('paddle', 'y')}
        place={(to) => (typeof to === 'number' ? { x, y: up.toStage(to) } : undefined)}
        badge={{ x: 19, y: -reach }}
      >
        <rect x={-7} y={-reach - 3} width={14} height={2 * reach + 6} rx={7} />
      </Ghosts>
    </>
  );
}

/** `serves` counts those that have been called. */
function Ball({ scene, up, step, serves }: CourtProps & { serves: number }): ReactNode {
  const [xCell, x, y] = [scene.cell('ball', 'x'), scene.number('ball', 'x'), scene.number('ball', 'y')];
  const along = scale([0, rangeOf(xCell, 0, 16 * step)[1]], [COURT.paddle, COURT.right - RADIUS]);
  const pointOf = (atX: Shown | undefined, atY: Shown | undefined): Point | undefined =>
    typeof atX === 'number' && typeof atY === 'number' ? { x: along.toStage(atX), y: up.toStage(atY) } : undefined;
  const foreseen = (atY: Shown, claim: Claim): Point | undefined => pointOf(xCell && alongside(xCell, claim), atY);
  const put = async (toX: number, toY: number): Promise<boolean> =>
    (await disturb('ball', 'x', toX)) && disturb('ball', 'y', toY);
  const play = scene.word('ball', 'play') ?? 'flying';
  const at = pointOf(x, y);
  return (
    <>
      {at && (
        // Each serve is a new ball, which does not glide in from where the last one ended.
        <Handle
          key={serves - Number(play !== 'flying')}
          {...at}
          label={`The ball, ${play}. Drag it or use the arrow keys to put it elsewhere.`}
          onDrop={(to) => put(Math.round(along.toWorld(to.x)), Math.round(up.toWorld(to.y)))}
          onArrow={(way) => put((x ?? 0) + way.x * step, (y ?? 0) - way.y * step)}
        >
          <circle className="grip" r={13} />
          <circle r={RADIUS} fill={play === 'missed' ? 'var(--muted)' : 'var(--paint)'} />
        </Handle>
      )}
      <Ghosts cell={scene.cell('ball', 'y')} place={foreseen}>
        <circle r={RADIUS + 3} />
      </Ghosts>
    </>
  );
}
