/** Levels of countermeasures that the user tries out, on the running agent and on every later run. */
import { COUNTERMEASURES, type Countermeasure } from '../../engine/settings/countermeasures.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { adjustRun } from '../run/steering.ts';
import { dropTrial, putTrial, trials, type Trial } from '../run/trials.ts';

export function writtenLevel(name: Countermeasure, { checked } = useAnalysis.getState()): number {
  return checked?.target.masterplan?.settings.countermeasures[name] ?? 0;
}

export function triedLevel(name: Countermeasure, tried: readonly Trial[]): number | undefined {
  return tried.flatMap(({ change }) =>
    change.kind === 'countermeasure' && change.name === name ? change.level : [],
  )[0];
}

export function setLevel(name: Countermeasure, level: number): void {
  const trial: Trial = { label: null, change: { kind: 'countermeasure', name, level } };
  if (level === writtenLevel(name)) dropTrial(trial);
  else putTrial(trial);
  adjustRun(trial);
}

export function resetLevels(): void {
  for (const name of COUNTERMEASURES) if (triedLevel(name, trials()) !== undefined) setLevel(name, writtenLevel(name));
}
