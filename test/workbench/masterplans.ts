/** Small Masterplans for the tests of the host and the window. They use the bundled classes. */
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';
import type { RunRequest } from '../../src/protocol/run.ts';

const ACTIVE = '[[SYNC_ONCE now 0 forever primary nil 1]]';

export const FOR_HOURS_MS = 100 * 3_600_000;

export function greeting(text: string): string {
  return `greet:(pgm |[] |[] |[] [(prb [1 "print" "${text}" []])] 1) |[]
(ipgm greet |[] RUN_ONCE 0us VOLATILE SILENT 1) ${ACTIVE}
`;
}

/** Prints every 100 ms, for as long as the run lasts. */
export const CHATTERBOX = `clock:(ent 1) |[]
ticks:(ont 1) |[]
(mk.val clock ticks 0 1) [[SYNC_ONCE now 1 1 primary nil]]
chatter:(pgm |[] [(ptn (mk.val clock ticks Count: :) [])] |[] []
   (inj [(mk.val clock ticks (+ Count 1) 1) [SYNC_ONCE (+ now 100ms) 1 1 primary nil]])
   (prb [1 "print" "tick" [Count]])
1) |[]
(ipgm chatter |[] RUN_ALWAYS 0us VOLATILE SILENT 1) ${ACTIVE}
`;

export function requestFor(text: string, lengthMs: number): RunRequest {
  const snapshot = { seed: '/seed.replicode', classes: null, load: [], sources: { '/seed.replicode': { text } } };
  return { snapshot, settings: { ...DEFAULT_SETTINGS, run_time: lengthMs } };
}
