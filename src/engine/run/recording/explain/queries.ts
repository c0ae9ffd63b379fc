import type { IndexClass } from '../../../trace/store.ts';
import { askable, Highlights } from './askable.ts';
import { explain, why } from './explain.ts';

export const EXPLAIN_QUERIES = { askable, explain, why };
export const EXPLAIN_INDEXES: readonly IndexClass[] = [Highlights];
