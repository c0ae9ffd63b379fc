import { useRef, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import type { DriveAt } from '../../engine/run/recording/agent/drives.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { seek } from '../recording/cursor.ts';
import { useQuery } from '../recording/use-query.ts';
import { useCursorTime, useExtent } from '../recording/use-time.ts';
import { STATES } from './states.ts';

/** A drive's states over the whole run. A click seeks, and the arrow keys go from one change to the next. */
export function Strip({ drive }: { drive: DriveAt }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const { data: stretches = [] } = useQuery(element, 'driveStrip', [drive.model]);
  const atUs = useCursorTime(element);
  const { startUs, endUs } = useExtent(element);
  const placeOf = (us: number): string => `${(100 * (us - startUs)) / Math.max(1, endUs - startUs)}%`;
  const onClick = ({ clientX, currentTarget }: MouseEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    seek(startUs + Math.round(((clientX - left) / width) * ((endUs - startUs) / 1000)) * 1000);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const targets: Record<string, number> = {
      ArrowLeft: stretches.findLast(({ fromUs }) => Math.round(fromUs) < atUs)?.fromUs ?? startUs,
      ArrowRight: stretches.find(({ fromUs }) => Math.round(fromUs) > atUs)?.fromUs ?? endUs,
      Home: startUs,
      End: endUs,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    seek(target);
  };
  return (
    <div
      ref={element}
      className="drive-strip"
      role="slider"
      tabIndex={0}
      aria-label={`History of ${drive.name}`}
      aria-valuemin={startUs}
      aria-valuemax={endUs}
      aria-valuenow={atUs}
      aria-valuetext={timeWords(atUs)}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      {stretches.map(({ fromUs, state }, at) => (
        <i
          key={fromUs}
          data-state={state}
          title={`${STATES[state].title} from ${timeWords(Math.round(fromUs))}`}
          style={{ left: placeOf(fromUs), right: `calc(100% - ${placeOf(stretches[at + 1]?.fromUs ?? endUs)})` }}
        />
      ))}
      <b style={{ left: placeOf(atUs) }} />
    </div>
  );
}
