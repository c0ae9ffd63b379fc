/**
 * What each setting may be. masterplan.json, settings.xml, `--set` and the published JSON Schema all read this table.
 *
 * Invariant: it has exactly the keys of `Settings`, which the type checker enforces.
 */
import * as z from 'zod/mini';
import type { Settings } from './settings.ts';
import { numberIfAny, parseAmounts } from './amounts.ts';
import { MOST_CONNECTIONS, parseConnections, type Connection } from './connections.ts';
import { COUNTERMEASURES, TOP_LEVEL } from './countermeasures.ts';
import { DEFAULT_SETTINGS } from './settings.ts';

export type SettingName = keyof Settings;

function whole(minimum: number, unit?: string): z.ZodMiniNumber<number> {
  const error = `must be a whole number${unit === undefined ? '' : ` of ${unit}`}, ${minimum} or more`;
  return z.int({ error }).check(z.gte(minimum, { error }), z.meta({ unit }));
}

function fraction(): z.ZodMiniNumber<number> {
  const error = 'must be a number from 0 to 1';
  return z.number({ error }).check(z.gte(0, { error }), z.lte(1, { error }), z.meta({ unit: '0 to 1' }));
}

function flag(): z.ZodMiniBoolean<boolean> {
  return z.boolean({ error: 'must be true or false' });
}

function oneOf<const Choice extends string>(...choices: Choice[]): z.ZodMiniType<Choice> {
  return z.enum(choices, { error: `must be ${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}` });
}

function addresses(role: Connection['role']): z.ZodMiniType<string> {
  const error = `must list up to ${MOST_CONNECTIONS} addresses in one text, as in "8080, 127.0.0.1:8081"`;
  return z.string({ error }).check(z.refine((list) => parseConnections(role, list) !== undefined, { error }));
}

function noise(): z.ZodMiniType<Settings['noise']> {
  const error =
    'must pair each attribute with an amount of 0 or more or a share below 50%, as in heat:1% or {"heat": "1%"}';
  const amount = z.number({ error }).check(z.gte(0, { error }));
  const share = z.string({ error }).check(z.regex(/^[0-4]?\d(\.\d+)?%$/, { error }));
  return z.record(z.string(), z.union([amount, share], { error }), { error });
}

function scenario(): z.ZodMiniType<Settings['scenario']> {
  const error = 'must pair each name with a number of 0 or more, as in rounds:3 or {"rounds": 3}';
  return z.record(z.string(), z.number({ error }).check(z.gte(0, { error })), { error });
}

function levels(): z.ZodMiniType<Settings['countermeasures']> {
  const error = `must pair any of ${COUNTERMEASURES.join(', ')} with a level from 0 to ${TOP_LEVEL}, as in drives:2 or {"drives": 2}`;
  const level = z.int({ error }).check(z.gte(0, { error }), z.lte(TOP_LEVEL, { error }));
  return z.partialRecord(z.enum(COUNTERMEASURES, { error }), level, { error });
}

function countermeasures(): z.ZodMiniType<Settings['meta_controller']> {
  const error = `must list any of ${COUNTERMEASURES.join(', ')}`;
  return z.array(z.enum(COUNTERMEASURES, { error }), { error });
}

export const SETTING_RULES: { readonly [Name in SettingName]: z.ZodMiniType<Settings[Name]> } = {
  run_time: whole(0, 'milliseconds'),
  clock: oneOf('instant', 'budgeted', 'real'),
  capacity: whole(1, 'units of work a second'),
  base_period: whole(1, 'microseconds'),
  probe_level: whole(0),
  seed: whole(0),
  io_device: oneOf('test_mem', 'video_screen', 'tcp_io_device', 'interview', 'none'),
  scenario: scenario(),
  server_configurations: addresses('dial'),
  client_configurations: addresses('listen'),
  tcp_timeout: whole(0, 'milliseconds'),
  mdl_inertia_sr_thr: fraction(),
  mdl_inertia_cnt_thr: whole(0, 'outcomes'),
  min_sim_time_horizon: whole(0, 'microseconds'),
  max_sim_time_horizon: whole(0, 'microseconds'),
  sim_time_horizon_factor: fraction(),
  tpx_time_horizon: whole(0, 'microseconds'),
  perf_sampling_period: whole(1, 'microseconds'),
  float_tolerance: fraction(),
  time_tolerance: whole(0, 'microseconds'),
  primary_thz: whole(0, 'seconds'),
  secondary_thz: whole(0, 'seconds'),
  debug: flag(),
  goal_pred_success_resilience: whole(1, 'group updates'),
  ntf_mk_resilience: whole(1, 'group updates'),
  learning: flag(),
  noise: noise(),
  filtered_attention: flag(),
  goal_extractor: flag(),
  state_goal_extractor: flag(),
  nested_goals: flag(),
  linking_states: flag(),
  cross_extractor: flag(),
  xpx_time_horizon: whole(0, 'microseconds'),
  linear_guards: flag(),
  law_extractor: flag(),
  aiming: flag(),
  chained_predictions: flag(),
  model_ranges: flag(),
  weak_model_probation: flag(),
  learned_block_credit: flag(),
  unblock_on_return: flag(),
  target_rating: flag(),
  tpx_dsr_thr: fraction(),
  compaction: flag(),
  countermeasures: levels(),
  meta_controller: countermeasures(),
};

/** Every setting is there and keeps its rule. */
export const SETTINGS_SCHEMA = z.object(SETTING_RULES);

export function isSettingName(name: string): name is SettingName {
  return Object.hasOwn(SETTING_RULES, name);
}

export function describeFault(name: string, rule: string, value: unknown): string {
  return `${name} ${rule}, not ${JSON.stringify(value)}.`;
}

const FLAG_WORDS = new Map(Object.entries({ yes: true, true: true, no: false, false: false }));

/** Text that is not of the setting's type stays text, so that the rule refuses it in its own words. */
function typedValue(name: SettingName, text: string): unknown {
  // A plus can stand for the comma, where that already separates whole values.
  const listed = text === 'none' ? '' : text.replaceAll('+', ',');
  if (name === 'countermeasures' || name === 'scenario') return parseAmounts(listed);
  if (name === 'meta_controller') return text === 'all' ? [...COUNTERMEASURES] : listed.split(/[\s,]+/).filter(Boolean);
  const type = typeof DEFAULT_SETTINGS[name];
  if (type === 'boolean') return FLAG_WORDS.get(text) ?? text;
  if (type === 'object') return parseAmounts(text);
  return type === 'number' ? numberIfAny(text) : text;
}

export type ParsedSetting = { readonly change: Partial<Settings> } | { readonly fault: string };

/** Reads a setting from a command line or an XML attribute. */
export function parseSetting(name: SettingName, text: string): ParsedSetting {
  const result = z.safeParse(SETTING_RULES[name], typedValue(name, text.trim()));
  if (result.success) return { change: { [name]: result.data } };
  return { fault: describeFault(name, result.error.issues[0]?.message ?? 'is malformed', text) };
}
