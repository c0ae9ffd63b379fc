/** A bed of tomatoes that droop as they dry, beside a gauge of its moisture. */
import { clamp } from 'es-toolkit';
import type { ReactNode } from 'react';
import { shownWords } from '../../../engine/trace/shown.ts';
import { act, disturb } from '../hands.ts';
import type { PictureProps } from '../pictures.ts';
import { Ruler } from '../ruler.tsx';
import { At, Ghosts, Handle, rangeOf, scale, Spot, Stage } from '../stage.tsx';

const BED = 222;
const GAUGE = { x: 420, along: [262, 40] } as const;
const PLANTS = [85, 175, 265];
/** They stand upright from the first moisture on, and hang by the second. */
const [FRESH, WILTED] = [58, 35];
const SPLASH = 10;

export default function Greenhouse({ scene }: PictureProps): ReactNode {
  const cell = scene.cell('tomatoes', 'moisture');
  const moisture = scene.number('tomatoes', 'moisture') ?? 0;
  const levels = rangeOf(cell, 0, 100);
  const { toStage, toWorld } = scale(levels, GAUGE.along);
  const droop = clamp((FRESH - moisture) / (FRESH - WILTED), 0, 1);
  const set = (level: number): unknown => disturb('tomatoes', 'moisture', Math.round(clamp(level, ...levels)));
  return (
    <Stage label={`The tomatoes have a moisture of ${shownWords(moisture)}`}>
      <path
        d="M20 266V84L175 20L330 84V266Z"
        fill="var(--water)"
        fillOpacity={0.5}
        stroke="var(--edge)"
        strokeWidth={2}
        strokeLinejoin="round"
      />
      {PLANTS.map((x, at) => (
        <Plant key={x} x={x} droop={droop} lean={at % 2 ? -1 : 1} />
      ))}
      <rect x={34} y={BED} width={282} height={42} rx={4} fill="var(--soil)" />
      <At y={BED + 42} scaleY={clamp(moisture / 100, 0, 1)}>
        <rect x={34} y={-42} width={282} height={42} rx={4} fill="var(--wet-soil)" />
      </At>
      <Spot label={`Water them by ${SPLASH}`} onPress={() => act('water', 'tomatoes', SPLASH)}>
        <path d="M20 88H290" stroke="var(--fact)" strokeWidth={4} strokeLinecap="round" />
        <path d="M130 88V76M122 76H138" stroke="var(--command)" strokeWidth={4} strokeLinecap="round" />
        {PLANTS.map((x) => (
          <path key={x} d={`M${x - 4} 88L${x - 9} 98H${x + 9}L${x + 4} 88Z`} fill="var(--fact)" />
        ))}
      </Spot>
      {scene.command('water') &&
        PLANTS.map((x) => (
          <path
            key={x}
            className="flows"
            d={`M${x - 6} 102L${x - 34} ${BED}M${x} 102V${BED}M${x + 6} 102L${x + 34} ${BED}`}
          />
        ))}
      <Ruler of={levels} along={GAUGE.along} across={[GAUGE.x - 42, GAUGE.x]} isUpright />
      <rect x={GAUGE.x - 11} y={GAUGE.along[1]} width={22} height={222} fill="var(--raised)" stroke="var(--edge)" />
      <At x={GAUGE.x} y={GAUGE.along[0]} scaleY={GAUGE.along[0] - toStage(moisture)}>
        <rect x={-10.5} y={-1} width={21} height={1} fill="var(--wet)" />
      </At>
      <Handle
        x={GAUGE.x}
        y={toStage(moisture)}
        label="The moisture. Drag it or use the arrow keys to change it."
        onDrop={({ y }) => set(toWorld(y))}
        onArrow={({ x, y }) => set(moisture + 5 * (x - y))}
      >
        <rect x={-15} y={-4} width={30} height={8} rx={4} fill="var(--fact)" />
      </Handle>
      <Ghosts
        cell={cell}
        place={(value) => (typeof value === 'number' ? { x: GAUGE.x, y: toStage(value) } : undefined)}
        badge={{ x: 30, y: 0 }}
      >
        <rect x={-19} y={-7} width={38} height={14} rx={7} />
      </Ghosts>
      <text x={GAUGE.x} y={286} textAnchor="middle">
        moisture {shownWords(moisture)}
      </text>
    </Stage>
  );
}

function Plant({ x, droop, lean }: { x: number; droop: number; lean: number }): ReactNode {
  const leaves = (y: number): ReactNode =>
    [-1, 1].map((side) => (
      <At key={side} y={y} turn={side * (55 + 75 * droop)}>
        <path d="M0 0Q-10 -16 0 -32Q10 -16 0 0Z" fill="var(--leaf)" />
      </At>
    ));
  return (
    <At x={x} y={BED + 2} turn={5 * droop * lean}>
      <path d="M0 0V-52" stroke="var(--leaf)" strokeWidth={4} strokeLinecap="round" />
      {leaves(-28)}
      <circle cx={9 * lean} cy={-42} r={7} fill="var(--paint)" />
      <At y={-52} turn={45 * droop * lean}>
        <path d="M0 0V-34" stroke="var(--leaf)" strokeWidth={3} strokeLinecap="round" />
        {leaves(-12)}
        {leaves(-34)}
        <circle cx={-8 * lean} cy={-2} r={6} fill="var(--paint)" />
      </At>
    </At>
  );
}
