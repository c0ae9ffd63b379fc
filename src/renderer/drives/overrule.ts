/** Muting a drive, and giving it another priority. */
import type { DriveAt } from '../../engine/run/recording/agent/drives.ts';
import { useSelection } from '../graph/selection.ts';
import { ask } from '../recording/asker.ts';
import { useCursor } from '../recording/cursor.ts';
import { useRecordings } from '../recording/recording.ts';
import { adjustRun } from '../run/steering.ts';
import { dropTrial, putTrial, trials, type Trial } from '../run/trials.ts';
import { showPanel } from '../shell/layout.ts';
import { attempt, notify } from '../shell/notices.ts';

interface Ruling {
  readonly muted: boolean;
  /** Null for its own. */
  readonly priority: number | null;
}

export const UNRULED: Ruling = { muted: false, priority: null };

export function rulingOn(name: string, tried: readonly Trial[]): Ruling {
  const change = tried.find((trial) => trial.label === name)?.change;
  return change?.kind === 'drive' ? change : UNRULED;
}

export function overrule({ name, entity }: Pick<DriveAt, 'name' | 'entity'>, { muted, priority }: Ruling): void {
  const trial: Trial = { label: name, change: { kind: 'drive', drive: entity, muted, priority } };
  if (muted || priority !== null) putTrial(trial);
  else dropTrial(trial);
  adjustRun(trial);
}

export async function resetDrives(): Promise<void> {
  const shown = await shownDrives();
  for (const trial of trials().filter(({ change }) => change.kind === 'drive')) {
    const drive = shown.find(({ name }) => name === trial.label);
    if (drive) overrule(drive, UNRULED);
    else dropTrial(trial);
  }
}

export async function muteSelected(): Promise<void> {
  const { key } = useSelection.getState();
  const drive = (await shownDrives()).find(({ name, modelName }) => name === key || modelName === key);
  showPanel('drives');
  if (drive === undefined) return notify('info', 'Run the Masterplan, and select one of its drives first.');
  const ruling = rulingOn(drive.name, trials());
  overrule(drive, { ...ruling, muted: !ruling.muted });
}

async function shownDrives(): Promise<readonly DriveAt[]> {
  const open = useRecordings.getState().current?.open;
  if (!open?.isReady) return [];
  const asking = ask({ handle: open.handle, query: 'drives', given: [useCursor.getState().atUs] });
  return (await attempt('Cannot find the drives', asking)) ?? [];
}
