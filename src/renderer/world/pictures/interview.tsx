/** The table of the interview from above, with Anna at its head. The user speaks and points through her. */
import './interview.css';
import { minBy } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import type { Shown } from '../../../engine/trace/shown.ts';
import {
  COLORS,
  COLUMNS,
  HANDS,
  PLACES,
  ROWS,
  THINGS,
  type Actor,
  type Phase,
} from '../../../engine/worlds/interview/names.ts';
import { disturb } from '../hands.ts';
import type { PictureProps } from '../pictures.ts';
import type { Scene } from '../scene.ts';
import { At, Ghosts, Handle, Spot, Stage, type Point } from '../stage.tsx';

const CELL = { width: 64, height: 54 };
const FIRST_PLACE = { x: 144, y: 116 };
const SEATS: Readonly<Record<Actor, Point & { readonly name: string }>> = {
  self: { name: 'Agent', x: 38, y: 170 },
  anna: { name: 'Anna', x: 144, y: 54 },
  ben: { name: 'Ben', x: 442, y: 170 },
};
const POINTS: ReadonlyMap<Shown, Point> = new Map([
  ...PLACES.map((place, i): [string, Point] => [
    place,
    {
      x: FIRST_PLACE.x + CELL.width * (i % COLUMNS.length),
      y: FIRST_PLACE.y + CELL.height * Math.floor(i / COLUMNS.length),
    },
  ]),
  [HANDS.self.rest, { x: 88, y: 170 }],
  [HANDS.ben.rest, { x: 392, y: 170 }],
]);
const TITLES: ReadonlyMap<string | undefined, string> = new Map<Phase, string>([
  ['babbling', '1. The agent tries out its hand'],
  ['watching', '2. It watches Anna interview Ben'],
  ['answering', '3. Anna interviews the agent'],
  ['asking', '4. The agent interviews Ben'],
  ['yours', 'Your turn: Anna says what you type'],
]);
const OUTLINES: ReadonlyMap<string | undefined, string> = new Map([
  ['cube', 'M-11 -11H11V11H-11Z'],
  ['ball', 'M-12 0A12 12 0 1 0 12 0A12 12 0 1 0 -12 0Z'],
  ['cone', 'M0 -13L13 11H-13Z'],
]);
/** Two fingers, seen from a wrist on the left. */
const FINGERS = { open: 'M4 -22H-12L-22 -9V9L-12 22H4M-22 0H-30', closed: 'M8 -14H-12L-17 -8V8L-12 14H8M-17 0H-30' };
/** As much of a sentence as fits beside its speaker. */
const LONGEST_SPEECH = 38;

const pointOf = (place: Shown | undefined): Point | undefined => POINTS.get(place ?? null);

export default function Interview({ scene }: PictureProps): ReactNode {
  const title = TITLES.get(scene.word('umpire', 'phase')) ?? 'An interview';
  const pointed = scene.word('user', 'pointing');
  const taken = THINGS.map((thing) => scene.word(thing, 'position'));
  const free = PLACES.filter((place) => !taken.includes(place));
  return (
    <>
      <div className="stage interview-table">
        <Stage label={title}>
          <text x={12} y={20} fontWeight={600}>
            {title}
          </text>
          <text className="quiet" x={468} y={20} textAnchor="end">
            {scoreOf(scene)}
          </text>
          {PLACES.map((place) => (
            <Place key={place} place={place} isFree={free.includes(place)} isPointedAt={place === pointed} />
          ))}
          <Person scene={scene} actor="self" speech={{ x: 12, y: 288 }} />
          <Person scene={scene} actor="anna" speech={{ x: 170, y: 59 }} />
          <Person scene={scene} actor="ben" />
          <Coordinates />
          <Target place={free.find((place) => place === pointed)} />
          {THINGS.map((thing) => (
            <Thing key={thing} scene={scene} thing={thing} free={free} />
          ))}
          <Hand scene={scene} label={HANDS.self.label} turn={0} color="var(--accent)" />
          <Hand scene={scene} label={HANDS.ben.label} turn={180} color="var(--fact)" />
        </Stage>
      </div>
      <SentenceForm scene={scene} />
    </>
  );
}

function scoreOf(scene: Scene): string {
  const [requested = 0, done = 0, conducted = 0] = ['requested', 'carried_out', 'conducted'].map((count) =>
    scene.number('umpire', count),
  );
  return [requested > 0 && `${done} of ${requested} carried out`, conducted > 0 && `${conducted} asked`]
    .filter(Boolean)
    .join(', ');
}

function Place({ place, isFree, isPointedAt }: { place: string; isFree: boolean; isPointedAt: boolean }): ReactNode {
  const { x = 0, y = 0 } = pointOf(place) ?? {};
  const [width, height] = [CELL.width - 2, CELL.height - 2];
  const square = <rect className="place" x={x - width / 2} y={y - height / 2} width={width} height={height} rx={4} />;
  if (!isFree) return square;
  return (
    <Spot
      label={`${isPointedAt ? 'You point' : 'Point'} at ${place}`}
      onPress={() => disturb('user', 'pointing', place)}
    >
      {square}
    </Spot>
  );
}

function Coordinates(): ReactNode {
  const { x, y } = FIRST_PLACE;
  const marks = [
    ...COLUMNS.map((text, i) => ({ text, x: x + i * CELL.width, y: y + (ROWS.length - 0.5) * CELL.height + 12 })),
    ...ROWS.map((text, i) => ({ text, x: x - CELL.width / 2 - 7, y: y + i * CELL.height + 4 })),
  ];
  return marks.map(({ text, ...at }) => (
    <text key={text} className="quiet" {...at} textAnchor="middle" aria-hidden>
      {text}
    </text>
  ));
}

function Target({ place }: { place: string | undefined }): ReactNode {
  const at = pointOf(place);
  return (
    at && (
      <g
        transform={`translate(${at.x} ${at.y})`}
        fill="none"
        stroke="var(--accent)"
        strokeWidth={2}
        pointerEvents="none"
      >
        <circle r={9} />
        <path d="M-15 0H-4M15 0H4M0 -15V-4M0 15V4" />
      </g>
    )
  );
}

/** `speech` is where its words go, if it has any to say. */
function Person({ scene, actor, speech }: PictureProps & { actor: Actor; speech?: Point }): ReactNode {
  const { name, x, y } = SEATS[actor];
  const role = scene.word(actor, 'role');
  const sentence = role === 'interviewer' ? scene.word(actor, 'sentence') : undefined;
  const pointed = pointOf(scene.word(actor, 'pointing'));
  const color = actor === 'self' ? 'var(--accent)' : 'var(--fact)';
  const label =
    actor === 'anna'
      ? { x: x - 24, y: y - 2, textAnchor: 'end' as const }
      : { x, y: y + 33, textAnchor: 'middle' as const };
  return (
    <g pointerEvents="none">
      {pointed && (
        <path d={`M${x} ${y}L${pointed.x} ${pointed.y}`} stroke={color} strokeWidth={2} strokeDasharray="5 3" />
      )}
      {pointed && <circle cx={pointed.x} cy={pointed.y} r={5} fill={color} />}
      <g transform={`translate(${x} ${y})`} fill="var(--raised)" stroke={color} strokeWidth={2}>
        <rect x={-16} y={-16} width={32} height={32} rx={actor === 'self' ? 6 : 16} />
        <path d="M-6 -6V-2M6 -6V-2" strokeLinecap="round" />
        {scene.word(actor, 'says') === undefined ? <path d="M-6 7H6" /> : <ellipse cy={7} rx={4} ry={3} />}
      </g>
      <text {...label}>{name}</text>
      <text {...label} className="quiet" dy={14}>
        {role}
      </text>
      {speech && sentence !== undefined && (
        <text className="speech" {...speech}>
          “{sentence.length > LONGEST_SPEECH ? `…${sentence.slice(-LONGEST_SPEECH)}` : sentence}”
        </text>
      )}
    </g>
  );
}

function Thing({ scene, thing, free }: PictureProps & { thing: string; free: readonly string[] }): ReactNode {
  const [color, shape, place = ''] = ['color', 'shape', 'position'].map((attribute) => scene.word(thing, attribute));
  const at = pointOf(place);
  if (at === undefined) return null;
  const outline = OUTLINES.get(shape);
  const moveTo = (to: Point, among: readonly string[]): unknown => {
    const distanceTo = ({ x, y }: Point = at): number => Math.hypot(x - to.x, y - to.y);
    const nearest = minBy(among, (each) => distanceTo(pointOf(each)));
    return nearest !== undefined && nearest !== place && disturb(thing, 'position', nearest);
  };
  const isTowards = (way: Point, { x, y }: Point = at): boolean => (x - at.x) * way.x + (y - at.y) * way.y > 0;
  const onArrow = (way: Point): unknown =>
    moveTo(
      { x: at.x + way.x * CELL.width, y: at.y + way.y * CELL.height },
      free.filter((each) => isTowards(way, pointOf(each))),
    );
  return (
    <>
      <Handle
        {...at}
        label={`The ${color} ${shape}, at ${place}. Drag it or use the arrow keys to put it elsewhere.`}
        onDrop={(to) => moveTo(to, [place, ...free])}
        onArrow={onArrow}
      >
        <path
          d={outline}
          fill={`var(--${COLORS.find((each) => each === color) ?? 'fact'})`}
          stroke="var(--text)"
          strokeOpacity={0.5}
        />
      </Handle>
      <Ghosts cell={scene.cell(thing, 'position')} place={pointOf} badge={{ x: 20, y: 16 }}>
        <path d={outline} />
      </Ghosts>
    </>
  );
}

function Hand({ scene, label, turn, color }: PictureProps & { label: string; turn: number; color: string }): ReactNode {
  const at = pointOf(scene.word(label, 'position'));
  const fingers = scene.word(label, 'attachment') === 'nothing' ? FINGERS.open : FINGERS.closed;
  return (
    at && (
      <At {...at} turn={turn}>
        <path
          d={fingers}
          fill="none"
          stroke={color}
          strokeWidth={4}
          strokeLinecap="round"
          strokeLinejoin="round"
          pointerEvents="none"
        />
      </At>
    )
  );
}

function SentenceForm({ scene }: PictureProps): ReactNode {
  const [text, setText] = useState('');
  const [first] = THINGS;
  const looks = `${scene.word(first, 'color')} ${scene.word(first, 'shape')}`;
  const [waiting, reply] = [scene.word('user', 'sentence'), scene.word('self', 'reply')];
  const say = async (): Promise<void> => {
    if (await disturb('user', 'sentence', text)) setText('');
  };
  return (
    <>
      <form className="line sentence-form" onSubmit={(event) => (event.preventDefault(), void say())}>
        <input
          className="text-field"
          aria-label="Your sentence"
          placeholder={`Click a free place, then: put the ${looks} there`}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <button type="submit" className="button outlined">
          Say
        </button>
      </form>
      <p className="sentence-note" role="status">
        {waiting ? `Anna will say “${waiting}” when the agent is free to be interviewed.` : reply && `Agent: ${reply}`}
      </p>
    </>
  );
}
