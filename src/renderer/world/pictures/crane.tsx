/** The crane twice: from above for its bearing, and from the side for the height of its hook. */
import type { ReactNode } from 'react';
import { shownWords, type Shown } from '../../../engine/trace/shown.ts';
import { act } from '../hands.ts';
import type { PictureProps } from '../pictures.ts';
import { Ruler } from '../ruler.tsx';
import { At, Ghosts, Handle, rangeOf, scale, Stage, type Point } from '../stage.tsx';

const MAST = { x: 126, y: 150 };
const REACH = 82;
const [GROUND, JIB, ROPE] = [262, 52, 420];
const DEGREES = 180 / Math.PI;

function tipAt(bearing: Shown): Point | undefined {
  if (typeof bearing !== 'number') return undefined;
  return { x: MAST.x + REACH * Math.sin(bearing / DEGREES), y: MAST.y - REACH * Math.cos(bearing / DEGREES) };
}

export default function Crane({ scene }: PictureProps): ReactNode {
  const [bearing = 0, height = 0] = [scene.number('hook', 'bearing'), scene.number('hook', 'height')];
  return (
    <Stage label={`The hook is at a bearing of ${shownWords(bearing)} and a height of ${shownWords(height)}`}>
      <FromAbove scene={scene} bearing={bearing} />
      <FromTheSide scene={scene} height={height} />
    </Stage>
  );
}

function FromAbove({ scene, bearing }: PictureProps & { bearing: number }): ReactNode {
  const slewTo = ({ x, y }: Point): unknown => {
    const turn = Math.atan2(x - MAST.x, MAST.y - y) * DEGREES - bearing;
    return act('slew', 'hook', Math.round(turn - 360 * Math.round(turn / 360)));
  };
  return (
    <>
      <circle cx={MAST.x} cy={MAST.y} r={REACH} fill="var(--land)" opacity={0.5} stroke="var(--edge)" />
      {[0, 90, 180, 270].map((mark) => (
        <text
          key={mark}
          className="quiet"
          textAnchor="middle"
          x={MAST.x + (REACH + 21) * Math.sin(mark / DEGREES)}
          y={MAST.y + 4 - (REACH + 21) * Math.cos(mark / DEGREES)}
        >
          {mark}°
        </text>
      ))}
      <At {...MAST} turn={bearing}>
        <path d={`M-5 30V-${REACH - 14}L0 -${REACH}L5 -${REACH - 14}V30Z`} fill="var(--steel)" />
        <rect x={-9} y={22} width={18} height={14} rx={2} fill="var(--fact)" />
        <circle cy={-REACH} r={7} fill="var(--paint)" />
      </At>
      <circle cx={MAST.x} cy={MAST.y} r={7} fill="var(--fact)" />
      <Handle
        {...(tipAt(bearing) ?? MAST)}
        label="The jib. Drag it or use the arrow keys to slew it."
        onDrop={slewTo}
        onArrow={({ x, y }) => act('slew', 'hook', 10 * (x - y))}
      >
        <circle className="grip" r={13} />
      </Handle>
      <Ghosts cell={scene.cell('hook', 'bearing')} place={tipAt}>
        <circle r={12} />
      </Ghosts>
      <text x={MAST.x} y={286} textAnchor="middle">
        bearing {shownWords(bearing)}°
      </text>
    </>
  );
}

function FromTheSide({ scene, height }: PictureProps & { height: number }): ReactNode {
  const heights = rangeOf(scene.cell('hook', 'height'), 0, 20);
  const along = [GROUND - 8, JIB + 30] as const;
  const { toStage, toWorld } = scale(heights, along);
  const lattice = Array.from({ length: 14 }, (_, at) => `L${at % 2 ? 296 : 310} ${GROUND - 15 * (at + 1)}`).join('');
  return (
    <>
      <Ruler of={heights} along={along} across={[280, 466]} isUpright />
      <rect x={280} y={GROUND} width={186} height={6} rx={3} fill="var(--soil)" />
      <g fill="none" stroke="var(--steel)" strokeWidth={2.5} strokeLinejoin="round">
        <path d={`M296 ${GROUND}V${JIB}L303 22L310 ${JIB}V${GROUND}M296 ${GROUND}${lattice}`} />
        <path d={`M262 ${JIB}H460V${JIB - 6}H262ZM268 ${JIB - 6}L303 22L${ROPE} ${JIB - 6}`} />
      </g>
      <rect x={262} y={JIB} width={20} height={14} rx={2} fill="var(--fact)" />
      <At x={ROPE} y={JIB} scaleY={toStage(height) - JIB - 10}>
        <rect x={-0.75} width={1.5} height={1} fill="var(--fact)" />
      </At>
      <Handle
        x={ROPE}
        y={toStage(height)}
        label="The hook. Drag it or use the arrow keys to hoist it."
        onDrop={({ y }) => act('hoist', 'hook', Math.round(toWorld(y) - height))}
        onArrow={({ x, y }) => act('hoist', 'hook', x - y)}
      >
        <circle className="grip" r={13} />
        <path
          d="M0 -10V-3A5.5 5.5 0 1 1 -5.5 3"
          fill="none"
          stroke="var(--paint)"
          strokeWidth={3.5}
          strokeLinecap="round"
        />
      </Handle>
      <Ghosts
        cell={scene.cell('hook', 'height')}
        place={(value) => (typeof value === 'number' ? { x: ROPE, y: toStage(value) } : undefined)}
        badge={{ x: 25, y: 0 }}
      >
        <circle r={13} />
      </Ghosts>
      <text x={373} y={286} textAnchor="middle">
        height {shownWords(height)} m
      </text>
    </>
  );
}
