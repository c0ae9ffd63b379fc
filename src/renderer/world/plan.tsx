/** Any world from above. In a world of one dimension, each thing gets a line of its own. */
import { useRef, type ReactNode } from 'react';
import { shownWords } from '../../engine/trace/shown.ts';
import { Empty } from '../shell/empty.tsx';
import { useSize } from '../shell/use-size.ts';
import { disturb } from './hands.ts';
import { movesTo, placedIn, positionOf, roundStep, snapped, type Coordinate, type Placed } from './placing.ts';
import { Ruler } from './ruler.tsx';
import type { Scene } from './scene.ts';
import { Ghosts, Handle, scale, Stage, type Point, type Scale } from './stage.tsx';

const MARGIN = { left: 48, right: 24, top: 24, bottom: 28 };
/** Beyond this many, things are plain dots, without names or handles. */
const MOST_NAMED = 60;
/** Keeps a thing at the edge clear of the numbers there. */
const INSET = 20;
const STEPS_ACROSS = 50;

interface Axis extends Scale {
  readonly of: readonly [number, number];
  readonly along: readonly [number, number];
}

/** It spans the whole recording, with a little room. */
function axisFor(things: readonly Placed[], axis: number, along: readonly [number, number]): Axis {
  const ends = things
    .flatMap(({ coordinates }) => coordinates.filter((own) => own.axis === axis))
    .flatMap(({ cell, component }) => cell.bounds[component] ?? []);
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
  const isFlat = things.some(({ coordinates }) => coordinates.length > 1);
  const lanes = scale([things.length - 0.5, -0.5], y.along);
  return (
    <div ref={frame} className="stage">
      {things.length === 0 && <Empty>No thing with a position matches. Clear the filter.</Empty>}
      {things.length > 0 && width > 0 && (
        <Stage label="The world from above" width={width} height={height}>
          <Ruler {...x} across={y.along} />
          {isFlat && <Ruler {...y} across={x.along} isUpright />}
          {things.map((placed, at) => (
            <Thing
              key={placed.thing}
              placed={placed}
              axes={[x, y]}
              lane={isFlat ? y.along[0] - INSET : lanes.toStage(at)}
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
  /** Where it is drawn for want of a y. For want of an x it is at the left edge. */
  readonly lane: number;
  readonly isOfCrowd: boolean;
}

function Thing({ placed, axes, lane, isOfCrowd }: ThingProps): ReactNode {
  const { thing, coordinates } = placed;
  const pointOf = (numbers: readonly number[] | undefined): Point | undefined => {
    const [x, y] = axes.map(({ toStage }, axis) => {
      const number = numbers?.[coordinates.findIndex((own) => own.axis === axis)];
      return number === undefined ? undefined : toStage(number);
    });
    return numbers && { x: x ?? axes[0].along[0] + INSET, y: y ?? lane };
  };
  const position = positionOf(placed);
  const at = pointOf(position);
  const dropped = (to: Point): number[] =>
    coordinates.map((own) => {
      const [axis, place] = own.axis === 0 ? [axes[0], to.x] : [axes[1], to.y];
      return snapped(axis.toWorld(place), stepOf(own, axis));
    });
  const nudged = (way: Point): number[] =>
    coordinates.map((own, which) => {
      const [step, sign] = own.axis === 0 ? [stepOf(own, axes[0]), way.x] : [stepOf(own, axes[1]), -way.y];
      const from = position?.[which] ?? 0;
      return sign === 0 ? from : snapped(from + sign * step, step);
    });
  const isHidden = coordinates.every(({ cell }) => cell.isHidden);
  const label = `${thing} at ${position?.map(shownWords).join(', ')}${isHidden ? ', hidden' : ''}`;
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
          onDrop={(to) => move(placed, dropped(to))}
          onArrow={(way) => move(placed, nudged(way))}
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
function stepOf({ cell, component }: Coordinate, { of }: Axis): number {
  const isOnGrid = [cell.bounds[component], cell.value].flat().every(Number.isInteger);
  return Math.max(roundStep(of[1] - of[0], STEPS_ACROSS), isOnGrid ? 1 : 0);
}

async function move(placed: Placed, position: readonly number[]): Promise<void> {
  for (const [{ thing, attribute }, value] of movesTo(placed, position)) {
    if (!(await disturb(thing, attribute, value))) return;
  }
}
