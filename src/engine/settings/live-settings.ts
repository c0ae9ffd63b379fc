/** The numbers that may change while an agent runs, because nothing is built from them at the start. */
import { TOP_LEVEL } from './countermeasures.ts';
import type { Settings } from './settings.ts';

export interface LiveRange {
  readonly min: number;
  readonly max: number;
  readonly isWhole: boolean;
}

const FRACTION: LiveRange = { min: 0, max: 1, isWhole: false };
const HORIZON_US: LiveRange = { min: 0, max: 10_000_000, isWhole: true };

export const LIVE_SETTINGS = {
  mdl_inertia_sr_thr: FRACTION,
  mdl_inertia_cnt_thr: { min: 0, max: 1000, isWhole: true },
  tpx_dsr_thr: FRACTION,
  min_sim_time_horizon: HORIZON_US,
  max_sim_time_horizon: HORIZON_US,
  sim_time_horizon_factor: FRACTION,
  probe_level: { min: 0, max: 100, isWhole: true },
} as const satisfies Partial<Record<keyof Settings, LiveRange>>;

export const GROUP_THRESHOLDS = {
  sln_thr: FRACTION,
  act_thr: FRACTION,
  vis_thr: FRACTION,
  c_sln_thr: FRACTION,
  c_act_thr: FRACTION,
  sln_chg_thr: FRACTION,
  act_chg_thr: FRACTION,
  high_sln_thr: FRACTION,
  low_sln_thr: FRACTION,
  high_act_thr: FRACTION,
  low_act_thr: FRACTION,
  low_res_thr: { min: 0, max: 1000, isWhole: true },
} as const satisfies Record<string, LiveRange>;

export const COUNTERMEASURE_LEVEL: LiveRange = { min: 0, max: TOP_LEVEL, isWhole: true };

/** A drive's priority is an activation. */
export const DRIVE_PRIORITY = FRACTION;
