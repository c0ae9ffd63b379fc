/** What each threshold does and what it cuts, with those that matter most first. */
import type { CutQuestion } from '../../engine/run/recording/agent/cuts.ts';
import { GROUP_THRESHOLDS, LIVE_SETTINGS, type LiveRange } from '../../engine/settings/live-settings.ts';

export interface Meaning extends LiveRange {
  readonly name: string;
  readonly does: string;
  /** The slider's end, where that of the range would leave the usual values no room. */
  readonly usualMax?: number;
  readonly cuts?: Pick<CutQuestion, 'of' | 'isInclusive'> & { readonly below: string; readonly above: string };
}

type Told = Omit<Meaning, keyof LiveRange | 'name'>;

function cutting(does: string, of: CutQuestion['of'], below: string, above: string, isInclusive = false): Told {
  return { does, cuts: { of, below, above, isInclusive } };
}

const OF_GROUPS: Readonly<Record<keyof typeof GROUP_THRESHOLDS, Told>> = {
  act_thr: cutting('Programs, states and models run above it.', 'act', 'cut', 'active'),
  sln_thr: cutting('Views are inputs above it.', 'sln', 'cut', 'salient'),
  vis_thr: cutting('Other groups are seen above it.', 'vis', 'hidden', 'seen'),
  c_sln_thr: cutting('The group has inputs while its c_sln is above it.', 'c_sln', 'cut', 'salient'),
  c_act_thr: cutting('The group works while its c_act is above it.', 'c_act', 'cut', 'active'),
  low_sln_thr: cutting('A saliency that stays below it is notified.', 'sln', 'low', 'not low', true),
  high_sln_thr: cutting('A saliency that stays above it is notified.', 'sln', 'not high', 'high'),
  low_act_thr: cutting('An activation that stays below it is notified.', 'act', 'low', 'not low', true),
  high_act_thr: cutting('An activation that stays above it is notified.', 'act', 'not high', 'high'),
  low_res_thr: {
    ...cutting('A view with fewer updates left is notified.', 'res', 'low', 'not low', true),
    usualMax: 50,
  },
  sln_chg_thr: { does: 'A larger change of saliency is notified.' },
  act_chg_thr: { does: 'A larger change of activation is notified.' },
};

const OF_SYSTEM: Readonly<Record<keyof typeof LIVE_SETTINGS, Told>> = {
  mdl_inertia_sr_thr: cutting(
    'A model needs this success rate to become strong.',
    'sr',
    'short of it',
    'at or above',
    true,
  ),
  mdl_inertia_cnt_thr: {
    ...cutting('A model needs this many outcomes to become strong.', 'cnt', 'short of it', 'at or above', true),
    usualMax: 20,
  },
  tpx_dsr_thr: { does: 'Learning rests where an outcome moves a high success rate by less.' },
  sim_time_horizon_factor: { does: 'A simulation’s share of the time to the deadline.' },
  min_sim_time_horizon: { does: 'The least time that a simulation takes, in µs.', usualMax: 200_000 },
  max_sim_time_horizon: { does: 'The most time that a simulation takes, in µs.', usualMax: 200_000 },
  probe_level: { does: 'A probe prints if its level is below it.', usualMax: 10 },
};

function meanings<Name extends string>(told: Record<Name, Told>, ranges: Record<Name, LiveRange>): Meaning[] {
  return (Object.keys(told) as Name[]).map((name) => ({ name, ...ranges[name], ...told[name] }));
}

export const GROUP_MEANINGS = meanings(OF_GROUPS, GROUP_THRESHOLDS);
export const SYSTEM_MEANINGS = meanings(OF_SYSTEM, LIVE_SETTINGS);
