/** Where the lines of a search ended without a plan. It is kept only for the trace, and the search never reads it. */
import type { Belief } from '../belief.ts';
import type { Moves } from './moves.ts';
import type { Harm } from './objective.ts';
import type { Situation } from './situation.ts';

export type Ending = Readonly<
  | { reason: 'circle' | 'deadline' | 'stuck' }
  | { reason: 'overtaken'; branch: number }
  | Harm
  | { reason: 'blocked'; entry: Belief }
>;

/** The first ending of its reason, and how many there were. */
export interface Tally {
  readonly first: Ending;
  count: number;
}

export class DeadEnds {
  private readonly tallies: Map<Ending['reason'], Tally>[] = [];
  /** By the key of a situation. The present was reached by none. */
  private readonly reachedBy = new Map<string, number>();

  constructor(private readonly moves: Moves) {}

  note(branch: number, ending: Ending): void {
    const tallies = (this.tallies[branch] ??= new Map());
    const tally = tallies.get(ending.reason);
    if (tally) tally.count++;
    else tallies.set(ending.reason, { first: ending, count: 1 });
  }

  /** Call as soon as the turns of a situation have been worked out. */
  noteTurns(branch: number, situation: Situation, count: number): void {
    const { moves } = this;
    if (moves.lastBlock) return this.note(branch, { reason: 'blocked', entry: moves.lastBlock });
    if (count === 0) this.note(branch, { reason: moves.isTooLate(situation) ? 'deadline' : 'stuck' });
  }

  noteReached(branch: number, key: string): void {
    this.reachedBy.set(key, branch);
  }

  noteReachedAgain(branch: number, key: string): void {
    const earlier = this.reachedBy.get(key) ?? branch;
    this.note(branch, earlier === branch ? { reason: 'circle' } : { reason: 'overtaken', branch: earlier });
  }

  of(branch: number): Tally[] {
    return [...(this.tallies[branch]?.values() ?? [])];
  }
}
