/** The timeline's ruler and canvas, for the lanes of the load alone and as tall as there is room for. */
import { clamp } from 'es-toolkit';
import { useRef, type ReactNode } from 'react';
import { COUNTERMEASURES_LANE, PLOTS } from '../../engine/run/recording/load/lanes.ts';
import type { Row } from '../../engine/run/recording/timeline/rows.ts';
import { seek } from '../recording/cursor.ts';
import { useQuery } from '../recording/use-query.ts';
import { useCursorTime } from '../recording/use-time.ts';
import { useSize } from '../shell/use-size.ts';
import { Canvas } from '../timeline/canvas.tsx';
import { Tip } from '../timeline/details.tsx';
import type { Spot } from '../timeline/paint.ts';
import { CursorLine, Ruler } from '../timeline/ruler.tsx';
import { resolutionOf, UNIT_PX } from '../timeline/scale.ts';
import { usePointer, useScale } from '../timeline/surface.ts';

const KEYS = PLOTS.map(({ title }) => title);
const LEAST_PLOT_UNITS = 1.25;
/** From this height on, a plot's title has its reading on a line of its own. */
const TALL_UNITS = 1.7;
/** And from this on, the extent of its axis too. */
const ROOMY_UNITS = 2.6;
const EXTENT_DIGITS = 3;

function extentWords(scale: Row['scale'] | undefined, unit: string): string {
  return (
    scale
      ?.map((end) => Number(end.toPrecision(EXTENT_DIGITS)))
      .join(' to ')
      .concat(unit) ?? ''
  );
}

function goTo({ fromUs }: Spot): void {
  seek(fromUs);
}

export function Plots(): ReactNode {
  const area = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(area);
  const plotUnits = Math.max(LEAST_PLOT_UNITS, (height / UNIT_PX - 1) / PLOTS.length);
  const titleWidth = plotUnits >= TALL_UNITS ? 112 : Math.round(clamp(width / 3, 112, 170));
  const scale = useScale(area, Math.max(1, width - titleWidth));
  const { data: sheet } = useQuery(area, 'loadPlots', width > 0 ? [resolutionOf(scale), plotUnits] : null);
  const { data: readings } = useQuery(area, 'timelineReadings', [KEYS, useCursorTime(area)]);
  const [surface, onPaint] = usePointer(goTo);
  return (
    <div className="timeline-body plots" style={{ '--title-width': `${titleWidth}px` }}>
      <Ruler scale={scale} label="Cursor in the plots" />
      <div ref={area} className="plot-area" data-tall={plotUnits >= TALL_UNITS}>
        <div ref={surface} className="timeline-surface">
          {sheet && <Canvas sheet={sheet} scale={scale} onPaint={onPaint} />}
        </div>
        <ul aria-label="Readings at the cursor">
          <li style={{ height: UNIT_PX }}>{COUNTERMEASURES_LANE}</li>
          {PLOTS.map(({ title, unit }, at) => {
            const [reading, extent] = [readings?.[title], extentWords(sheet?.rows[at + 1]?.scale, unit)];
            return (
              <li key={title} style={{ height: plotUnits * UNIT_PX }}>
                <span title={`${title} ${extent}`}>{title}</span> <b>{reading === undefined ? '–' : reading + unit}</b>
                {plotUnits >= ROOMY_UNITS && <small>{extent}</small>}
              </li>
            );
          })}
        </ul>
      </div>
      <CursorLine scale={scale} />
      <Tip panel={area} hint="Click to go there." />
    </div>
  );
}
