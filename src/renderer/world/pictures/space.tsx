/** A physical world in three dimensions. What the agent cannot see is faint. */
import './space/space.css';
import {
  useCallback,
  useEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { Color } from 'three';
import { distance } from '../../../engine/terms/space.ts';
import { Choices } from '../../shell/choices.tsx';
import { Empty } from '../../shell/empty.tsx';
import { useTheme } from '../../shell/theme.ts';
import type { PictureProps } from '../pictures.ts';
import { spaceCommandOf } from '../space-keys.ts';
import { useWorldView } from '../view.ts';
import { Handling, KEYS_HINT, obey, put } from './space/controls.tsx';
import { AGENT, layoutOf, type Piece } from './space/figures.ts';
import type { Palette } from './space/models.ts';
import { Viewer, type Viewpoint } from './space/viewer.ts';

const VIEWPOINTS = { orbit: 'Orbit', above: 'Above', eye: 'Eye' };
/** In pixels and in metres. A press that moves less is a click. */
const LEAST_DRAG = { pointer: 3, thing: 0.01 };

/** The theme's colours are resolved only where they are used. */
function paletteOf(canvas: HTMLElement): Palette {
  const read = (name: string): Color => {
    canvas.style.color = `var(--${name})`;
    return new Color(getComputedStyle(canvas).color);
  };
  const [prediction, goal, error] = [read('prediction'), read('goal'), read('error')];
  return { canvas: read('canvas'), border: read('border'), accent: read('accent'), prediction, goal, error };
}

function glideOf(canvas: HTMLElement): number {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return 0;
  return Number.parseFloat(getComputedStyle(canvas).getPropertyValue('--glide'));
}

function useCommands(viewer: Viewer | undefined, piece: Piece | undefined): void {
  useEffect(() => {
    useWorldView.setState({ obeyInSpace: viewer && ((command) => obey(command, viewer, piece)) });
    return () => useWorldView.setState({ obeyInSpace: undefined });
  }, [viewer, piece]);
}

function obeyKey(event: KeyboardEvent): void {
  const command = spaceCommandOf(event);
  if (command === undefined) return;
  event.preventDefault();
  useWorldView.getState().obeyInSpace?.(command);
}

export default function Space({ scene }: PictureProps): ReactNode {
  const [drawn, setDrawn] = useState<{ viewer: Viewer; canvas: HTMLCanvasElement } | 'impossible'>();
  const [viewpoint, setViewpoint] = useState<Viewpoint>('orbit');
  const [picked, pick] = useState<string>();
  const pressed = useRef<{ x: number; y: number }>(undefined);
  const theme = useTheme((state) => state.theme);
  const layout = useMemo(() => layoutOf(scene), [scene]);
  const attach = useCallback((canvas: HTMLCanvasElement) => {
    const context = canvas.getContext('webgl2', { antialias: true, alpha: false });
    const viewer = context && new Viewer(canvas, context);
    setDrawn(viewer ? { viewer, canvas } : 'impossible');
    return () => viewer?.dispose();
  }, []);
  const { viewer, canvas } = typeof drawn === 'object' ? drawn : {};
  useEffect(() => {
    if (canvas) viewer?.show({ layout, picked, palette: paletteOf(canvas), glideMs: glideOf(canvas) });
  }, [viewer, canvas, layout, picked, theme]);
  useEffect(() => viewer?.lookFrom(viewpoint), [viewer, viewpoint]);
  const piece = layout.pieces.find(({ thing }) => thing === picked);
  useCommands(viewer, piece);
  if (drawn === 'impossible') return <NoWebGL />;

  const isDragged = ({ clientX, clientY }: PointerEvent): boolean =>
    pressed.current !== undefined &&
    Math.hypot(clientX - pressed.current.x, clientY - pressed.current.y) >= LEAST_DRAG.pointer;
  const take = (event: PointerEvent<HTMLCanvasElement>): void => {
    const thing = event.button === 0 ? viewer?.take(event.nativeEvent) : undefined;
    if (thing === undefined) return;
    pick(thing);
    pressed.current = { x: event.clientX, y: event.clientY };
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const drop = (event: PointerEvent): void => {
    const place = viewer?.drop();
    const isMeant = event.type === 'pointerup' && isDragged(event);
    if (isMeant && piece && place && distance(place, piece.centre) >= LEAST_DRAG.thing) put(piece, place);
    pressed.current = undefined;
  };
  const seen = layout.pieces.filter(({ slot }) => slot !== undefined).length;
  const others = layout.pieces.filter(({ thing }) => thing !== AGENT).length;
  return (
    <div className="stage space">
      <canvas
        ref={attach}
        role="application"
        aria-label={`The agent sees ${seen} of ${others} bodies. ${KEYS_HINT}`}
        title={`Drag the floor to orbit, or a thing to move it. ${KEYS_HINT}`}
        tabIndex={0}
        onKeyDown={obeyKey}
        onPointerDownCapture={take}
        onPointerMove={(event) => isDragged(event) && viewer?.drag(event.nativeEvent)}
        onPointerUp={drop}
        onPointerCancel={drop}
      />
      <div className="outlook">
        <span className="muted">
          Sees {seen} of {others}
          <span className="legend">. What it cannot see is faint.</span>
        </span>
        <Choices label="Viewpoint" options={VIEWPOINTS} value={viewpoint} onChange={setViewpoint} />
      </div>
      <Handling
        layout={layout}
        piece={piece}
        isHolding={(scene.word(AGENT, 'holding') ?? 'nil') !== 'nil'}
        onPick={pick}
      />
    </div>
  );
}

function NoWebGL(): ReactNode {
  const showPlan = (
    <button type="button" className="button" onClick={() => useWorldView.setState({ tab: 'plan' })}>
      Show the plan
    </button>
  );
  return (
    <Empty actions={showPlan}>
      This picture needs WebGL 2, which is not available here. Turn on graphics acceleration, or see the world from
      above on the plan.
    </Empty>
  );
}
