import type { IndexClass } from '../../../trace/store.ts';
import { learnedEntries, learnedEvidence, learnedRatings, learnedStandings } from './catalogue.ts';
import { LearningHistory } from './history.ts';
import { promotable } from './promotable.ts';

export const LEARNED_QUERIES = { learnedEntries, learnedEvidence, learnedRatings, learnedStandings, promotable };
export const LEARNED_INDEXES: readonly IndexClass[] = [LearningHistory];
