import type { IndexClass } from '../../../trace/store.ts';

export const TIMELINE_QUERIES = {};
export const TIMELINE_INDEXES: readonly IndexClass[] = [];
