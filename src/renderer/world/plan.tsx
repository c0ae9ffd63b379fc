/** Any world from above. Things that have one coordinate each get a line of their own. */
import { useRef, type ReactNode } from 'react';
import { shownWords } from '../../engine/trace/shown.ts';
import { Empty } from '../shell/empty.tsx';
import { useSize } from '../shell/use-size.ts';
import { disturb } from './hands.ts';
import { movesTo, placedIn, positionOf, roundStep, snapped, type Placed } from './placing.ts';
import { Ruler } from './ruler.tsx';
import type { Scene } from './scene.ts';
import { Ghosts, Handle, scale, Stage, type Point, type Scale } from './stage.tsx';

const MARGIN = { left: 48, right: 24, top: 24, bottom: 28 };
/** Beyond this many, things are plain dots, without names or handles. */
const MOST_NAMED = 60;
const STEPS_ACROSS = 50;

interface Axis extends Scale {
  readonly of: readonly [number, number];
  readonly along: readonly [number, number];
}

/** It spans the whole recording, with a little room. */
function axisFor(things: readonly Placed[], axis: number, along: readonly [number, number]): Axis {
  const ends = things.flatMap(({ coordinates: { [axis]: own } }) => own?.cell.bounds[own.component] ?? []);
  const [least, greatest] = ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : [0, 0];
  const room = (greatest - least) * 0.08 || Math.max(1, Math.abs(least) * 0.1);
  const of = [least - room, greatest + room] as const;
  return { of, along, ...scale(of, along) };
}

export function Plan({ scene }: { scene: Scene }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const things = placedIn(scene.cells);
  const x = axisFor(things, 0, [MARGIN.left, width - MARGIN.right]);
  const y = axisFor(things, 1, [height - MARGIN.bottom, MARGIN.top]);
  const lanes = scale([things.length - 0.5, -0.5], y.along);
  return (
    <div ref={frame} className="stage">
      {things.length === 0 && <Empty>No thing with a position matches. Clear the filter.</Empty>}
      {things.length > 0 && width > 0 && (
        <Stage label="The world from above" width={width} height={height}>
          <Ruler {...x} across={y.along} />
          {things.some(({ coordinates }) => coordinates.length > 1) && <Ruler {...y} across={x.along} isUpright />}
          {things.map((placed, at) => (
            <Thing
              key={placed.thing}
              placed={placed}
              axes={[x, y]}
              lane={lanes.toStage(at)}
              isOfCrowd={things.length > MOST_NAMED}
            />
          ))}
        </Stage>
      )}
    </div>
  );
}

interface ThingProps {
  readonly placed: Placed;
  readonly axes: readonly [Axis, Axis];
  /** Where it is drawn for want of a second coordinate. */
  readonly lane: number;
  readonly isOfCrowd: boolean;
}

function Thing({ placed, axes, lane, isOfCrowd }: ThingProps): ReactNode {
  const { thing, coordinates } = placed;
  const pointOf = ([x, y]: readonly number[] = []): Point | undefined =>
    x === undefined ? undefined : { x: axes[0].toStage(x), y: y === undefined ? lane : axes[1].toStage(y) };
  const position = positionOf(placed) ?? [];
  const at = pointOf(position);
  const [stepX = 1, stepY = 1] = axes.map((axis, which) => stepOf(placed, which, axis));
  const [fromX = 0, fromY = 0] = position;
  const isHidden = coordinates.every(({ cell }) => cell.isHidden);
  const label = `${thing} at ${position.map(shownWords).join(', ')}${isHidden ? ', hidden' : ''}`;
  return (
    <>
      {[...new Set(coordinates.map(({ cell }) => cell))].map((cell) => (
        <Ghosts
          key={cell.attribute}
          cell={cell}
          place={(_, claim) => pointOf(positionOf(placed, claim))}
          badge={{ x: 16, y: 12 }}
        >
          <circle r={11} />
        </Ghosts>
      ))}
      {at && isOfCrowd && (
        <circle className="dot" data-hidden={isHidden} cx={at.x} cy={at.y} r={3}>
          <title>{label}</title>
        </circle>
      )}
      {at && !isOfCrowd && (
        <Handle
          {...at}
          label={`${label}. Drag it or use the arrow keys.`}
          onDrop={({ x, y }) => move(placed, [snapped(axes[0].toWorld(x), stepX), snapped(axes[1].toWorld(y), stepY)])}
          onArrow={({ x, y }) =>
            move(placed, [x ? snapped(fromX + x * stepX, stepX) : fromX, y ? snapped(fromY - y * stepY, stepY) : fromY])
          }
        >
          <circle className="dot" data-hidden={isHidden} r={7} />
          <text y={-14} textAnchor="middle">
            {thing}
          </text>
        </Handle>
      )}
    </>
  );
}

/** A thing that has kept to whole numbers goes on doing so. */
function stepOf({ coordinates: { 0: x, 1: y } }: Placed, which: number, { of }: Axis): number {
  const own = which === 0 ? x : y;
  const isOnGrid = own && [own.cell.bounds[own.component], own.cell.value].flat().every(Number.isInteger);
  return Math.max(roundStep(of[1] - of[0], STEPS_ACROSS), isOnGrid ? 1 : 0);
}

async function move(placed: Placed, position: readonly number[]): Promise<void> {
  for (const [{ thing, attribute }, value] of movesTo(placed, position)) {
    if (!(await disturb(thing, attribute, value))) return;
  }
}
