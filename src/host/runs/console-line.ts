import type { Location } from '../../engine/language/diagnostic.ts';
import type { Program } from '../../engine/language/program.ts';
import type { Site } from '../../engine/terms/value.ts';
import type { FactData, TraceEvent } from '../../engine/trace/event.ts';
import type { ConsoleLine } from '../../protocol/run.ts';

const MAX_LINE_LENGTH = 2000;

/** The console's line for an event, if it has one. */
export function consoleLine(event: TraceEvent, program: Program): ConsoleLine | undefined {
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
