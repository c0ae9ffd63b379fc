import type { Program } from '../../language/program.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Input } from '../../trace/change.ts';
import { MemoryHistory } from '../../trace/memory-history.ts';
import { TraceStore } from '../../trace/store.ts';
import type { Ending } from './blocks.ts';
import { Directory } from './directory.ts';

/** All that has been read of a recording, and what every query is given. It grows while its run goes on. */
export class Recording {
  readonly store: TraceStore;
  readonly memory = new MemoryHistory();
  readonly names: Directory;
  /** The input log, without what the clock and an outside device have put there. */
  readonly changes: Input[] = [];
  /** Above 0 if the oldest events have made room for newer ones. */
  startUs = 0;
  endUs = 0;
  ending: Ending | null = null;
  private readonly inputBlocks: (() => readonly Input[])[] = [];

  /** There is no `program` if this version cannot compile the recorded sources. The events can still be read. */
  constructor(
    readonly program: Program | undefined,
    readonly settings: Settings,
  ) {
    this.store = new TraceStore(program);
    this.names = new Directory(program, this.store);
  }

  /** A simulator adds to the log in every frame and only a replay needs it, so it is not held, but read anew each time. */
  readInputs(): Input[] {
    return this.inputBlocks.flatMap((load) => load());
  }

  addInputs(load: () => readonly Input[], inputs: readonly Input[]): void {
    this.inputBlocks.push(load);
    for (const input of inputs) {
      if (['clock', 'answer', 'note'].includes(input.change.kind)) continue;
      this.changes.push(input);
      this.names.addEdits(input);
    }
  }
}

/** For what cannot be done from the events alone. */
export function programOf({ program }: Recording): Program {
  if (program === undefined) throw new Error('this version cannot compile the sources that the recording holds');
  return program;
}
