import { clamp } from 'es-toolkit';
import { useEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useSelection } from '../graph/selection.ts';
import { useQuery } from '../recording/use-query.ts';
import { Canvas } from './canvas.tsx';
import { openSpot, stepRow } from './gestures.ts';
import { onTimelineKey } from './keys.ts';
import { idOfRow, RowTitles } from './row-titles.tsx';
import { CursorLine, Ruler } from './ruler.tsx';
import { resolutionOf, UNIT_PX } from './scale.ts';
import { usePointer, useScale } from './surface.ts';
import { changeOutlook, useView } from './view.ts';

/** Rows are fetched in whole bands of this many units, with one more above and below. */
const BAND_UNITS = 4;
const TITLE_SHARE = 0.27;

export function Lanes(): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { width, top, bottom } = useViewport(scroller);
  const titleWidth = Math.round(clamp(width * TITLE_SHARE, 104, 240));
  const scale = useScale(scroller, Math.max(1, width - titleWidth));
  const outlook = useView((view) => view.outlook);
  const selected = useSelection((selection) => selection.key);
  const frame = { ...resolutionOf(scale), top, bottom, selected };
  const { data: sheet, isLoading, fault } = useQuery(scroller, 'timelineRows', width > 0 ? [outlook, frame] : null);
  const [surface, onPaint] = usePointer(openSpot);
  const focused = useFocusedRow(scroller);
  const position = sheet?.rows.find(({ key }) => key === focused)?.position;
  return (
    <div className="timeline-body" style={{ '--title-width': `${titleWidth}px` }}>
      <Ruler scale={scale} />
      <div
        ref={scroller}
        className="timeline-lanes"
        role="tree"
        tabIndex={0}
        aria-label="Lanes"
        aria-description="Up and Down choose a lane, Left and Right an event. Enter asks why."
        aria-busy={isLoading || !sheet?.count}
        aria-activedescendant={position === undefined ? undefined : idOfRow(position)}
        onKeyDown={onTimelineKey}
        onFocus={({ currentTarget }) => focused === undefined && currentTarget.matches(':focus-visible') && stepRow(0)}
      >
        <div style={{ height: (sheet?.height ?? 0) * UNIT_PX }}>
          <div ref={surface} className="timeline-surface">
            {sheet && <Canvas sheet={sheet} scale={scale} onPaint={onPaint} />}
          </div>
          {sheet && <RowTitles sheet={sheet} panel={scroller} />}
        </div>
      </div>
      <CursorLine scale={scale} />
      {(fault !== null || sheet?.count === 0) && <NoLanes fault={fault} filter={outlook.filter} />}
    </div>
  );
}

function NoLanes({ fault, filter }: { fault: string | null; filter: string }): ReactNode {
  if (fault !== null) return <p className="timeline-note">The recording cannot be read: {fault}</p>;
  if (filter.trim() === '') {
    return <p className="timeline-note">Nothing yet. Facts, drives, commands and what is learned will appear here.</p>;
  }
  return (
    <p className="timeline-note">
      No lane has “{filter}” in its title.{' '}
      <button type="button" className="link" onClick={() => changeOutlook({ filter: '' })}>
        Show all lanes
      </button>
    </p>
  );
}

/** The width in pixels, and the units to fetch. */
function useViewport(scroller: RefObject<HTMLElement | null>): { width: number; top: number; bottom: number } {
  const [width, setWidth] = useState(0);
  const [top, setTop] = useState(0);
  const [bottom, setBottom] = useState(0);
  useEffect(() => {
    const element = scroller.current;
    if (element === null) return undefined;
    const band = (px: number): number => px / UNIT_PX / BAND_UNITS;
    const measure = (): void => {
      setWidth(element.clientWidth);
      setTop((Math.floor(band(element.scrollTop)) - 1) * BAND_UNITS);
      setBottom((Math.ceil(band(element.scrollTop + element.clientHeight)) + 1) * BAND_UNITS);
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure);
    return () => (observer.disconnect(), element.removeEventListener('scroll', measure));
  }, [scroller]);
  return { width, top, bottom };
}

/** Gives its key, and scrolls to it whenever the focus moves, since the words for an item may take its room. */
function useFocusedRow(scroller: RefObject<HTMLElement | null>): string | undefined {
  const { row, item } = useView(useShallow((view) => ({ row: view.row, item: view.item })));
  useEffect(() => {
    const element = scroller.current;
    if (element === null || row === null || (item !== null && item.lane !== row.key)) return;
    const [top, bottom] = [row.top * UNIT_PX, (row.top + row.height) * UNIT_PX];
    element.scrollTo({ top: Math.min(top, Math.max(element.scrollTop, bottom - element.clientHeight)) });
  }, [scroller, row, item]);
  return row?.key;
}
