/** What the humans ask for, how they say and understand it, and how they go about it. The agent has none of this. */
import type { Hand, Table, Thing } from './table.ts';

export type Task = Readonly<{ thing: Thing } & ({ verb: 'take' | 'drop' } | { verb: 'put'; place: string })>;

export function keyOf(task: Task): string {
  return `${task.verb} ${task.thing.label} ${placeOf(task)}`;
}

export function placeOf(task: Task): string | undefined {
  return task.verb === 'put' ? task.place : undefined;
}

/** All that can be asked of a hand, and is not done already. */
export function openTasks(table: Table, hand: Hand): Task[] {
  const tasks = table.things.flatMap((thing): Task[] => [
    { verb: 'take', thing },
    { verb: 'drop', thing },
    ...table.freePlaces.map((place) => ({ verb: 'put' as const, thing, place })),
  ]);
  return tasks.filter((task) => (task.verb === 'drop' ? hand.load === task.thing : !isDone(task, hand)));
}

export function isDone(task: Task, { load }: Hand): boolean {
  if (task.verb === 'take') return load === task.thing;
  return load === undefined && (task.verb !== 'put' || task.thing.place === task.place);
}

/** One movement towards getting it done. */
export function workOn(task: Task, table: Table, hand: Hand): void {
  const { thing } = task;
  if (hand.load === thing && task.verb === 'put' && hand.place !== task.place) table.move(hand, task.place);
  else if (hand.load) table.release(hand);
  else if (hand.place === thing.place) table.grab(hand);
  else table.move(hand, thing.place);
}

/** `topic` is the thing of the last request, which goes by "it". */
export function wordsFor({ verb, thing }: Task, topic: Thing | undefined): string[] {
  return [
    verb,
    ...(thing === topic ? ['it'] : ['the', thing.color, thing.shape]),
    ...(verb === 'put' ? ['there'] : []),
  ];
}

export interface Sentence {
  readonly words: readonly string[];
  /** Where the speaker pointed meanwhile. */
  readonly place: string | undefined;
}

/** What comes before the verb, such as "please", is passed over, as it is by the agent. */
export function understand({ words, place }: Sentence, table: Table, topic: Thing | undefined): Task | undefined {
  const parts = /(?:^| )(take|put|drop) (?:it|(?:the|a) (\w+) (\w+))( there)?$/.exec(words.join(' '));
  const [, verb, color, shape, there] = parts ?? [];
  const thing = color === undefined ? topic : table.thingLike(color, shape);
  if (thing === undefined) return undefined;
  if (verb === 'put') return there === undefined || place === undefined ? undefined : { verb, thing, place };
  return (verb === 'take' || verb === 'drop') && there === undefined ? { verb, thing } : undefined;
}

/** Case and punctuation cannot be heard. */
export function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
