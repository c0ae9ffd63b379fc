/** How a learned state or model stands, in words and as a small plot. */
import type { ReactNode } from 'react';
import type { RatingAt } from '../../engine/run/recording/learned/history.ts';
import { WHY_DELETED } from '../../engine/run/why/sentences.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import type { Item } from './learning.ts';

const PERCENT = new Intl.NumberFormat('en', { style: 'percent' });
const [WIDTH, HEIGHT] = [100, 10];

export const STATE_WORDS: Readonly<Record<Item['state'], string>> = {
  'to-come': 'not yet learned',
  active: 'active',
  weak: 'weak',
  strong: 'strong',
  secondary: 'secondary',
  deleted: 'deleted',
};

export function stateSentence({ state, end, learnedAtUs }: Item): string {
  if (end) return `Deleted at ${timeWords(end.atUs)}: ${WHY_DELETED[end.reason]}.`;
  if (state === 'to-come') return `Not learned until ${timeWords(learnedAtUs)}, which is after the cursor.`;
  if (state === 'secondary') return 'Secondary: it is phased out until its context returns.';
  if (state === 'strong') return 'Strong: it has been right often enough to outlast failures.';
  return state === 'weak' ? 'Weak: it has yet to prove itself, and is deleted if it fails too often.' : '';
}

export function ratingWords({ sr, cnt }: NonNullable<Item['rating']>): string {
  return `${PERCENT.format(sr)} of ${cnt}`;
}

/** The success rate as a line over the count as an area, from when it was learned to `untilUs`. */
export function Sparkline({ points, untilUs }: { points: readonly RatingAt[]; untilUs: number }): ReactNode {
  const [first, last] = [points[0], points.at(-1)];
  if (first === undefined || last === undefined) return null;
  const spanUs = Math.max(1, Math.max(untilUs, last.atUs) - first.atUs);
  const mostCount = Math.max(...points.map(({ cnt }) => cnt), 1);
  const steps = (shareOf: (point: RatingAt) => number): string =>
    points.map((point) => `H${(WIDTH * (point.atUs - first.atUs)) / spanUs}V${HEIGHT * (1 - shareOf(point))}`).join('');
  return (
    <svg className="sparkline" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden>
      <path className="count" d={`M0 ${HEIGHT}${steps(({ cnt }) => cnt / mostCount)}H${WIDTH}V${HEIGHT}Z`} />
      <path className="rate" d={`M0 ${HEIGHT * (1 - first.sr)}${steps(({ sr }) => sr)}H${WIDTH}`} />
    </svg>
  );
}
