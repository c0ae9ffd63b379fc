/** Numbers that are being tried out. Each holds for the running agent and for every later run, until it is dropped. */
import { create } from 'zustand';
import type { Change } from '../../engine/trace/change.ts';
import { check, useAnalysis } from '../analysis/analysis.ts';
import { askMasterplan } from '../analysis/ask-masterplan.ts';
import { currentPath } from '../workspace/workspace.ts';

export interface Trial {
  /** The label of the group or drive. An id holds only for one run, so a later one goes by this. */
  readonly label: string | null;
  readonly change: Extract<Change, { kind: 'group-threshold' | 'setting' | 'drive' | 'countermeasure' }>;
}

const useAllTrials = create<{ all: readonly (Trial & { readonly target: string })[] }>(() => ({ all: [] }));

const targetOf = ({ checked } = useAnalysis.getState()): string => checked?.target.path ?? '';
const isOf = (target: string, trial: { target: string }): boolean => currentPath(trial.target) === currentPath(target);

/** Equal for two trials of the same number. */
export function subjectOf({ label, change }: Trial): string {
  if (change.kind === 'drive') return `drive ${label ?? change.drive}`;
  if (change.kind === 'countermeasure') return `countermeasure ${change.name}`;
  return change.kind === 'setting' ? change.name : `${change.name} of ${label ?? change.group}`;
}

/** Those of the current Masterplan. */
export function trials(): Trial[] {
  return useAllTrials.getState().all.filter((trial) => isOf(targetOf(), trial));
}

export function useTrials(): Trial[] {
  const target = useAnalysis(targetOf);
  return useAllTrials(({ all }) => all).filter((trial) => isOf(target, trial));
}

export function putTrial(trial: Trial): void {
  useAllTrials.setState(({ all }) => ({ all: [...without(trial, all), { ...trial, target: targetOf() }] }));
}

export function dropTrial(trial: Trial): void {
  useAllTrials.setState(({ all }) => ({ all: without(trial, all) }));
}

function without<Kept extends Trial & { target: string }>(trial: Trial, all: readonly Kept[]): Kept[] {
  return all.filter((other) => !isOf(targetOf(), other) || subjectOf(other) !== subjectOf(trial));
}

/** What a run of the present text is to start with. A trial of what that text does not define ends here. */
export async function changesOnTrial(): Promise<Change[]> {
  if (useAllTrials.getState().all.length === 0 || !(await check())?.graph) return [];
  const tried = trials();
  const ids = await askMasterplan(
    'idsOf',
    tried.map(({ label }) => label ?? ''),
  );
  return tried.flatMap((trial, at): Change[] => {
    const [{ change }, id = null] = [trial, ids?.[at]];
    if (change.kind === 'setting' || change.kind === 'countermeasure') return [change];
    if (id !== null) return [change.kind === 'drive' ? { ...change, drive: id } : { ...change, group: id }];
    dropTrial(trial);
    return [];
  });
}
