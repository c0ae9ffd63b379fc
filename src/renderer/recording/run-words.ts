import { basename, isAbsolute } from 'pathe';
import type { RecordingInfo } from '../../protocol/recordings.ts';
import { shortPath } from '../workspace/workspace.ts';

const TIME = new Intl.DateTimeFormat('en', { timeStyle: 'medium', hourCycle: 'h23' });
const DAY = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric' });
const SIZE = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const ENDINGS = { finished: 'Finished', failed: 'Error', stopped: 'Stopped', crashed: 'Killed' } as const;

export type Fate = 'Running' | (typeof ENDINGS)[keyof typeof ENDINGS];

/** A recording with no end lost its writer and its host at once. */
export function fateOf({ ending, isLive }: RecordingInfo): Fate {
  return isLive ? 'Running' : ENDINGS[ending?.status ?? 'crashed'];
}

/** A seed goes by its place in the project, since several of them may share a name. */
export function titleOf({ about, path }: RecordingInfo): string {
  if (about === null) return basename(path);
  const place = shortPath(about.seed);
  return about.title === basename(about.seed) && !isAbsolute(place) ? place : about.title;
}

/** The day is left out if it is today. */
export function startOf({ about }: RecordingInfo): string {
  if (about === null) return 'not started';
  const start = new Date(about.startedAtMs);
  const isToday = start.toDateString() === new Date().toDateString();
  return isToday ? TIME.format(start) : `${DAY.format(start)}, ${TIME.format(start)}`;
}

export function nameOf(run: RecordingInfo): string {
  return `${titleOf(run)} (${startOf(run)})`;
}

export function printSize(bytes: number): string {
  const [unit, power] = bytes >= 1000 * 2 ** 20 ? ['GB', 30] : bytes >= 1000 * 2 ** 10 ? ['MB', 20] : ['kB', 10];
  return `${SIZE.format(bytes / 2 ** power)} ${unit}`;
}
