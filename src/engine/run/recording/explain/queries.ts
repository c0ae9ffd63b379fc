import type { IndexClass } from '../../../trace/store.ts';

export const EXPLAIN_QUERIES = {};
export const EXPLAIN_INDEXES: readonly IndexClass[] = [];
