import * as z from 'zod/mini';
import { describeFault, isSettingName, SETTING_RULES } from '../engine/settings/setting-rules.ts';
import type { Settings } from '../engine/settings/settings.ts';
import { MasterplanError } from './error.ts';
import { checkKeys } from './faults.ts';

/** By the rules, and in the words, of masterplan.json and `--set`. */
export function changedSettings(settings: Settings, changes: Partial<Settings>): Settings {
  checkKeys(changes, Object.keys(SETTING_RULES), 'setting');
  const changed = { ...settings };
  for (const [name, value] of Object.entries(changes)) {
    if (!isSettingName(name) || value === undefined) continue;
    const { data, error } = z.safeParse(SETTING_RULES[name], value);
    if (error) throw new MasterplanError(describeFault(name, error.issues[0]?.message ?? 'is malformed', value));
    Object.assign(changed, { [name]: data });
  }
  return changed;
}
