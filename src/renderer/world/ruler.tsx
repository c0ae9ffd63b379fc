import { range } from 'es-toolkit';
import type { ReactNode } from 'react';
import { shownWords } from '../../engine/trace/shown.ts';
import { roundStep, snapped } from './placing.ts';
import { scale } from './stage.tsx';

interface Props {
  /** What it measures, and where on the stage that lies. */
  readonly of: readonly [number, number];
  readonly along: readonly [number, number];
  /** Its lines run across from the first, where the numbers are, to the second. */
  readonly across: readonly [number, number];
  readonly isUpright?: boolean;
}

const NUMBERS_APART = 56;

/** Lines at round numbers. */
export function Ruler({ of, along, across: [from, to], isUpright }: Props): ReactNode {
  const step = roundStep(
    of[1] - of[0],
    Math.max(2, Math.abs(along[1] - along[0]) / (isUpright ? NUMBERS_APART / 2 : NUMBERS_APART)),
  );
  const [first, last] = [Math.ceil(of[0] / step), Math.floor(of[1] / step)];
  const { toStage } = scale(of, along);
  const count = Number.isSafeInteger(first) ? Math.max(0, last - first + 1) : 0;
  return (
    <g className="ruler-lines" aria-hidden>
      {range(count).map((at) => {
        const value = snapped((first + at) * step, step);
        const place = toStage(value);
        return (
          <g key={at}>
            <path d={isUpright ? `M${from} ${place}H${to}` : `M${place} ${from}V${to}`} />
            <text
              {...(isUpright
                ? { x: from - 5, y: place + 4, textAnchor: 'end' }
                : { x: place, y: from + 14, textAnchor: 'middle' })}
            >
              {shownWords(value)}
            </text>
          </g>
        );
      })}
    </g>
  );
}
