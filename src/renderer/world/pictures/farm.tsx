/** The sheep games, with a yard for each robot. */
import type { ReactNode } from 'react';
import { act, disturb } from '../hands.ts';
import type { PictureProps } from '../pictures.ts';
import { At, Ghosts, Spot, Stage } from '../stage.tsx';

const PLACES: ReadonlyMap<string, number> = new Map([
  ['person', 60],
  ['bucket', 190],
  ['pen', 300],
  ['pasture', 415],
]);
const COATS: ReadonlyMap<string | undefined, string> = new Map([
  ['white', '#f4f1e8'],
  ['brown', '#9a6238'],
  ['black', '#2b2b30'],
]);
const [TOP, YARD_HEIGHT, GROUND] = [30, 135, 104];

export default function Farm({ scene }: PictureProps): ReactNode {
  const robots = scene.having('score').map(({ thing }) => thing);
  const game = scene.word('farm', 'game') ?? 'bucket';
  const other = game === 'bucket' ? 'sorting' : 'bucket';
  const phase =
    scene.cell('farm', 'teaching')?.value === false ? 'The robots play alone' : 'A teacher leads the robots';
  return (
    <Stage label={`${phase}. The game is the ${game} game.`} height={TOP + YARD_HEIGHT * robots.length}>
      <text x={10} y={19}>
        {phase}
      </text>
      <Spot label={`Change to the ${other} game, from the next round`} onPress={() => disturb('farm', 'game', other)}>
        <rect x={300} y={4} width={172} height={22} rx={11} fill="var(--raised)" stroke="var(--edge)" />
        <text x={386} y={19} textAnchor="middle">
          {game} game (hidden)
        </text>
      </Spot>
      {robots.map((robot, at) => (
        <g key={robot} transform={`translate(0 ${TOP + at * YARD_HEIGHT})`}>
          <Yard scene={scene} robot={robot} />
        </g>
      ))}
    </Stage>
  );
}

function Yard({ scene, robot }: PictureProps & { robot: string }): ReactNode {
  const [place = '', offered, holding, colour, hears] = ['place', 'offered', 'holding', 'colour', 'hears'].map(
    (attribute) => scene.word(robot, attribute),
  );
  const x = PLACES.get(place);
  return (
    <>
      <rect x={-2000} y={GROUND} width={4480} height={24} fill="var(--land)" />
      <text x={472} y={18} textAnchor="end">
        {robot}: {scene.number(robot, 'score')} won alone
      </text>
      {[...PLACES].map(([name, at]) => (
        <Spot key={name} label={`Send ${robot} to the ${name}`} onPress={() => act('go', robot, name)}>
          <g transform={`translate(${at} ${GROUND})`}>
            <Place name={name} />
            <text y={16} textAnchor="middle">
              {name}
            </text>
          </g>
        </Spot>
      ))}
      {offered && <Animal x={66} y={GROUND - 52} name={offered} colour={colour} />}
      {hears && (
        <text
          x={80}
          y={22}
          textAnchor="middle"
          fontWeight={600}
          style={{ fill: `var(--${hears === 'good' ? 'success' : 'error'})` }}
        >
          “{hears}”
        </text>
      )}
      <Ghosts cell={scene.cell(robot, 'hears')} place={() => ({ x: 80, y: 18 })} badge={{ x: 42, y: 0 }}>
        <rect x={-29} y={-11} width={58} height={22} rx={11} />
      </Ghosts>
      {x !== undefined && (
        <At x={x + 42} y={GROUND}>
          <path d="M-9 -8V-32H9V-8ZM-7 -35V-46H7V-35ZM-9 -28H-22V-24H-9Z" fill="var(--fact)" />
          <circle cx={-3} cy={-41} r={1.8} fill="var(--raised)" />
          <circle cy={-6} r={6} fill="var(--text)" />
          {holding && <Animal x={-26} y={-38} name={holding} colour={colour} />}
        </At>
      )}
    </>
  );
}

function Place({ name }: { name: string }): ReactNode {
  if (name === 'bucket') return <path d="M-14 -24H14L10 0H-10Z" fill="var(--paint)" />;
  const lines: Readonly<Record<string, string>> = {
    person: 'M-32 0L-25 -24L-18 0M-25 -24V-52M-25 -44L2 -40M-25 -52a7 7 0 1 1 0.1 0',
    pen: 'M-24 0V-22M-8 0V-22M8 0V-22M24 0V-22M-27 -16H27M-27 -7H27',
    pasture: 'M-24 0l-3 -9M-21 0l3 -11M-6 0l-3 -12M-3 0l3 -8M12 0l-3 -9M15 0l3 -12',
  };
  const stroke = name === 'pasture' ? 'var(--success)' : 'var(--edge)';
  return <path d={lines[name]} fill="none" stroke={stroke} strokeWidth={3} strokeLinecap="round" />;
}

function Animal({ x, y, name, colour }: { x: number; y: number; name: string; colour: string | undefined }): ReactNode {
  return (
    <g transform={`translate(${x} ${y})`}>
      <g fill={COATS.get(colour) ?? 'var(--raised)'} stroke="var(--edge)">
        <path d="M-6 3V11M6 3V11" strokeWidth={2.5} />
        <ellipse rx={11} ry={7} />
        <circle cx={-12} cy={-4} r={4.5} />
      </g>
      <text className="quiet" y={-12} textAnchor="middle">
        {name}
      </text>
    </g>
  );
}
