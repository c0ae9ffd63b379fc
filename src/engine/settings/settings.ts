/** Every setting of a run, with its unit and default. The names are those of OpenAERA's `settings.xml`. */

export interface Settings {
  /** Length of the run, in ms. */
  readonly run_time: number;
  /** What a group's `upr` counts, in µs. A frame is two of these. */
  readonly base_period: number;
  /** A probe prints if its level is below this. */
  readonly probe_level: number;
  /** Seeds `rnd`. */
  readonly seed: number;
  /** The world that takes commands and sends readings. */
  readonly io_device: 'test_mem' | 'none';
  /** A model becomes strong at this success rate… */
  readonly mdl_inertia_sr_thr: number;
  /** …after this many outcomes. */
  readonly mdl_inertia_cnt_thr: number;
  /** Bounds on the time a simulation takes, in µs. */
  readonly min_sim_time_horizon: number;
  readonly max_sim_time_horizon: number;
  /** A simulation's share of the time to the deadline. */
  readonly sim_time_horizon_factor: number;
  /** How far back attention remembers, in µs. */
  readonly tpx_time_horizon: number;
  /** Time between `perf` facts, in µs. */
  readonly perf_sampling_period: number;
  /** Numbers that differ by less match. */
  readonly float_tolerance: number;
  /** Timestamps that differ by less match, in µs. */
  readonly time_tolerance: number;
  /** Idle time-outs of states and models, in seconds. */
  readonly primary_thz: number;
  readonly secondary_thz: number;
  /** Goals, predictions and outcomes last `goal_pred_success_resilience` updates, instead of until their deadline. */
  readonly debug: boolean;
  /** In group updates. */
  readonly goal_pred_success_resilience: number;
  /** Life of a notification marker, in group updates. */
  readonly ntf_mk_resilience: number;
}

export const DEFAULT_SETTINGS: Settings = {
  run_time: 1000,
  base_period: 50_000,
  probe_level: 2,
  seed: 1,
  io_device: 'test_mem',
  mdl_inertia_sr_thr: 0.9,
  mdl_inertia_cnt_thr: 6,
  min_sim_time_horizon: 0,
  max_sim_time_horizon: 50_000,
  sim_time_horizon_factor: 0.3,
  tpx_time_horizon: 300_000,
  perf_sampling_period: 250_000,
  float_tolerance: 0.00001,
  time_tolerance: 10_000,
  primary_thz: 3_600_000,
  secondary_thz: 7_200_000,
  debug: true,
  goal_pred_success_resilience: 1000,
  ntf_mk_resilience: 1,
};
