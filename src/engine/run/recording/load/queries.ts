import type { IndexClass } from '../../../trace/store.ts';

export const LOAD_QUERIES = {};
export const LOAD_INDEXES: readonly IndexClass[] = [];
