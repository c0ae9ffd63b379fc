import type { Location } from '../../engine/language/diagnostic.ts';
import type { Program } from '../../engine/language/program.ts';
import type { ObjectId, Site } from '../../engine/terms/value.ts';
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
  program: Program,
  learned: ReadonlyMap<ObjectId, string>,
): ConsoleLine | undefined {
  const { atUs } = event;
  switch (event.kind) {
    case 'probe':
      return { atUs, kind: 'probe', text: clip([event.text, ...event.objects].join(' ')) };
    case 'command':
      return { atUs: event.fact.afterUs, kind: 'command', text: clip(inShort(event.fact)) };
    case 'problem': {
      const { severity, code, message, site } = event;
      return { atUs, kind: severity, text: clip(message), code, location: locate(program, site) };
    }
    case 'outcome': {
      if (event.of !== 'drive') return undefined;
      const model = program.definitions[event.by]?.object;
      const text = `${event.success ? 'Drive met' : 'Drive failed'}: ${inShort(event.fact)}`;
      const kind = event.success ? 'drive-met' : 'drive-failed';
      return { atUs, kind, text: clip(text), location: locate(program, model?.site ?? 0) };
    }
    case 'no-plan': {
      const location = locate(program, program.definitions[event.by]?.object.site ?? 0);
      return { atUs, kind: 'no-plan', text: clip(`No plan found for ${inShort(event.goal)}`), location };
    }
    case 'learned':
      return { atUs, kind: 'learned', text: clip(`Learned ${event.name}`) };
    case 'deleted': {
      const model = program.definitions[event.model]?.object;
      const name = learned.get(event.model) ?? model?.label ?? 'a state or model with no label';
      const text = clip(`Deleted ${name}: ${WHY_DELETED[event.reason]}`);
      return { atUs, kind: 'deleted', text, location: locate(program, model?.site ?? 0) };
    }
    default:
      return undefined;
  }
}

function locate(program: Program, site: Site): Location | undefined {
  return site === 0 ? undefined : program.locate(site);
}

/** `(cmd move [h -20])` reads `move [h -20]`, and `(mk.val h position 0)` reads `h position 0`. */
function inShort({ payload, negated }: FactData): string {
  return (negated ? 'not ' : '') + payload.replace(/^\((?:cmd|mk\.val) (.*)\)$/s, '$1');
}

function clip(text: string): string {
  return text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}… (${text.length} characters)` : text;
}
