import type { Location } from '../../engine/language/diagnostic.ts';
import type { Agent } from '../../engine/run/assemble.ts';
import type { ObjectId, Site } from '../../engine/terms/value.ts';
import type { Change } from '../../engine/trace/change.ts';
import type { DeletionReason, FactData, TraceEvent } from '../../engine/trace/event.ts';
import type { ConsoleLine } from '../../protocol/run.ts';

const MAX_LINE_LENGTH = 2000;
const WHY_DELETED: Readonly<Record<DeletionReason, string>> = {
  failed: 'it failed too often',
  idle: 'it went unused',
  orphaned: 'no requirement fills its template',
  'depends-on-deleted': 'what it rests on was deleted',
  'view-ended': 'its view ended',
};

/** The console's line for an event, if it has one. `learned` gives the names of what has no definition. */
export function consoleLine(
  event: TraceEvent,
  agent: Agent,
  learned: ReadonlyMap<ObjectId, string>,
): ConsoleLine | undefined {
  const { atUs } = event;
  const { objects } = agent.executive;
  switch (event.kind) {
    case 'probe':
      return { atUs, kind: 'probe', text: clip([event.text, ...event.objects].join(' ')) };
    case 'command':
      return { atUs: event.fact.afterUs, kind: 'command', text: clip(inShort(event.fact)) };
    case 'problem': {
      const { severity, code, message, site } = event;
      return { atUs, kind: severity, text: clip(message), code, location: locate(agent, site) };
    }
    case 'outcome': {
      if (event.of !== 'drive') return undefined;
      const model = objects.defined(event.by);
      const text = `${event.success ? 'Drive met' : 'Drive failed'}: ${inShort(event.fact)}`;
      const kind = event.success ? 'drive-met' : 'drive-failed';
      return { atUs, kind, text: clip(text), location: locate(agent, model?.site ?? 0) };
    }
    case 'no-plan': {
      const location = locate(agent, objects.defined(event.by)?.site ?? 0);
      return { atUs, kind: 'no-plan', text: clip(`No plan found for ${inShort(event.goal)}`), location };
    }
    case 'learned':
      return { atUs, kind: 'learned', text: clip(`Learned ${event.name}`) };
    case 'deleted': {
      const model = objects.defined(event.model);
      const name = learned.get(event.model) ?? model?.label ?? 'a state or model with no label';
      const text = clip(`Deleted ${name}: ${WHY_DELETED[event.reason]}`);
      return { atUs, kind: 'deleted', text, location: locate(agent, model?.site ?? 0) };
    }
    case 'changed':
      return { atUs, kind: 'changed', text: clip(describeChange(event.change, agent)) };
    default:
      return undefined;
  }
}

function describeChange(change: Change, { executive: { objects } }: Agent): string {
  switch (change.kind) {
    case 'inject':
      return `Injected the ${change.as} ${change.negated ? 'not ' : ''}${change.text.trim()}`;
    case 'define':
      return `Applied edits: ${(change.defined ?? []).map(({ name, how }) => `${name} ${how}`).join(', ')}`;
    case 'group-threshold':
      return `Set ${change.name} of ${objects.defined(change.group)?.name ?? 'a group'} to ${change.value}`;
    case 'countermeasure':
      return `Set the countermeasure ${change.name} to level ${change.level}`;
    case 'setting':
      return `Set ${change.name} to ${change.value}`;
    default: {
      const priority = change.priority === null ? 'its own priority' : `the priority ${change.priority}`;
      return `The drive ${objects.defined(change.drive)?.name} ${change.muted ? 'is muted' : `has ${priority}`}`;
    }
  }
}

function locate({ sources }: Agent, site: Site): Location | undefined {
  return site === 0 ? undefined : sources.locate(site);
}

/** `(cmd move [h -20])` reads `move [h -20]`, and `(mk.val h position 0)` reads `h position 0`. */
function inShort({ payload, negated }: FactData): string {
  return (negated ? 'not ' : '') + payload.replace(/^\((?:cmd|mk\.val) (.*)\)$/s, '$1');
}

function clip(text: string): string {
  return text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}… (${text.length} characters)` : text;
}
