/** The console's lines. They stay out of React, which only hears how many there have been. */
import { create } from 'zustand';
import type { ConsoleLine } from '../../protocol/run.ts';

export type LogLine = Omit<ConsoleLine, 'kind'> & { readonly kind: ConsoleLine['kind'] | 'end' };

export const MAX_LINES = 10_000;

/** A ring: line number n, counted from the start of the run, is at n modulo the size. */
let ring: LogLine[] = [];

export const useConsole = create(() => ({ total: 0 }));

export function appendLines(lines: readonly LogLine[]): void {
  let { total } = useConsole.getState();
  for (const line of lines) ring[total++ % MAX_LINES] = line;
  useConsole.setState({ total });
}

export function lineAt(number: number): LogLine | undefined {
  return ring[number % MAX_LINES];
}

export function clearConsole(): void {
  ring = [];
  useConsole.setState({ total: 0 });
}
