/** What each setting means, by topic. The JSON Schema carries these to the settings form and to editors. */
import { LOAD_NOTES } from './load-notes.ts';
import type { SettingName } from '../../engine/settings/setting-rules.ts';

export type SettingNote = readonly [topic: string, meaning: string];

export const SETTING_NOTES: Readonly<Record<SettingName, SettingNote>> = {
  run_time: ['Run', "Length of the run, in the agent's time."],
  clock: [
    'Run',
    'On instant, work takes no time. A busy agent runs late on budgeted, which repeats exactly, and on real.',
  ],
  base_period: ['Run', "What a group's upr counts. A frame is two of these."],
  probe_level: ['Run', 'A probe prints if its level is below this.'],
  seed: ['Run', 'Seeds rnd.'],
  io_device: ['Run', 'The world that takes commands and sends readings.'],
  scenario: ['Run', 'Numbers that a bundled world reads, such as {"rounds": 3}. Its page lists their names.'],
  perf_sampling_period: ['Run', 'Time between perf facts.'],
  float_tolerance: ['Matching', 'Numbers that differ by less match.'],
  time_tolerance: ['Matching', 'Timestamps that differ by less match.'],
  noise: ['Matching', 'The most by which the sensor of each attribute errs, such as {"position": 0.5, "level": "1%"}.'],
  min_sim_time_horizon: ['Planning', 'Least time that a simulation takes.'],
  max_sim_time_horizon: ['Planning', 'Most time that a simulation takes.'],
  sim_time_horizon_factor: ['Planning', "A simulation's share of the time to the deadline."],
  learning: ['Learning', 'Off, no new model is learned. Models are still rated.'],
  mdl_inertia_sr_thr: ['Learning', 'The success rate at which a model becomes strong.'],
  mdl_inertia_cnt_thr: ['Learning', 'The evidence that a model needs to become strong.'],
  tpx_time_horizon: ['Learning', 'How far back attention remembers.'],
  filtered_attention: ['Learning', 'Drops inputs that have nothing to do with any goal or prediction.'],
  goal_extractor: ['Learning', 'Learns from a goal that is met though no model predicted it.'],
  state_goal_extractor: ['Learning', 'Also learns from a goal on a state, through the members that are news.'],
  nested_goals: ['Learning', 'Learns from the goals of others, and adopts a goal that a model asks it to have.'],
  linking_states: ['Learning', 'A learned requirement asks only for the facts that link an effect to its cause.'],
  cross_extractor: ['Learning', 'Puts an unexplained event down to the one before it, even if they share no value.'],
  xpx_time_horizon: ['Learning', 'How far back the cross extractor looks.'],
  linear_guards: ['Learning', 'Fits guards of the form y = a·x + b.'],
  model_ranges: ['Learning', 'A learned model speaks only within the values that it has been right about.'],
  weak_model_probation: ['Learning', 'A weak model that fails predicts in silence for a while before it is deleted.'],
  learned_block_credit: ['Learning', 'A learned strong requirement earns a success when what it held back fails.'],
  unblock_on_return: ['Learning', 'A strong model whose context returns loses the learned blocks that denied it.'],
  target_rating: ['Learning', 'Stops learning about goals and predictions whose success rate is high and steady.'],
  tpx_dsr_thr: ['Learning', 'A success rate is steady if the last outcome moved it by less than this.'],
  primary_thz: ['Memory', 'Idle time-out of states and models.'],
  secondary_thz: ['Memory', 'Idle time-out of models in the secondary group.'],
  debug: ['Memory', 'Goals, predictions and outcomes last goal_pred_success_resilience, not until their deadline.'],
  goal_pred_success_resilience: ['Memory', 'Life of goals, predictions and outcomes while debug is on.'],
  ntf_mk_resilience: ['Memory', 'Life of a notification marker.'],
  ...LOAD_NOTES,
};
