import type { IndexClass } from '../../../trace/store.ts';

export const AGENT_QUERIES = {};
export const AGENT_INDEXES: readonly IndexClass[] = [];
