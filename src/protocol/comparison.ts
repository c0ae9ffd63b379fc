/** A comparison of countermeasures, as the window asks for one. */
import type { Outcome } from '../engine/run/comparison/outcome.ts';
import { DEFAULT_LEVEL, planRuns, type Plan } from '../engine/run/comparison/plan.ts';
import type { Settings } from '../engine/settings/settings.ts';
import { TOOL_LIMITS } from '../engine/settings/tool-limits.ts';
import type { Snapshot } from './snapshot.ts';

export const MOST_SEEDS = TOOL_LIMITS.seedsInWindow;

export interface ComparisonRequest {
  readonly snapshot: Snapshot;
  readonly settings: Settings;
  readonly seeds: number;
}

export interface ComparisonApi {
  /** Makes the runs in processes of their own, reporting through `WindowApi.runCompared`, until they are done or stopped. */
  compare(request: ComparisonRequest): Promise<void>;
  /** Nothing more is reported once this has answered. */
  stopComparison(): Promise<void>;
}

export type OutcomeListener = (run: number, outcome: Outcome) => void;

/** The window and the host number the runs by this. */
export function planOf({ settings, seeds }: ComparisonRequest): Plan {
  return planRuns({ settings, seeds, sweeps: [], level: DEFAULT_LEVEL });
}
