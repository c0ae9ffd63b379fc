/**
 * How many commands an agent gives before it has learned a world's effects.
 *
 * The criterion knows nothing of the strategy. An effect is learned once the agent, on giving the command, has
 * predicted it aloud, the world has changed, and the prediction has held. That takes a model and its requirement.
 */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { CuriositySettings } from '../../src/engine/language/faculties/curiosity.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';

export interface Lesson {
  readonly folder: string;
  /** Each matches a command's name, a thing and an attribute, as in `move hand position`. */
  readonly effects: readonly RegExp[];
  readonly options?: readonly string[];
}

export const LESSONS = {
  hand: {
    folder: '../../resources/examples/curiosity',
    effects: [/^move hand position/, /^grab hand holding/, /^release hand holding/, /^move (cube|ball) position/],
  },
  interview: {
    folder: '../../resources/examples/interview',
    effects: [
      /^move_hand own_hand position/,
      /^grab_hand own_hand att/,
      /^release_hand own_hand att/,
      /^move_hand thing/,
    ],
    options: ['--set', 'scenario=babbling:110,watching:0,answering:0,asking:0'],
  },
  lift: {
    folder: 'lift',
    effects: [/^travel car level/, /^open car doors/, /^shut car doors/, /^board \w+ ride/, /^alight \w+ ride/],
  },
  kiln: {
    folder: 'kiln',
    effects: [/^load kiln fuel/, /^light kiln fire/, /^pump kiln heat/, /^douse kiln fire/],
  },
} satisfies Record<string, Lesson>;

export type Strategy = CuriositySettings['strategy'];

const OPENING = '(icpp_pgm "curiosity" []\n';

/** Writes the Masterplan to `to`, with this strategy. */
export function copyWith(strategy: Strategy, { folder }: Lesson, to: string): void {
  cpSync(path.resolve(import.meta.dirname, folder), to, { recursive: true });
  const seed = path.join(to, `${path.basename(folder)}.replicode`);
  const text = readFileSync(seed, 'utf8');
  if (!text.includes(OPENING)) throw new Error(`${folder} has no curiosity.`);
  // A drive would give commands of its own.
  const [withoutTask = ''] = text.split('; ---- The task');
  writeFileSync(seed, withoutTask.replace(OPENING, `${OPENING}   ["strategy" "${strategy}"]\n`));
}

export class Examiner {
  /** Refused ones too. */
  commands = 0;
  passedAfter: number | undefined;
  private last = { name: '', atUs: -1 };
  private readonly spoken = new Set<number>();
  private readonly changedUs = new Map<string, number>();

  constructor(private unlearned: readonly RegExp[]) {}

  see(event: TraceEvent): void {
    if (event.kind === 'command') this.noteCommand(event.fact.payload, event.atUs);
    else if (event.kind === 'command-refused') this.noteCommand(event.command, event.atUs);
    else if (event.kind === 'world') this.changedUs.set(`${event.thing} ${event.attribute}`, event.atUs);
    else if (event.kind === 'predicted' && !event.silent && event.atUs === this.last.atUs)
      this.spoken.add(event.fact.id);
    else if (event.kind === 'outcome' && event.success && this.spoken.has(event.fact.id)) this.held(event.fact.payload);
  }

  private noteCommand(command: string, atUs: number): void {
    this.commands++;
    this.last = { name: command.split(' ')[1] ?? '', atUs };
    this.spoken.clear();
  }

  private held(payload: string): void {
    const reading = payload.split(' ').slice(1, 3).join(' ');
    if ((this.changedUs.get(reading) ?? -1) < this.last.atUs) return;
    this.unlearned = this.unlearned.filter((effect) => !effect.test(`${this.last.name} ${reading}`));
    if (this.unlearned.length === 0) this.passedAfter ??= this.commands;
  }
}
