/** What every long list shares: only the rows in sight are drawn, and the same keys move through them. */
import { useVirtualizer, type Virtualizer } from '@tanstack/react-virtual';
import { clamp } from 'es-toolkit';
import type { RefObject } from 'react';

export type Rows = Virtualizer<HTMLDivElement, Element>;
type Margins = Partial<Pick<Rows['options'], 'overscan' | 'paddingStart' | 'paddingEnd' | 'scrollPaddingStart'>>;

const MOVES: Readonly<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  Home: -Infinity,
  End: Infinity,
};

export function useRows(
  scroller: RefObject<HTMLDivElement | null>,
  count: number,
  rowHeight: number,
  margins?: Margins,
): Rows {
  // oxlint-disable-next-line react/incompatible-library -- That rule is for the React Compiler, which is not in use.
  return useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
    ...margins,
  });
}

/** Undefined for a key that does not move. */
export function rowAfter(key: string, from: number, count: number): number | undefined {
  const move = MOVES[key];
  return move === undefined ? undefined : clamp(from + move, 0, count - 1);
}

/** For `aria-activedescendant`, which must not name a row that is not drawn. A row's id is `prefix` and its index. */
export function drawnId(rows: Rows, prefix: string, row: number): string | undefined {
  return rows.getVirtualItems().some(({ index }) => index === row) ? prefix + row : undefined;
}
