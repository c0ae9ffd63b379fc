import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import type { TraceEvent } from '../../src/engine/trace/event.ts';
import { command, eventsOf } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';

export const TRIES = /^\(TRY .*\n/gm;

interface Outcome {
  readonly events: readonly TraceEvent[];
  readonly learned: readonly string[];
  readonly isMet: boolean;
}

interface Crane {
  readonly at: (name?: string) => string;
  readonly file: string;
  readonly read: (name?: string) => string;
  /** Fails the test if nothing changes. */
  readonly edit: (name: string, change: (text: string) => string) => void;
  readonly run: (...options: string[]) => Promise<Outcome>;
  /** Loads `file`, and exports to it. */
  readonly resume: (...options: string[]) => Promise<Outcome>;
}

/** A copy of the Crane example to run and edit, and the file that its models go to. */
export function crane(): Crane {
  const at = scratch();
  cpSync(path.join(import.meta.dirname, '../../resources/examples/crane'), at(), { recursive: true });
  const file = at('learned.replicode');
  const read = (name = 'learned.replicode') => readFileSync(at(name), 'utf8');
  const edit = (name: string, change: (text: string) => string) => {
    const changed = change(read(name));
    expect(changed).not.toBe(read(name));
    writeFileSync(at(name), changed);
  };
  const run = async (...options: string[]) => {
    const { exitCode, stdout, stderr } = await command('run', at(), '--json', ...options);
    expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
    const events = stdout === '' ? [] : eventsOf(stdout);
    return {
      events,
      learned: events.flatMap((event) => (event.kind === 'learned' ? event.name : [])),
      isMet: events.some((event) => event.kind === 'outcome' && event.of === 'drive' && event.success),
    };
  };
  const resume = (...options: string[]) => run('--load', file, '--models', file, ...options);
  return { at, file, read, edit, run, resume };
}
