import { basename } from 'pathe';
import type { RecordingInfo } from '../../protocol/recordings.ts';

const TIME = new Intl.DateTimeFormat('en', { timeStyle: 'medium', hourCycle: 'h23' });
const DAY = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric' });
const SIZE = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const ENDINGS = { finished: 'Finished', failed: 'Error', stopped: 'Stopped', crashed: 'Killed' } as const;

export type Fate = 'Running' | (typeof ENDINGS)[keyof typeof ENDINGS];

/** A recording with no end lost its writer and its host at once. */
export function fateOf({ ending, isLive }: RecordingInfo): Fate {
  return isLive ? 'Running' : ENDINGS[ending?.status ?? 'crashed'];
}

export function titleOf({ about, path }: RecordingInfo): string {
  return about?.title ?? basename(path);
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
