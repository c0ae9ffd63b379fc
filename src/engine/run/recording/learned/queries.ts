import type { IndexClass } from '../../../trace/store.ts';

export const LEARNED_QUERIES = {};
export const LEARNED_INDEXES: readonly IndexClass[] = [];
