/** The lines of a recording, read a page at a time. */
import { clamp } from 'es-toolkit';
import type { RefObject } from 'react';
import { useQuery } from '../recording/use-query.ts';
import { MAX_LINES, type LogLine } from './console-log.ts';

/** The lines that can be scrolled through. They are numbered from the start of the run. */
export interface Stretch {
  readonly first: number;
  readonly end: number;
  readonly total: number;
  /** How many had come by the time of the cursor. */
  readonly passed: number;
}

const PAGE_LINES = 32;
const STRETCH_STEP = MAX_LINES / 4;

/** No page is tall enough for millions of lines, so it is a stretch around the cursor. */
export function useRecordedStretch(panel: RefObject<Element | null>, atUs: number | null): Stretch | undefined {
  const { data } = useQuery(panel, 'consoleExtent', atUs === null ? null : [atUs]);
  if (data === undefined || atUs === null) return undefined;
  const around = Math.round(data.passed / STRETCH_STEP) * STRETCH_STEP - MAX_LINES / 2;
  const first = clamp(around, 0, Math.max(0, data.total - MAX_LINES));
  return { ...data, first, end: Math.min(data.total, first + MAX_LINES) };
}

/** Fetches the lines from one number to another, if any are `wanted`. */
export function useRecordedLines(
  panel: RefObject<Element | null>,
  wanted: readonly [from: number, to: number] | null,
): (number: number) => LogLine | undefined {
  const [from = 0, to = 0] = wanted ?? [];
  const offset = Math.floor(from / PAGE_LINES) * PAGE_LINES;
  const limit = Math.ceil((to + 1) / PAGE_LINES) * PAGE_LINES - offset;
  const { data } = useQuery(panel, 'consoleLines', wanted && [{ offset, limit }]);
  return (number) => data?.lines[number - data.offset] ?? undefined;
}
