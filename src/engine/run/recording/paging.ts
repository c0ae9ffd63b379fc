export interface Paging {
  readonly offset?: number;
  readonly limit?: number;
}

export interface Page<Item> {
  /** In all pages. */
  readonly total: number;
  readonly items: readonly Item[];
}

const USUAL_LIMIT = 100;
const LARGEST_LIMIT = 2000;

/** The positions that a page starts at and ends before. */
export function boundsOf({ offset = 0, limit = USUAL_LIMIT }: Paging): [start: number, end: number] {
  const start = Math.max(0, offset);
  return [start, start + Math.max(0, Math.min(limit, LARGEST_LIMIT))];
}
