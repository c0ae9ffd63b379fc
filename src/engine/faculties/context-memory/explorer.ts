/** Chooses what to try when nothing is recalled. */
import QuickLRU from 'quick-lru';
import { pick } from '../pick.ts';
import { cellOf, keyOf, type Episode, type Percept } from './memory.ts';

export type Reason = 'recalled' | 'foreseen' | 'borrowed' | 'habit' | 'drawn';

export interface Question {
  readonly world: string;
  readonly goal: string;
  readonly percept: Percept;
  /** Whether the world's models foresee the reward. */
  readonly isPromising: (policy: string) => boolean;
  readonly traitsOf: (policy: string) => readonly string[];
  /** Recalled for this goal and situation in other worlds. */
  readonly elsewhere: readonly string[];
}

const REMEMBERED_SITUATIONS = 10_000;

export class Explorer {
  /** The policies that have failed in each context since its last reward. */
  private readonly failed = new QuickLRU<string, Set<string>>({ maxSize: REMEMBERED_SITUATIONS });
  /** By goal and trait: how the tries have gone where nothing was recalled. */
  private readonly records = new Map<string, { tries: number; rewards: number }>();
  /** By goal: how many more of the policies from other worlds have been rewarded than not. */
  private readonly loans = new Map<string, number>();

  constructor(
    private readonly policies: readonly string[],
    private readonly reach: number,
    private readonly random: () => number,
  ) {}

  draw(): string {
    return pick(this.policies, this.random);
  }

  choose({ world, goal, percept, isPromising, traitsOf, elsewhere }: Question): [policy: string, Reason] {
    const failed = this.failed.get(this.keyOf(world, goal, percept));
    const untried = this.policies.filter((policy) => !failed?.has(policy));
    const foreseen = untried.find(isPromising);
    if (foreseen !== undefined) return [foreseen, 'foreseen'];
    const borrowed = elsewhere.find((policy) => untried.includes(policy));
    if (borrowed !== undefined && (this.loans.get(goal) ?? 0) >= 0) return [borrowed, 'borrowed'];
    const odds = untried.map((policy) => this.oddsOf(goal, traitsOf(policy)));
    const highest = Math.max(...odds);
    const best = untried.filter((_, at) => odds[at] === highest);
    return [pick(best, this.random), best.length < untried.length ? 'habit' : 'drawn'];
  }

  note({ world, goal, percept, policy, isRewarded }: Episode, reason: Reason, traits: readonly string[]): void {
    const key = this.keyOf(world, goal, percept);
    const failed = (this.failed.get(key) ?? new Set<string>()).add(policy);
    if (isRewarded || failed.size === this.policies.length) this.failed.delete(key);
    else this.failed.set(key, failed);
    if (reason === 'recalled') return;
    if (reason === 'borrowed') this.loans.set(goal, (this.loans.get(goal) ?? 0) + (isRewarded ? 1 : -1));
    for (const trait of traits) {
      const { tries = 0, rewards = 0 } = this.records.get(keyOf(goal, trait)) ?? {};
      this.records.set(keyOf(goal, trait), { tries: tries + 1, rewards: rewards + Number(isRewarded) });
    }
  }

  /** Naive Bayes: each trait multiplies the odds by how much better than a draw it has done, which is 1 before any try. */
  private oddsOf(goal: string, traits: readonly string[]): number {
    const { length } = this.policies;
    return traits.reduce((odds, trait) => {
      const { tries = 0, rewards = 0 } = this.records.get(keyOf(goal, trait)) ?? {};
      return odds * ((length * (rewards + 1)) / (tries + length));
    }, 1);
  }

  private keyOf(world: string, goal: string, percept: Percept): string {
    return keyOf(world, goal, cellOf(percept, this.reach));
  }
}
