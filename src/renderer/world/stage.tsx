/** What pictures are drawn with. Coordinates are those of the stage, which is scaled to fit the panel. */
import { useId, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import type { CellAt, Claim } from '../../engine/run/recording/world/moment.ts';
import type { Shown } from '../../engine/trace/shown.ts';
import { ARROWS } from '../shell/arrows.ts';
import { claimWords, iconOf, lookOf } from './claims.tsx';
import { roundStep } from './placing.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Scale {
  readonly toStage: (value: number) => number;
  readonly toWorld: (place: number) => number;
}

/** Maps a range of the world onto one of the stage, and back. */
export function scale(from: readonly [number, number], to: readonly [number, number]): Scale {
  const factor = (to[1] - to[0]) / (from[1] - from[0] || 1);
  return {
    toStage: (value: number): number => to[0] + (value - from[0]) * factor,
    toWorld: (place: number): number => from[0] + (place - to[0]) / factor,
  };
}

/** All that the number ever is, and at least `least` to `greatest`. In a live run it grows by leaps, not in every frame. */
export function rangeOf(cell: CellAt | undefined, least: number, greatest: number): [number, number] {
  const [low = least, high = greatest] = cell?.bounds[0] ?? [];
  return [
    low < least ? least - roundStep(least - low, 1) : least,
    high > greatest ? least + roundStep(high - least, 1) : greatest,
  ];
}

interface StageProps {
  /** What is to be seen, in a sentence. */
  readonly label: string;
  readonly width?: number;
  readonly height?: number;
  readonly children: ReactNode;
}

export function Stage({ label, width = 480, height = 300, children }: StageProps): ReactNode {
  return (
    <svg className="stage" role="group" aria-label={label} viewBox={`0 0 ${width} ${height}`}>
      {children}
    </svg>
  );
}

interface AtProps extends Partial<Point> {
  /** Clockwise, in degrees. */
  readonly turn?: number;
  readonly scaleY?: number;
  readonly children: ReactNode;
}

/** Glides from one frame's place to the next. */
export function At({ x = 0, y = 0, turn = 0, scaleY = 1, children }: AtProps): ReactNode {
  return (
    <g className="glides" style={{ transform: `translate(${x}px, ${y}px) rotate(${turn}deg) scaleY(${scaleY})` }}>
      {children}
    </g>
  );
}

interface GhostProps {
  readonly cell: CellAt | undefined;
  /** Where the thing would be with that value. Nothing for a value that cannot be drawn. */
  readonly place: (value: Shown, claim: Claim) => (Point & { readonly turn?: number }) | undefined;
  /** Where the icon goes, from that place. A goal's goes as far to the other side. */
  readonly badge?: Point;
  /** The thing's outline, with no paint of its own. */
  readonly children: ReactNode;
}

/** Lays the agent's predictions and goals for a cell over the picture. */
export function Ghosts({ cell, place, badge = { x: 16, y: -16 }, children }: GhostProps): ReactNode {
  return cell?.claims.map((claim) => {
    const at = claim.negated ? undefined : place(claim.value, claim);
    const Icon = iconOf(claim);
    const x = claim.kind === 'goal' ? -badge.x : badge.x;
    return (
      at && (
        <g
          key={claim.seq}
          className="ghost"
          {...lookOf(claim)}
          transform={`translate(${at.x} ${at.y}) rotate(${at.turn ?? 0})`}
        >
          <title>{claimWords(cell, claim)}</title>
          <g className="outline">{children}</g>
          <g transform={`translate(${x} ${badge.y}) rotate(${-(at.turn ?? 0)})`}>
            <circle className="badge" r={9} />
            <Icon x={-6} y={-6} size={12} />
          </g>
        </g>
      )
    );
  });
}

/** A press that moves less is a click. */
const LEAST_DRAG = 3;

interface HandleProps extends Point {
  /** What it is, and what moving it does. */
  readonly label: string;
  /** It has been dragged to that point of the stage. */
  readonly onDrop: (to: Point) => unknown;
  /** An arrow key was pressed. Up is −1. */
  readonly onArrow: (direction: Point) => unknown;
  readonly children: ReactNode;
}

/** A thing that the user can move. It must stand directly on the stage, in no group that is moved. */
export function Handle({ x, y, label, onDrop, onArrow, children }: HandleProps): ReactNode {
  const title = useId();
  const [drag, setDrag] = useState<{ readonly from: Point; readonly by: Point }>();
  const move = (event: PointerEvent<SVGGElement>): void => {
    const now = pointOf(event);
    if (drag) setDrag({ ...drag, by: { x: now.x - drag.from.x, y: now.y - drag.from.y } });
  };
  const drop = (): void => {
    if (drag && Math.hypot(drag.by.x, drag.by.y) >= LEAST_DRAG) onDrop({ x: x + drag.by.x, y: y + drag.by.y });
    setDrag(undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') setDrag(undefined);
    const direction = ARROWS[event.key];
    if (direction === undefined) return;
    event.preventDefault();
    onArrow(direction);
  };
  return (
    <g
      className="handle"
      role="button"
      aria-roledescription="movable thing"
      aria-labelledby={title}
      tabIndex={0}
      data-dragged={drag !== undefined}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag({ from: pointOf(event), by: { x: 0, y: 0 } });
      }}
      onPointerMove={move}
      onPointerUp={drop}
      onPointerCancel={() => setDrag(undefined)}
    >
      <title id={title}>{label}</title>
      <At x={x + (drag?.by.x ?? 0)} y={y + (drag?.by.y ?? 0)}>
        {children}
      </At>
    </g>
  );
}

function pointOf({ clientX, clientY, currentTarget }: PointerEvent<SVGGElement>): Point {
  return new DOMPoint(clientX, clientY).matrixTransform(currentTarget.ownerSVGElement?.getScreenCTM()?.inverse());
}

/** A part of the picture that does something when it is clicked. */
export function Spot({
  label,
  onPress,
  children,
}: {
  label: string;
  onPress: () => unknown;
  children: ReactNode;
}): ReactNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    onPress();
  };
  return (
    <g className="spot" role="button" aria-label={label} tabIndex={0} onClick={onPress} onKeyDown={onKeyDown}>
      <title>{label}</title>
      {children}
    </g>
  );
}
