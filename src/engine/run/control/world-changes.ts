/** The user's hand in the world: a disturbance, or a command in the agent's place. */
import type { Executive } from '../../executive/executive.ts';
import { printValue } from '../../terms/print.ts';
import { hasRole } from '../../terms/value.ts';
import type { Change, Fault } from '../../trace/change.ts';
import { factTitle } from '../../trace/fact-words.ts';
import { prepareSuccessor } from './held-truth.ts';
import { readPayload } from './injection.ts';
import type { LiveSources } from './live-sources.ts';
import { Refusal, type Prepared } from './refusal.ts';

const ONE_COMMAND = 'Write one command, such as (cmd move [hand 5]).';

export function prepareDisturbance(executive: Executive, change: Change & { kind: 'disturb' }): Prepared {
  const { thing, attribute, value } = change;
  if ([value].flat().some((part) => typeof part === 'number' && !Number.isFinite(part))) {
    throw new Refusal('A value must be a finite number.');
  }
  const outcome = executive.deviceLink.disturb(thing, attribute, value);
  if (typeof outcome !== 'string') return { carryOut: outcome };
  if (executive.deviceLink.hasWorld) throw new Refusal(outcome);
  return prepareSuccessor(executive, change);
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
