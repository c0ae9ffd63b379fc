import type { Program } from '../../language/program.ts';
import type { TraceEvent } from '../../trace/event.ts';
import { TraceStore } from '../../trace/store.ts';
import type { Past } from './explanation.ts';

export function pastOf(program: Program, events: readonly TraceEvent[]): Past {
  const trace = new TraceStore();
  trace.append(events);
  return { program, trace };
}
