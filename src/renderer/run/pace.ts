/** The clock and the speed that the user has chosen. */
import { create } from 'zustand';
import type { Settings } from '../../engine/settings/settings.ts';
import { checksSettled, useAnalysis } from '../analysis/analysis.ts';
import { projectSettled } from '../workspace/project.ts';

export const CLOCKS: readonly Settings['clock'][] = ['instant', 'budgeted', 'real'];

/** Null is as fast as the clock allows. */
const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 5, 10, null] as const;
export type Speed = (typeof SPEEDS)[number];

interface Pace {
  readonly speed: Speed;
  /** For each target, in place of its `clock`. */
  readonly clocks: Readonly<Record<string, Settings['clock']>>;
}

export const usePace = create<Pace>(() => ({ speed: null, clocks: {} }));

export function chosenClock({ clocks } = usePace.getState(), { checked } = useAnalysis.getState()): Settings['clock'] {
  return clocks[checked?.target.path ?? ''] ?? checked?.target.masterplan?.settings.clock ?? 'instant';
}

/** Without `wanted`, the next one. Which target it is for is known only once a file just opened has been checked. */
export async function chooseClock(wanted?: Settings['clock']): Promise<void> {
  await projectSettled();
  await checksSettled();
  const clock = wanted ?? CLOCKS[(CLOCKS.indexOf(chosenClock()) + 1) % CLOCKS.length]!;
  const target = useAnalysis.getState().checked?.target.path ?? '';
  usePace.setState(({ clocks }) => ({ clocks: { ...clocks, [target]: clock } }));
}

/** The real clock has no top speed, and unless it is told otherwise keeps to the wall's. */
export function speedOn(clock: Settings['clock'], speed: Speed): Speed {
  return clock === 'real' ? (speed ?? 1) : speed;
}

export function speedsOn(clock: Settings['clock']): readonly Speed[] {
  return SPEEDS.filter((speed) => speedOn(clock, speed) === speed);
}

export function shiftSpeed(by: 1 | -1): void {
  const clock = chosenClock();
  const speeds = speedsOn(clock);
  const speed = speeds[speeds.indexOf(speedOn(clock, usePace.getState().speed)) + by];
  if (speed !== undefined) usePace.setState({ speed });
}
