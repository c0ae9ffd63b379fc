/** What the text says of thresholds, and ending a trial: by writing its number into the text, or by going back. */
import { dirname, join } from 'pathe';
import { create } from 'zustand';
import type { LibraryCopy, WrittenGroup } from '../../engine/analysis/authoring/thresholds.ts';
import { check, sourcesUnknown, useAnalysis } from '../analysis/analysis.ts';
import { askMasterplan } from '../analysis/ask-masterplan.ts';
import { host } from '../connection/host.ts';
import { reveal } from '../editor/editor.ts';
import { applyChanges, textState } from '../editor/language/apply-changes.ts';
import { ask } from '../recording/asker.ts';
import { useRecordings } from '../recording/recording.ts';
import { adjustRun } from '../run/steering.ts';
import { dropTrial, subjectOf, trials, type Trial } from '../run/trials.ts';
import { writeSetting } from '../settings/write-setting.ts';
import { attempt, notify } from '../shell/notices.ts';
import { ensureEditable } from '../workspace/example-copy.ts';
import { shortPath } from '../workspace/workspace.ts';

export interface ThresholdTrial extends Trial {
  readonly change: Extract<Trial['change'], { kind: 'group-threshold' | 'setting' }>;
}

export const useWritten = create<{ groups: readonly WrittenGroup[] }>(() => ({ groups: [] }));

export function isOfThreshold(trial: Trial): trial is ThresholdTrial {
  return trial.change.kind === 'group-threshold' || trial.change.kind === 'setting';
}

export async function readWritten(): Promise<void> {
  useWritten.setState({ groups: (await attempt('Cannot read the groups', askMasterplan('groupThresholds'))) ?? [] });
}

export async function keepAll(): Promise<void> {
  const moved = trials().filter(isOfThreshold);
  if (moved.length === 0) notify('info', 'No threshold has been moved. Move one in the Thresholds panel.');
  for (const trial of moved) await keep(trial);
}

export async function revertAll(): Promise<void> {
  for (const trial of trials().filter(isOfThreshold)) await attempt('Cannot revert', revert(trial));
}

export async function keep(trial: ThresholdTrial): Promise<void> {
  if (!(await attempt(`Cannot keep ${subjectOf(trial)}`, write(trial)))) return;
  // The slider falls back on the text, which must have been read again by then.
  await check();
  await readWritten();
  dropTrial(trial);
}

/** A running agent goes back to the number in the text. */
export async function revert(trial: ThresholdTrial): Promise<void> {
  const { label, change } = trial;
  dropTrial(trial);
  const open = useRecordings.getState().current?.open;
  if (!open?.isLive) return;
  const { settings } = useAnalysis.getState().checked?.target.masterplan ?? {};
  const written =
    change.kind === 'setting' ? settings : useWritten.getState().groups.find((group) => group.label === label)?.numbers;
  const value: unknown = Reflect.get(written ?? {}, change.name);
  if (typeof value !== 'number') return;
  if (change.kind === 'setting') return adjustRun({ label, change: { ...change, value } });
  // The trial may be older than this run, and its id with it.
  const group = await ask({ handle: open.handle, query: 'labelled', given: [label ?? ''] });
  if (group) adjustRun({ label, change: { ...change, group: group.id, value } });
}

async function write({ label, change: { kind, name, value } }: ThresholdTrial): Promise<boolean> {
  if (!(await ensureEditable())) return false;
  const checked = await check();
  if (checked === undefined) throw new Error('no Masterplan is open');
  if (kind === 'setting') return writeSetting(checked.target, name, value).then(() => true);
  if (label === null) throw new Error('only a group with a label in the text can be written');
  let state = textState();
  let outcome = await askMasterplan('setThreshold', { group: label, name, value });
  if (outcome && 'copies' in outcome) {
    await copyLibrary(outcome, label);
    state = textState();
    outcome = await askMasterplan('setThreshold', { group: label, name, value });
  }
  if (outcome === undefined || 'copies' in outcome) throw new Error('the Masterplan still loads the bundled library');
  if ('refusal' in outcome) throw new Error(outcome.refusal);
  if (!(await applyChanges(outcome.changes, state))) return false;
  if (outcome.changes[0]) await reveal(outcome.changes[0], false);
  return true;
}

/** The copies say what the bundled files say, so only the edit that follows changes the agent. */
async function copyLibrary({ copies }: LibraryCopy, group: string): Promise<void> {
  const files = copies.map(({ beside, name, text }) => ({ path: join(dirname(beside), name), text, version: null }));
  for (const file of files) {
    if ((await host().saveFile(file)) === null) throw new Error(`${shortPath(file.path)} is in the way`);
  }
  const names = files.map(({ path }) => shortPath(path)).join(' and ');
  notify('info', `${group} is defined in the standard library, so the project now has its own copy: ${names}.`);
  sourcesUnknown();
  await check();
}
