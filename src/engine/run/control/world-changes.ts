/** The user's hand in the world: a disturbance, or a command in the agent's place. */
import type { Executive } from '../../executive/executive.ts';
import { printValue } from '../../terms/print.ts';
import { hasRole } from '../../terms/value.ts';
import type { Change, Fault } from '../../trace/change.ts';
import { factTitle } from '../../trace/fact-words.ts';
import { readPayload } from './injection.ts';
import type { LiveSources } from './live-sources.ts';
import { Refusal, type Prepared } from './refusal.ts';

const ONE_COMMAND = 'Write one command, such as (cmd move [hand 5]).';
const NO_WORLD =
  'No device holds this world, so there is nothing to change. Give a command instead, or inject a fact as if it were sensed.';

export function prepareDisturbance({ deviceLink }: Executive, change: Change & { kind: 'disturb' }): Prepared {
  const { thing, attribute, value } = change;
  if ([value].flat().some((part) => typeof part === 'number' && !Number.isFinite(part))) {
    throw new Refusal('A value must be a finite number.');
  }
  const outcome = deviceLink.disturb(thing, attribute, value);
  if (typeof outcome === 'string') throw new Refusal(deviceLink.hasWorld ? outcome : NO_WORLD);
  return { carryOut: outcome };
}

export function prepareAct(executive: Executive, sources: LiveSources, change: Change & { kind: 'act' }): Prepared {
  const { deviceLink, nowUs } = executive;
  if (!/^\s*\(cmd\s/.test(change.command)) throw new Refusal(ONE_COMMAND);
  const command = readPayload(sources, change.command);
  if (!hasRole(command, 'cmd')) throw new Refusal(ONE_COMMAND);
  // A device may change as it refuses, so the attempt enters the log whatever comes of it.
  const skipped: Fault[] = [];
  const carryOut = (): void => {
    if (!hasRole(deviceLink.eject(command), '|fact')) return;
    // A world that is made of programs takes its commands as the agent's goals.
    if (!deviceLink.hasWorld) return deviceLink.suggest(command, nowUs, deviceLink.frameEndUs);
    const title = factTitle({ negated: false, payload: printValue(command, { brief: true }) });
    skipped.push({ message: `The world refused ${title}.` });
  };
  return { carryOut, skipped };
}
