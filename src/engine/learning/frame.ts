import type { Executive } from '../executive/executive.ts';
import { periodOf } from '../executive/group-update.ts';
import type { Group } from '../executive/group.ts';

/** How long a reading lasts in a group: its update period, or the usual frame if it is never updated. */
export function frameOf(executive: Executive, group: Group): number {
  return periodOf(executive, group) || executive.scheduler.frameUs;
}
