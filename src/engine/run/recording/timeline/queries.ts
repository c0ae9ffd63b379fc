import { DriveHistory } from '../../../trace/drive-history.ts';
import type { IndexClass } from '../../../trace/store.ts';
import { timelineItems, timelineSearch, timelineStep } from './items.ts';
import { Lanes } from './lanes.ts';
import { consoleExtent, ConsoleIndex, consoleLines } from './recorded-lines.ts';
import { timelineReadings, timelineRow, timelineRows } from './rows.ts';

export const TIMELINE_QUERIES = {
  consoleExtent,
  consoleLines,
  timelineItems,
  timelineReadings,
  timelineRow,
  timelineRows,
  timelineSearch,
  timelineStep,
};
export const TIMELINE_INDEXES: readonly IndexClass[] = [Lanes, DriveHistory, ConsoleIndex];
