/** The memory that context nodes replace: a weighted link from each world, goal and class to each policy, summed. */
import { sumBy } from 'es-toolkit';
import type { ContextMemoryState } from '../../language/faculties/context-memory.ts';
import { cellOf, strongest, type Context, type Episode, type Memory, type Percept, type Recall } from './memory.ts';

/** The share of the way to 1, or to 0, that a link goes with each episode. */
const RATE = 0.2;
/** Above that of a link that has failed, so that every policy gets its turn. */
const UNTRIED = 0.5;

export class Links implements Memory {
  /** By element, and then by policy. */
  private readonly weights = new Map<string, Map<string, number>>();

  constructor(
    private readonly policies: readonly string[],
    private readonly reach: number,
    saved: ContextMemoryState[1],
  ) {
    for (const [element, policy, weight] of saved) this.from(element).set(policy, weight);
  }

  save(): ContextMemoryState[1] {
    return [...this.weights].flatMap(([element, links]) =>
      [...links].map(([policy, weight]) => [element, policy, weight] as const),
    );
  }

  recall({ worlds, goals, percept }: Context): Recall[] {
    const [[world], [goal]] = [strongest(worlds), strongest(goals)];
    const active = [...labelled('world', worlds), ...labelled('goal', goals), [this.classOf(percept), 1] as const];
    const sum = (policy: string): number =>
      sumBy(active, ([element, activation]) => activation * (this.weights.get(element)?.get(policy) ?? UNTRIED));
    return this.policies
      .map((policy) => ({ world, goal, policy, activation: sum(policy) / active.length }))
      .sort((a, b) => b.activation - a.activation);
  }

  learn({ world, goal, percept, policy, isRewarded }: Episode): void {
    for (const element of [`world ${world}`, `goal ${goal}`, this.classOf(percept)]) {
      const links = this.from(element);
      const weight = links.get(policy) ?? UNTRIED;
      links.set(policy, weight + RATE * (Number(isRewarded) - weight));
    }
  }

  private classOf(percept: Percept): string {
    return `class ${cellOf(percept, this.reach)}`;
  }

  private from(element: string): Map<string, number> {
    const links = this.weights.get(element) ?? new Map<string, number>();
    this.weights.set(element, links);
    return links;
  }
}

function labelled(sort: string, activations: ReadonlyMap<string, number>): (readonly [string, number])[] {
  return [...activations].map(([name, activation]) => [`${sort} ${name}`, activation]);
}
