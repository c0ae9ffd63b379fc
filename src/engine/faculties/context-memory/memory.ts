/** What the two kinds of long-term memory have in common. */

export type Point = readonly number[];

/** Where the agent stands in its perceptual space. */
export interface Percept {
  /** The given classes that fit. If none does, one name for all the readings that are no numbers. */
  readonly classes: readonly string[];
  /** The numbers among its senses. Absent if a given class fits. */
  readonly point?: Point | undefined;
}

export interface Context {
  /** Activations, by name. */
  readonly worlds: ReadonlyMap<string, number>;
  readonly goals: ReadonlyMap<string, number>;
  readonly percept: Percept;
}

/** What came of a policy, in the world that it turned out to be. */
export interface Episode {
  readonly world: string;
  readonly goal: string;
  readonly percept: Percept;
  readonly policy: string;
  readonly isRewarded: boolean;
}

export interface Recall {
  readonly world: string;
  readonly goal: string;
  readonly policy: string;
  readonly activation: number;
}

export interface Memory {
  /** The most active first. */
  recall(context: Context): readonly Recall[];
  learn(episode: Episode): void;
}

export function keyOf(...names: readonly string[]): string {
  return names.join('\n');
}

/** A name for the situation and those very like it. */
export function cellOf({ classes, point = [] }: Percept, reach: number): string {
  return [classes.join(', '), ...point.map((x) => (reach > 0 ? Math.floor(x / reach) : x))].join(' ');
}

/** The first of the most active. */
export function strongest(activations: ReadonlyMap<string, number>): [name: string, activation: number] {
  let best: [string, number] = ['', 0];
  for (const entry of activations) if (entry[1] > best[1]) best = entry;
  return best;
}
