/** What can be asked about a recording, and what is most worth asking. */
import { isProgram } from '../../../terms/value.ts';
import type { TraceEvent } from '../../../trace/event.ts';
import { factParts } from '../../../trace/fact-words.ts';
import type { TraceIndex } from '../../../trace/store.ts';
import type { Step } from '../../why/explanation.ts';
import { why } from '../../why/why.ts';
import type { Recording } from '../recording.ts';
import { pastOf } from './explain.ts';

export interface Askable {
  /** Drives, commands, what was learned and the author's definitions, in that order. Only those that fit are given. */
  readonly names: readonly string[];
  readonly failure: Step | null;
  /** The first drive that was met, the first use of each command, and the first lesson. */
  readonly happenings: readonly Step[];
  readonly hasLearned: boolean;
}

const MOST_NAMES = 50;
const MOST_COMMANDS = 3;
/** In the order in which why not looks for a run's first failure. */
const FAILURES = ['error', 'drive', 'goal', 'prediction'] as const;

/** The first event of each sort, by its `seq`. */
export class Highlights implements TraceIndex {
  readonly failures = new Map<(typeof FAILURES)[number], number>();
  readonly commands = new Map<string, number>();
  readonly lessons = new Map<string, number>();
  readonly drives = new Set<number>();
  met: number | undefined;

  add(event: TraceEvent): void {
    const { seq } = event;
    if (event.kind === 'drive-raised') this.drives.add(event.entity);
    else if (event.kind === 'learned') keepFirst(this.lessons, event.name, seq);
    else if (event.kind === 'problem' && event.severity === 'error') keepFirst(this.failures, 'error', seq);
    else if (event.kind === 'outcome' && !event.success) keepFirst(this.failures, event.of, seq);
    else if (event.kind === 'outcome' && event.of === 'drive') this.met ??= seq;
    else if (event.kind === 'command') {
      const parts = factParts(event.fact);
      if (parts.kind === 'command') keepFirst(this.commands, parts.name, seq);
    }
  }
}

function keepFirst<Key>(firsts: Map<Key, number>, key: Key, seq: number): void {
  if (!firsts.has(key)) firsts.set(key, seq);
}

/** `typed` is a part of the names that are wanted. */
export function askable(recording: Recording, typed: string): Askable {
  const past = pastOf(recording);
  const { failures, commands, lessons, drives, met } = recording.store.index(Highlights);
  const stepsAt = (seq: number | undefined): Step[] =>
    seq === undefined ? [] : (why(past, { seq }, 1)?.steps.slice(-1) ?? []);
  const actors = past.program.definitions.filter(({ object }) => object.cls.isSchema || isProgram(object));
  const names = new Set([
    ...[...drives].flatMap((id) => recording.names.nameOf(id) ?? []),
    ...commands.keys(),
    ...lessons.keys(),
    ...actors.flatMap(({ object }) => object.label ?? []),
  ]);
  const firsts = [met, ...[...commands.values()].slice(0, MOST_COMMANDS), lessons.values().next().value];
  return {
    names: namesWith(typed, names),
    failure: stepsAt(FAILURES.map((of) => failures.get(of)).find((seq) => seq !== undefined))[0] ?? null,
    happenings: firsts.flatMap(stepsAt),
    hasLearned: lessons.size > 0,
  };
}

function namesWith(typed: string, names: Iterable<string>): string[] {
  const part = typed.trim().toLowerCase();
  return [...names].filter((name) => name.toLowerCase().includes(part)).slice(0, MOST_NAMES);
}
