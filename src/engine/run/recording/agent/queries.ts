import type { IndexClass } from '../../../trace/store.ts';
import { cut, RatingIndex, settingsAt } from './cuts.ts';
import { DriveIndex, drives, driveStrip } from './drives.ts';
import { totals, TotalsIndex } from './totals.ts';

export const AGENT_QUERIES = { cut, drives, driveStrip, settingsAt, totals };
export const AGENT_INDEXES: readonly IndexClass[] = [DriveIndex, RatingIndex, TotalsIndex];
