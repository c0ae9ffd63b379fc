/** The answers to congestion that a comparison tries. Each replaces whatever the Masterplan's own settings ask for. */
import { COUNTERMEASURES } from '../../settings/countermeasures.ts';
import type { Settings } from '../../settings/settings.ts';

export const POLICIES = ['none', ...COUNTERMEASURES, 'controller'] as const;
export type Policy = (typeof POLICIES)[number];

export const POLICY_SETTINGS = ['countermeasures', 'meta_controller'] as const;
export type PolicySettings = Pick<Settings, (typeof POLICY_SETTINGS)[number]>;

/** A countermeasure on its own holds `level` from start to end. */
export function settingsOfPolicy(policy: Policy, level: number): PolicySettings {
  if (policy === 'none') return { countermeasures: {}, meta_controller: [] };
  if (policy === 'controller') return { countermeasures: {}, meta_controller: [...COUNTERMEASURES] };
  return { countermeasures: { [policy]: level }, meta_controller: [] };
}

/** As it is written after `--set countermeasures=`, where it can be. */
export function nameOfPolicy(policy: Policy, level: number): string {
  return policy === 'none' || policy === 'controller' ? policy : `${policy}:${level}`;
}
