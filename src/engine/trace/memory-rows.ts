/**
 * What a recording holds of groups and views. There is a row for each change, so rows are tuples.
 * Ageing is no change: a view's resilience follows from its row and from how many updates its group has had.
 */
import type { ObjectId } from '../terms/value.ts';

export const Row = { TIME: 0, VIEW: 1, VIEW_ENDED: 2, UPDATES: 3, GROUP: 4, GROUP_ENDED: 5 } as const;

export type ViewRow = readonly [
  type: typeof Row.VIEW,
  view: number,
  object: ObjectId,
  group: ObjectId,
  className: string,
  /** The prediction, goal or fact that an outcome or a marker tells of. */
  about: ObjectId | null,
  sync: number,
  sln: number,
  /** Activation or visibility, if the view has either. */
  level: number | null,
  /** Null for ever. It holds until the group has had `resUpdate` updates, and each later one takes 1 off. */
  res: number | null,
  resUpdate: number,
];

/** Positions in a `ViewRow`. Taking a row apart by pattern is too slow for a scan of all views. */
export const [VIEW, OBJECT, GROUP, CLASS, SYNC, SLN, LEVEL, RES, RES_UPDATE] = [1, 2, 3, 4, 6, 7, 8, 9, 10] as const;

export type MemoryRow =
  /** The time of the rows that follow. */
  | readonly [type: typeof Row.TIME, atUs: number]
  | ViewRow
  | readonly [type: typeof Row.VIEW_ENDED, view: number]
  | readonly [type: typeof Row.UPDATES, group: ObjectId, updates: number]
  | readonly [type: typeof Row.GROUP, group: ObjectId, numbers: Readonly<Record<string, number>>]
  | readonly [type: typeof Row.GROUP_ENDED, group: ObjectId];
