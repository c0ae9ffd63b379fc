/** The tasks of a run as they nest, each as wide as its cost. */
import {
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
} from 'react';
import { layOutFlame, type FlameRect } from '../../engine/run/profile/flame.ts';
import type { Measure, Profile } from '../../engine/run/profile/profile.ts';
import { useSelection } from '../graph/selection.ts';
import { Tooltip } from '../shell/tooltip.tsx';
import { countOf } from '../shell/words.ts';
import { useLooks } from './kinds.ts';
import { choose } from './profiling.ts';
import { costWords, shareOf, shareWords } from './words.ts';

interface Props {
  readonly profile: Profile;
  readonly measure: Measure;
}

interface Tip {
  readonly rect: FlameRect;
  readonly x: number;
  readonly y: number;
}

const ROW_PX = 19;

const keyOf = (path: readonly string[]): string => JSON.stringify(path);

/** Rectangles come parents first and then from left to right, so a neighbour is the nearest of its depth in the list. */
function neighbourOf(rects: readonly FlameRect[], at: number, key: string): FlameRect | undefined {
  const depth = rects[at]?.depth ?? 0;
  if (key === 'ArrowUp') return rects.slice(0, at).findLast((rect) => rect.depth < depth);
  if (key === 'ArrowDown') return rects[at + 1]?.depth === depth + 1 ? rects[at + 1] : undefined;
  if (key === 'ArrowLeft') return rects.slice(0, at).findLast((rect) => rect.depth === depth);
  return rects.slice(at + 1).find((rect) => rect.depth === depth);
}

export function FlameChart({ profile, measure }: Props): ReactNode {
  const id = useId();
  const lookOf = useLooks();
  const [zoom, setZoom] = useState<readonly string[]>([]);
  const [focused, setFocused] = useState(keyOf([]));
  const [tip, setTip] = useState<Tip | null>(null);
  const selected = useSelection(({ key }) => key);
  const rects = useMemo(() => layOutFlame(profile.tree, measure, { zoom }), [profile, measure, zoom]);
  const at = Math.max(
    0,
    rects.findIndex(({ path }) => keyOf(path) === focused),
  );
  const chart = useFocusTip(rects, at, setTip);
  const pick = (rect: FlameRect): void => {
    setFocused(keyOf(rect.path));
    void choose(rect.frame);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey } = event;
    const rect = rects[at]!;
    if (key.startsWith('Arrow')) pick(neighbourOf(rects, at, key) ?? rect);
    else if (key === 'Enter' && shiftKey) void choose(rect.frame, true);
    else if (key === 'Enter' || key === '+') setZoom(rect.path);
    else if (key === 'Backspace' || key === '-') setZoom(zoom.slice(0, -1));
    else if (key === 'Escape' || key === '0') setZoom([]);
    else return;
    event.preventDefault();
  };
  const depth = Math.max(...rects.map((rect) => rect.depth));
  return (
    <div
      ref={chart}
      className="flame"
      role="tree"
      tabIndex={0}
      aria-label="Flame chart"
      aria-description="The arrows choose a frame. Enter zooms in, Escape out, and Shift+Enter goes to the source."
      aria-activedescendant={id + at}
      onKeyDown={onKeyDown}
      onBlur={() => setTip(null)}
      onPointerLeave={() => setTip(null)}
    >
      <div role="presentation" style={{ height: (depth + 1) * ROW_PX }}>
        {rects.map((rect, index) => (
          <div
            key={keyOf(rect.path)}
            id={id + index}
            role="treeitem"
            aria-level={rect.depth + 1}
            aria-label={`${rect.frame.title}, ${shareWords(shareOf(rect.frame, profile, measure), measure)}`}
            aria-selected={rect.frame.name === selected}
            data-focused={index === at}
            data-above={rect.depth < zoom.length}
            style={{ ...lookOf(rect.frame).style, ...boxOf(rect) }}
            onClick={() => (rect.depth < zoom.length ? setZoom(rect.path) : pick(rect))}
            onDoubleClick={() => setZoom(rect.path)}
            onPointerMove={({ clientX: x, clientY: y }) => setTip({ rect, x, y })}
          >
            <span>{rect.frame.title}</span>
          </div>
        ))}
      </div>
      {tip && <FrameTip {...tip} profile={profile} measure={measure} />}
    </div>
  );
}

function boxOf({ x, width, depth }: FlameRect): CSSProperties {
  return { left: `${100 * x}%`, width: `${100 * width}%`, top: depth * ROW_PX, height: ROW_PX };
}

/** The keyboard gets the tip that the pointer would. */
function useFocusTip(
  rects: readonly FlameRect[],
  at: number,
  setTip: (tip: Tip | null) => void,
): RefObject<HTMLDivElement | null> {
  const chart = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = chart.current?.matches(':focus-visible')
      ? chart.current.querySelector('[data-focused="true"]')
      : null;
    element?.scrollIntoView({ block: 'nearest' });
    const [box, rect] = [element?.getBoundingClientRect(), rects[at]];
    setTip(box && rect ? { rect, x: box.left, y: box.top + ROW_PX / 2 } : null);
  }, [rects, at, setTip]);
  return chart;
}

function FrameTip({ rect: { frame }, x, y, profile, measure }: Tip & Props): ReactNode {
  return (
    <Tooltip x={x} y={y}>
      <b>{frame.title}</b>
      <p>
        {shareWords(shareOf(frame, profile, measure), measure)} · {costWords(frame)} · {countOf(frame.calls, 'task')}
      </p>
      <small>Double-click or Enter zooms in. A click above, or Escape, zooms out.</small>
    </Tooltip>
  );
}
