/** The console's lines. They stay out of React, which only hears how many there have been. */
import { create } from 'zustand';
import { WINDOW_LIMITS } from '../../engine/settings/window-limits.ts';
import type { ConsoleLine } from '../../protocol/run.ts';

export type LogLine = Omit<ConsoleLine, 'kind'> & { readonly kind: ConsoleLine['kind'] | 'end' };

export const MAX_LINES = WINDOW_LIMITS.consoleLines;

/** A ring: line number n, counted from the start of the run, is at n modulo the size. */
let ring: LogLine[] = [];

/** `isStored`: a recording has been opened that is not of the latest run, and the console shows that one's lines. */
export const useConsole = create(() => ({ total: 0, isStored: false }));

export function appendLines(lines: readonly LogLine[]): void {
  let { total } = useConsole.getState();
  for (const line of lines) ring[total++ % MAX_LINES] = line;
  useConsole.setState({ total });
}

export function lineAt(number: number): LogLine | undefined {
  return ring[number % MAX_LINES];
}

/** How many lines there had been by that time, as far as the ring can tell. */
export function linesUpTo(atUs: number): number {
  const { total } = useConsole.getState();
  let count = total;
  while (count > Math.max(0, total - MAX_LINES) && (lineAt(count - 1)?.atUs ?? 0) > atUs) count--;
  return count;
}

export function clearConsole(): void {
  ring = [];
  useConsole.setState({ total: 0, isStored: false });
}
