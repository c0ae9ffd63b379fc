/** The changes that set one number: of a group, of the system, of a countermeasure or of a drive. */
import { Group } from '../../executive/group.ts';
import { NO_LEVELS } from '../../settings/countermeasures.ts';
import {
  COUNTERMEASURE_LEVEL,
  DRIVE_PRIORITY,
  GROUP_THRESHOLDS,
  LIVE_SETTINGS,
  type LiveRange,
} from '../../settings/live-settings.ts';
import type { Change } from '../../trace/change.ts';
import type { Agent } from '../assemble.ts';
import { Refusal, type Prepared } from './refusal.ts';

export function prepareThreshold({ executive }: Agent, change: Change & { kind: 'group-threshold' }): Prepared {
  const { name, value } = change;
  const group = [...executive.objects.groups].find(({ id }) => id === change.group);
  if (!(group instanceof Group)) throw new Refusal('The running agent has no such group.');
  assertIn(GROUP_THRESHOLDS, name, 'thresholds of a group');
  assertWithin(GROUP_THRESHOLDS[name], name, value);
  return { carryOut: () => group.impose(name, value) };
}

export function prepareSetting({ executive }: Agent, { name, value }: Change & { kind: 'setting' }): Prepared {
  assertIn(LIVE_SETTINGS, name, 'settings that can change during a run');
  assertWithin(LIVE_SETTINGS[name], name, value);
  return { carryOut: () => Object.assign(executive.settings, { [name]: value }) };
}

export function prepareCountermeasure(
  { countermeasures }: Agent,
  { name, level }: Change & { kind: 'countermeasure' },
): Prepared {
  assertIn(NO_LEVELS, name, 'countermeasures');
  assertWithin(COUNTERMEASURE_LEVEL, `The level of ${name}`, level);
  return { carryOut: () => countermeasures.set(name, level, { source: 'hand', from: [] }) };
}

export function prepareDrive({ executive, reasoning }: Agent, change: Change & { kind: 'drive' }): Prepared {
  const { muted, priority } = change;
  const entity = executive.objects.defined(change.drive);
  if (entity?.cls.role !== 'ent') throw new Refusal('The running agent has no such drive.');
  if (priority !== null) assertWithin(DRIVE_PRIORITY, `The priority of ${entity.name}`, priority);
  return { carryOut: () => reasoning.overrule(entity, { muted, priority }) };
}

function assertIn<Table extends object>(
  table: Table,
  name: string,
  what: string,
): asserts name is keyof Table & string {
  if (Object.hasOwn(table, name)) return;
  throw new Refusal(`"${name}" is not among the ${what}: ${Object.keys(table).join(', ')}.`);
}

function assertWithin({ min, max, isWhole }: LiveRange, name: string, value: number): void {
  if (value >= min && value <= max && (!isWhole || Number.isInteger(value))) return;
  throw new Refusal(`${name} must be a ${isWhole ? 'whole ' : ''}number from ${min} to ${max}, not ${value}.`);
}
