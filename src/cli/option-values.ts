/** Readers for the values of options. Commander puts the option's name in front of what they throw. */
import { InvalidArgumentError } from 'commander';
import { parseDuration } from '../engine/settings/duration.ts';
import type { Settings } from '../engine/settings/settings.ts';
import type { SettingName } from '../engine/settings/setting-rules.ts';
import { isSettingName, parseSetting, SETTING_RULES } from '../engine/settings/setting-rules.ts';

const MAX_PORT = 65_535;

export function readSetting(name: SettingName, text: string): Partial<Settings> {
  const parsed = parseSetting(name, text);
  if ('fault' in parsed) throw new InvalidArgumentError(parsed.fault);
  return parsed.change;
}

export function readRunTime(text: string): Partial<Settings> {
  const lengthMs = parseDuration(text);
  if (lengthMs === undefined) throw new InvalidArgumentError('Give a number and ms, s, min or h, as in 500ms or 2.5s.');
  return readSetting('run_time', String(lengthMs));
}

/** Adds `key=value` to the earlier uses of the option. */
export function readAssignment(text: string, earlier: Partial<Settings> | undefined): Partial<Settings> {
  return { ...earlier, ...readSetting(...splitAssignment(text)) };
}

export function splitAssignment(text: string): [name: SettingName, value: string] {
  const [, name, value = ''] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Write it as key=value, as in probe_level=3.');
  if (isSettingName(name)) return [name, value];
  const names = Object.keys(SETTING_RULES).join(', ');
  throw new InvalidArgumentError(`There is no setting named "${name}". The settings are ${names}.`);
}

export function addFile(file: string, earlier: readonly string[] | undefined): string[] {
  return [...(earlier ?? []), file];
}

export function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new InvalidArgumentError(`A port is a whole number up to ${MAX_PORT}.`);
}
