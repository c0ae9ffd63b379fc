import { Writable } from 'node:stream';
import { range } from 'es-toolkit';
import { masterplan } from '../../src/cli/masterplan.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';

export class Capture extends Writable {
  text = '';

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    this.text += chunk.toString();
    done();
  }
}

/** Runs the command in this process. An exception that would have been a stack trace fails the test. */
export async function command(...args: string[]): Promise<{ exitCode: number; stdout: string; stderr: string }> {
  const [stdout, stderr] = [new Capture(), new Capture()];
  const exitCode = await masterplan(args, { stdout, stderr });
  return { exitCode, stdout: stdout.text, stderr: stderr.text };
}

export function eventsOf(stdout: string): (TraceEvent & { byLabel?: string })[] {
  return stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** Each command that was carried out, as `ms payload`. */
export function commandsOf(events: readonly TraceEvent[]): string[] {
  return events.flatMap((event) =>
    event.kind === 'command' ? `${event.fact.afterUs / 1000} ${event.fact.payload}` : [],
  );
}

/** A seed that prints `tick` at every multiple of the period. */
export function ticking(period: string, objects = ''): string {
  return `tick:(pgm [] [] [] [(prb [1 "print" "tick" [${objects}]])] 1) |[]
(ipgm tick [] RUN_ALWAYS ${period} VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]
`;
}

/** After 500 ms it builds a value that is past the limit. */
export const TOO_LARGE = ticking(
  '500ms',
  `d0:[1 1] ${range(30)
    .map((n) => `d${n + 1}:[d${n} d${n}]`)
    .join(' ')}`,
);
