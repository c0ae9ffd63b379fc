/** Runs small sources through the public interface, for the tests of the executive and of all that builds on it. */
import { programOf } from '../language/test-support.ts';
import { DEFAULT_SETTINGS, type Settings } from '../settings/settings.ts';
import type { TraceEvent } from '../trace/event.ts';
import type { Run, RunOptions, RunStatus } from './contract.ts';
import { createRun } from './create-run.ts';

type EventOf<Kind extends TraceEvent['kind']> = TraceEvent & { kind: Kind };

export interface FinishedRun {
  readonly run: Run;
  readonly status: RunStatus;
  readonly events: readonly TraceEvent[];
  /** The events of one kind, and of one labelled program, state or model if it is named. */
  readonly of: <Kind extends TraceEvent['kind']>(kind: Kind, by?: string) => EventOf<Kind>[];
  /** Each as its time in ms and its text. */
  readonly probes: readonly string[];
  /** Each as the start of its fact in ms and its payload: `320 (cmd move [h -20])`. */
  readonly commands: readonly string[];
}

export function runText(
  text: string,
  settings: Partial<Settings> = {},
  workLimit: number = 10_000,
  options: RunOptions = {},
): FinishedRun {
  const program = programOf(text);
  const events: TraceEvent[] = [];
  const run = createRun(
    program,
    { ...DEFAULT_SETTINGS, ...settings },
    { ...options, onEvent: (event) => events.push(event) },
  );
  let status = run.advance(workLimit);
  while (status === 'running') status = run.advance(workLimit);

  const actorOf = (event: TraceEvent): string | undefined => {
    const id = 'by' in event ? event.by : 'model' in event ? event.model : undefined;
    return program.definitions[id ?? -1]?.object.label;
  };
  const of = <Kind extends TraceEvent['kind']>(kind: Kind, by?: string): EventOf<Kind>[] =>
    events.filter(
      (event): event is EventOf<Kind> => event.kind === kind && (by === undefined || actorOf(event) === by),
    );
  return {
    run,
    status,
    events,
    of,
    probes: of('probe').map(({ atUs, text, objects }) => [atUs / 1000, text, ...objects].join(' ')),
    commands: of('command').map(({ fact }) => `${fact.afterUs / 1000} ${fact.payload}`),
  };
}
