/** Loads for the tests of congestion. */
import { program } from '../reasoning/test-text.ts';

const UNSEEN = '[[SYNC_ONCE now 0 forever root nil COV_OFF 0]]';

/** Until `untilMs`, every update of a group of its own brings `count` firings that each build an object. */
export function chores(count: number, untilMs: number): string {
  const held = Array.from({ length: count }, (_, i) => `(val ${i} 1) [[SYNC_HOLD now 1 forever yard nil]]`);
  const chore = program('chore', ['(val N: :)'], [`(< now (+ EPOCH ${untilMs}ms))`], ['(inj [(ent 1) []])'], 'yard');
  return [`yard:(std_grp 2 0 0 0 []) ${UNSEEN}`, ...held, chore, ''].join('\n');
}

/** Keeps to the schedule that it began with, however late that is, and leaves `count` things for later in each frame. */
export function treadmill(count: number, untilMs: number): string {
  const litter = Array.from({ length: count }, () => '(inj [(ent 1) [SYNC_ONCE (+ now 1ms) 1 1 mill nil]])');
  const next = '(inj [(val (+ At 100ms) 1) [SYNC_ONCE (+ At 100ms) 1 1 mill nil]])';
  const tread = program('tread', ['(val At: :)'], [`(< now (+ EPOCH ${untilMs}ms))`], [next, ...litter], 'mill');
  return `mill:(std_grp 2 0 0 0 []) ${UNSEEN}\n(val EPOCH 1) [[SYNC_ONCE now 1 1 mill nil]]\n${tread}\n`;
}
