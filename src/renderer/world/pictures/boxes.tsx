/** A table with two boxes and a screen, from above. The things have their true shapes, which the agent cannot see. */
import type { ReactNode } from 'react';
import { act, disturb } from '../hands.ts';
import type { PictureProps } from '../pictures.ts';
import { At, Handle, scale, Spot, Stage } from '../stage.tsx';

const ACROSS = scale([0, 100], [40, 440]);
const DOWN = scale([0, 60], [78, 268]);
/** In the world's measure. */
const PLACES = { round: 13, table: 50, square: 87 } as const;
const LIGHTS = { red: 'var(--paint)', blue: 'var(--wet)' } as const;
const MIDDLE = DOWN.toStage(30);

export default function Boxes({ scene }: PictureProps): ReactNode {
  const hole = scene.word('screen', 'shows') ?? 'round';
  const task = scene.word('task', 'wanted') === 'emptying' ? 'Empty the holes' : `Fill the ${hole} hole`;
  const cylinder = scene.word('lab', 'cylinder') ?? 'red';
  const isRewarded = scene.number('task', 'reward') === 1;
  const learned = scene.cell('score', 'rewarded')?.value;
  const score = `${scene.number('score', 'steps') ?? 0} moves, ${Array.isArray(learned) ? learned.length : 0} contexts rewarded`;
  return (
    <Stage label={`${task}. The cylinder is ${cylinder}. ${score}`}>
      <rect x={24} y={72} width={432} height={200} rx={8} fill="var(--shallows)" />
      <rect x={160} y={14} width={160} height={44} rx={6} fill="var(--raised)" stroke="var(--fact)" strokeWidth={2} />
      <text x={240} y={41} textAnchor="middle" fontWeight={600}>
        {task}
      </text>
      <text x={456} y={41} textAnchor="end" style={{ fill: isRewarded ? 'var(--success)' : 'var(--muted)' }}>
        {isRewarded ? '✓ rewarded' : 'no reward'}
      </text>
      <Spot label="Swap the lights" onPress={() => disturb('lab', 'cylinder', cylinder === 'red' ? 'blue' : 'red')}>
        <rect x={24} y={22} width={120} height={28} rx={14} fill="var(--raised)" stroke="var(--edge)" />
        <text x={84} y={41} textAnchor="middle">
          Swap the lights
        </text>
      </Spot>
      {(['round', 'square'] as const).map((shape) => (
        <At key={shape} x={ACROSS.toStage(PLACES[shape])} y={MIDDLE}>
          <rect x={-50} y={-50} width={100} height={100} rx={5} fill="var(--soil)" />
          <rect x={-38} y={-38} width={76} height={76} rx={shape === 'round' ? 38 : 2} fill="var(--wet-soil)" />
        </At>
      ))}
      {(['red', 'blue'] as const).map((light) => (
        <Thing key={light} scene={scene} light={light} isCylinder={light === cylinder} />
      ))}
      <text className="quiet" x={240} y={290} textAnchor="middle">
        {score}
      </text>
    </Stage>
  );
}

function Thing({
  scene,
  light,
  isCylinder,
}: PictureProps & { light: keyof typeof LIGHTS; isCylinder: boolean }): ReactNode {
  const position = scene.cell(light, 'position')?.value;
  const [x, y] = Array.isArray(position) ? position : [];
  if (typeof x !== 'number' || typeof y !== 'number') return null;
  const at = { x: ACROSS.toStage(x), y: DOWN.toStage(y) };
  const to = scene.word('hand', 'moved') === light ? scene.word('hand', 'to') : undefined;
  const toX = Object.entries(PLACES).find(([name]) => name === to)?.[1];
  return (
    <>
      {toX !== undefined && (
        <g stroke="var(--command)" strokeWidth={3} fill="none">
          <path d={`M${at.x} ${at.y}L${ACROSS.toStage(toX)} ${MIDDLE}`} strokeDasharray="6 5" />
          <circle cx={ACROSS.toStage(toX)} cy={MIDDLE} r={9} />
        </g>
      )}
      <Handle
        {...at}
        label={`The ${isCylinder ? 'cylinder' : 'cube'}, lit ${light}. Drag it or use the arrow keys to move it in the agent's place.`}
        onDrop={(drop) => act('move', light, placeAt(ACROSS.toWorld(drop.x)))}
        onArrow={(way) => act('move', light, placeAt(PLACES.table * (1 + way.x)))}
      >
        <rect
          x={-19}
          y={-19}
          width={38}
          height={38}
          rx={isCylinder ? 19 : 2}
          fill="var(--raised)"
          stroke="var(--fact)"
        />
        <circle r={8} fill={LIGHTS[light]} />
        <text y={3} textAnchor="middle" style={{ fill: 'var(--on-accent)', fontSize: 10, stroke: 'none' }}>
          {light === 'red' ? 'R' : 'B'}
        </text>
      </Handle>
    </>
  );
}

function placeAt(x: number): keyof typeof PLACES {
  return x < 25 ? 'round' : x > 75 ? 'square' : 'table';
}
