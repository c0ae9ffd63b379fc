/** Every setting of a run, with its unit and default. Where OpenAERA's `settings.xml` has one, the name is the same. */
import type { Countermeasure, Levels } from './countermeasures.ts';

export interface Settings {
  /** Length of the run, in ms. */
  readonly run_time: number;
  /** On the `instant` clock work takes no time. On the `budgeted` one it takes what `capacity` says, and the `real` one follows the wall. */
  readonly clock: 'instant' | 'budgeted' | 'real';
  /** The units of work that fit in a second of the agent's time. On the `real` clock it only scales the load. */
  readonly capacity: number;
  /** What a group's `upr` counts, in µs. A frame is two of these. */
  readonly base_period: number;
  /** A probe prints if its level is below this. */
  readonly probe_level: number;
  /** Seeds `rnd`. */
  readonly seed: number;
  /** The world that takes commands and sends readings. */
  readonly io_device: 'test_mem' | 'video_screen' | 'tcp_io_device' | 'interview' | 'none';
  /** The simulators that `tcp_io_device` dials, and the ports that it listens on, with commas between. */
  readonly server_configurations: string;
  readonly client_configurations: string;
  /** A wait for a simulator that lasts this long ends the run, in ms of the wall clock. With 0 none does. */
  readonly tcp_timeout: number;
  /** Numbers that a bundled world reads, by the names that its page lists. */
  readonly scenario: Readonly<Record<string, number>>;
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

  /** Off, no extractor runs, whatever the flags of the auto-focus say. Models are still rated. */
  readonly learning: boolean;
  /** The most by which the sensor of an attribute errs, by its label: an amount, or a share such as `"1%"`. */
  readonly noise: Readonly<Record<string, number | string>>;

  // The mechanisms below are the AERA paper's. OpenAERA lacks them, and each can change what one of its seeds does.

  /** Inputs that have nothing to do with any goal or prediction are dropped. */
  readonly filtered_attention: boolean;
  /** A goal that is met though no model predicted it gets a chain of models from its latest likely cause. */
  readonly goal_extractor: boolean;
  /** A goal on a state that is met unpredicted is explained too, through the members that are news. */
  readonly state_goal_extractor: boolean;
  /** The goals of others can be causes, and where a model asks that the agent have a goal, the agent adopts it. */
  readonly nested_goals: boolean;
  /** A learned requirement asks only for the facts that link the things that changed to the cause, and for their kinds. */
  readonly linking_states: boolean;
  /** An event that nothing explains is put down to the one before it, even if the two share no value. */
  readonly cross_extractor: boolean;
  /** How far back the cross extractor looks, in µs. */
  readonly xpx_time_horizon: number;
  /** Guards of the form y = a·x + b, fitted over several observations if need be. */
  readonly linear_guards: boolean;
  /** A learned model speaks only within the values that it has been right about, and tries others in silence. */
  readonly model_ranges: boolean;
  /** A weak model that falls under the activation threshold predicts in silence for a while before it is deleted. */
  readonly weak_model_probation: boolean;
  /** A learned strong requirement counts as a written one: it gains when a prediction that it held back fails. */
  readonly learned_block_credit: boolean;
  /** When a strong model that was phased out is right again, the learned blocks that denied it are deleted at once. */
  readonly unblock_on_return: boolean;
  /** No extractor runs for a class of goals or predictions whose success rate is high and steady. */
  readonly target_rating: boolean;
  /** Steady means that the last outcome moved the rate by less than this. */
  readonly tpx_dsr_thr: number;
  /** A stable path of strong models is replaced by one generator, until the context changes. */
  readonly compaction: boolean;
  /** The levels that countermeasures have from the start. */
  readonly countermeasures: Readonly<Partial<Levels>>;
  /** The countermeasures that the meta-controller may use. With none it is off. */
  readonly meta_controller: readonly Countermeasure[];

  // These are neither the paper's nor OpenAERA's. They are for worlds of moving things.

  /** Periodic readings get piecewise linear laws, found from many frames at once, in place of what CTPX and PTPX guess. */
  readonly law_extractor: boolean;
  /** A plan may aim at values that a model's backward guards work out from a forecast. */
  readonly aiming: boolean;
  /** Predictions are inputs to states and models. Off, only plans look more than one step ahead. */
  readonly chained_predictions: boolean;
}

export const DEFAULT_SETTINGS: Settings = {
  run_time: 1000,
  clock: 'instant',
  capacity: 1_000_000,
  base_period: 50_000,
  probe_level: 2,
  seed: 1,
  io_device: 'test_mem',
  server_configurations: '',
  client_configurations: '',
  tcp_timeout: 0,
  scenario: {},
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
  learning: true,
  noise: {},
  filtered_attention: false,
  goal_extractor: false,
  state_goal_extractor: false,
  nested_goals: false,
  linking_states: false,
  cross_extractor: false,
  xpx_time_horizon: 300_000,
  linear_guards: false,
  model_ranges: false,
  weak_model_probation: false,
  learned_block_credit: false,
  unblock_on_return: false,
  target_rating: false,
  tpx_dsr_thr: 0.1,
  compaction: false,
  countermeasures: {},
  meta_controller: [],
  law_extractor: false,
  aiming: false,
  chained_predictions: true,
};

/**
 * What a new project switches on: the mechanisms that only add to what an agent can learn, or save it work.
 * Filtered attention and ranges stay off, because each holds an agent back until it has goals or experience.
 * So does block credit, which keeps wrong guesses in force for longer.
 */
export const NEW_PROJECT_SETTINGS = {
  goal_extractor: true,
  cross_extractor: true,
  linear_guards: true,
  weak_model_probation: true,
  unblock_on_return: true,
  target_rating: true,
} as const satisfies Partial<Settings>;
