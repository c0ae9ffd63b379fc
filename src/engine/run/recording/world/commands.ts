/** The commands that a world has been given, and those that its Masterplan speaks of. */
import type { Program } from '../../../language/program.ts';
import { countBelow } from '../../../terms/ascending.ts';
import { printValue } from '../../../terms/print.ts';
import { Atom, Expression, hasRole, membersOf, ObjectValue, partsOf, type Value } from '../../../terms/value.ts';
import type { TraceEvent } from '../../../trace/event.ts';
import { factParts, factTitle } from '../../../trace/fact-words.ts';
import type { Shown } from '../../../trace/shown.ts';
import type { TraceIndex, TraceStore } from '../../../trace/store.ts';
import type { Recording } from '../recording.ts';
import { frameOf } from './moment.ts';
import { shownOf } from './values.ts';

export interface CommandAt {
  readonly name: string;
  readonly args: readonly Shown[];
  /** `sail(ferry, cape)` */
  readonly title: string;
  readonly isRefused: boolean;
  readonly seq: number;
}

const MOST_EXAMPLES = 12;
const MOST_RECENT = 8;

export class Repertoire implements TraceIndex {
  /** By name, lists of arguments as Replicode, oldest first. What the sources leave open is `?`. */
  readonly examples = new Map<string, Set<string>>();

  constructor({ program }: TraceStore) {
    if (program) this.addWritten(program);
  }

  add(event: TraceEvent): void {
    const parts = event.kind === 'command' ? factParts(event.fact) : undefined;
    if (parts?.kind === 'command') this.note(parts.name, parts.args.join(' '));
  }

  private addWritten({ definitions, world }: Program): void {
    for (const { command, args } of world?.commands ?? [])
      this.note(command, membersOf(args).map(argumentText).join(' '));
    const visit = (value: Value): void => {
      if (hasRole(value, 'cmd') && value.members[0] instanceof Atom) {
        this.note(value.members[0].text, membersOf(value.members[1]).map(argumentText).join(' '));
      } else if (!(value instanceof ObjectValue)) partsOf(value).forEach(visit);
    };
    for (const { object } of definitions) visit(new Expression(object.cls, object.members, object.site));
  }

  private note(name: string, args: string): void {
    const known = this.examples.get(name) ?? new Set();
    this.examples.set(name, known);
    known.delete(args);
    known.add(args);
    if (known.size > MOST_EXAMPLES) known.delete(known.values().next().value ?? '');
  }
}

function argumentText(value: Value): string {
  return typeof value !== 'object' || value instanceof ObjectValue ? printValue(value) : '?';
}

/** Those of the last frame's length, oldest first, so that a command is still in sight when its effect shows. */
export function commandsAt(recording: Recording, atUs: number): CommandAt[] {
  const { store } = recording;
  const [fromSeq, toSeq] = [store.seqAt(atUs - frameOf(recording)), store.seqAfter(atUs)];
  const seqs = (['command', 'command-refused'] as const).flatMap((kind) => {
    const all = store.seqsOfKind(kind);
    const end = countBelow(all, toSeq);
    return [...all.subarray(Math.max(countBelow(all, fromSeq), end - MOST_RECENT), end)];
  });
  return seqs
    .sort((a, b) => a - b)
    .flatMap((seq) => {
      const event = store.event(seq);
      const isRefused = event?.kind === 'command-refused';
      const payload = isRefused ? event.command : event?.kind === 'command' ? event.fact.payload : '';
      const parts = factParts({ payload });
      if (parts.kind !== 'command') return [];
      const title = factTitle({ negated: false, payload });
      return { name: parts.name, args: parts.args.map(shownOf), title, isRefused, seq };
    });
}
