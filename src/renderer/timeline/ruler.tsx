import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { followEnd, seek, useCursor } from '../recording/cursor.ts';
import { useCursorTime, useExtent } from '../recording/use-time.ts';
import { stepEvent, stepFrame } from './gestures.ts';
import { listen } from './pointer.ts';
import { ticksOf, xOf, type Scale } from './scale.ts';

const KEYS: Readonly<Record<string, () => void>> = {
  ArrowLeft: () => stepEvent(-1),
  ArrowRight: () => stepEvent(1),
  PageDown: () => stepFrame(-1),
  PageUp: () => stepFrame(1),
  Home: () => seek(0),
  End: followEnd,
};
/** At most, with its share of the padding. A label that would be cut off is left out. */
const DIGIT_PX = 7;

function onKeyDown(event: KeyboardEvent): void {
  if (KEYS[event.key]) event.preventDefault();
  KEYS[event.key]?.();
}

/** To a keyboard and a screen reader it is the slider of the cursor. */
export function Ruler({ scale, label = 'Time cursor' }: { scale: Scale; label?: string }): ReactNode {
  const surface = useRef<HTMLDivElement>(null);
  const atUs = useCursorTime(surface);
  const { startUs, endUs } = useExtent(surface);
  useEffect(() => (surface.current ? listen(surface.current) : undefined), []);
  return (
    <div className="timeline-ruler">
      <output
        aria-live="off"
        title={startUs > 0 ? `Events before ${timeWords(startUs)} are no longer kept` : undefined}
      >
        {timeWords(atUs)}
      </output>
      <div
        ref={surface}
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={startUs}
        aria-valuemax={endUs}
        aria-valuenow={atUs}
        aria-valuetext={timeWords(atUs)}
        style={{ width: scale.width }}
        onKeyDown={onKeyDown}
      >
        {ticksOf(scale).map((tickUs, index) => (
          <span key={index} style={{ translate: Math.round(xOf(scale, tickUs)) }}>
            {xOf(scale, tickUs) + DIGIT_PX * timeWords(tickUs).length < scale.width && timeWords(tickUs)}
          </span>
        ))}
      </div>
    </div>
  );
}

/** The line of the cursor, and a veil over what had not happened by then. */
export function CursorLine({ scale }: { scale: Scale }): ReactNode {
  const { atUs, isFollowing } = useCursor();
  const x = Math.max(-2, Math.round(xOf(scale, atUs)));
  return (
    <div className="timeline-cursor" style={{ width: scale.width }}>
      <div data-veiled={isFollowing ? undefined : ''} style={{ translate: x }} />
    </div>
  );
}
