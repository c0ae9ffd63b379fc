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

/** Prints at every update of its group, for as long as the run lasts. */
export const CHATTERBOX = greeting('tick').replace('RUN_ONCE', 'RUN_ALWAYS');

export function requestFor(text: string, lengthMs: number): RunRequest {
  const snapshot = { seed: '/seed.replicode', classes: null, sources: { '/seed.replicode': { text } } };
  return { snapshot, settings: { ...DEFAULT_SETTINGS, run_time: lengthMs } };
}
