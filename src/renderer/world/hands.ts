/** The user's hands in the world. Both reach the running agent at its present time, wherever the cursor is. */
import type { Change } from '../../engine/trace/change.ts';
import type { Shown } from '../../engine/trace/shown.ts';
import { followEnd } from '../recording/cursor.ts';
import { useRecordings } from '../recording/recording.ts';
import { changeRun, isAgentRunning } from '../run/steering.ts';
import { attempt, notify } from '../shell/notices.ts';

/** Says whether it was done. If not, the user has been told why. */
export function disturb(thing: string, attribute: string, value: Shown): Promise<boolean> {
  return reach({ kind: 'disturb', thing, attribute, value });
}

/** Each of `args` is Replicode. Says whether it was done. If not, the user has been told why. */
export function act(name: string, ...args: readonly (string | number)[]): Promise<boolean> {
  return reach(commandOf(name, args));
}

/** As `act`, for a key that may be held down. That the world takes only some of those commands is no news. */
export function press(name: string, ...args: readonly (string | number)[]): Promise<boolean> {
  return reach(commandOf(name, args), true);
}

function commandOf(name: string, args: readonly (string | number)[]): Change {
  return { kind: 'act', command: `(cmd ${name} [${args.join(' ')}])` };
}

async function reach(change: Change, isHeld = false): Promise<boolean> {
  if (!isAgentRunning()) return false;
  if (!useRecordings.getState().current?.open?.isLive) {
    notify('info', 'This is an earlier run. Open the running one in Recordings to change its world.');
    return false;
  }
  const result = await attempt('Cannot reach the world', changeRun(change));
  if (result === undefined) return false;
  const [fault] = result.status === 'refused' ? result.faults : result.skipped;
  if (fault === undefined) followEnd();
  else if (!isHeld || result.status === 'refused') notify('info', fault.message);
  return fault === undefined;
}
