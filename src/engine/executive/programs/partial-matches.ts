/**
 * Joins a program's inputs, so that each combination fires once, in whatever order it arrives.
 *
 * Invariant: the outcome is that of trying each input against every partial match. Guarded by partial-matches.test.ts.
 */
import { RUN_LIMITS } from '../../settings/run-limits.ts';
import type { Bindings } from '../../terms/evaluate.ts';
import { sortByOrder } from '../../terms/pattern-index.ts';
import { limitText, RunError } from '../reporter.ts';
import type { View } from '../view.ts';
import { JoinIndex } from './join-index.ts';
import { lacksValues, passes, takes, type Pattern } from './pattern.ts';
import type { ProgramScope } from './scope.ts';

/** Up to this many partial matches, trying them all is quicker than looking them up. */
const FEW_MATCHES = 8;

/** A filled pattern that cannot be decided until another has given it a value. */
interface Undecided {
  readonly pattern: Pattern;
  readonly input: View;
}

/** OpenAERA calls this an overlay. */
interface PartialMatch {
  readonly values: Bindings;
  readonly inputs: readonly View[];
  readonly undecided: readonly Undecided[];
  readonly startUs: number;
  open: readonly Pattern[];
  /** The lowest is tried first. It falls each time that the match is extended. */
  order: number;
}

interface Filling {
  readonly pattern: Pattern;
  readonly scope: ProgramScope;
  readonly undecided: readonly Undecided[];
}

export interface Joiner {
  readonly timeScopeUs: number;
  readonly isVolatile: boolean;
  scope(values: Bindings, inputs: readonly View[]): ProgramScope;
  /** A guard has rejected the inputs. */
  rejected(scope: ProgramScope): void;
  /** @returns whether to go on with this input */
  completed(scope: ProgramScope): boolean;
}

function isDead({ object }: View): boolean {
  return object.dead;
}

export class PartialMatches {
  private matches: PartialMatch[] = [];
  private index: JoinIndex<PartialMatch> | undefined = undefined;
  private lowestOrder = 0;
  /** Matches made, and lapsed ones met, until the next sweep. Spacing sweeps so keeps their cost in proportion. */
  private untilSweep = FEW_MATCHES;

  constructor(
    private readonly patterns: readonly Pattern[],
    private readonly args: Bindings,
    private readonly joiner: Joiner,
  ) {
    this.forget();
  }

  forget(): void {
    this.matches = [{ values: this.args, inputs: [], undecided: [], startUs: Infinity, open: this.patterns, order: 0 }];
    this.index = undefined;
  }

  /** @returns how many partial matches the input was a candidate for */
  take(input: View, nowUs: number): number {
    const candidates = this.candidatesFor(input);
    const count = candidates.length;
    for (let i = 0; i < count; i++) {
      const match = candidates[i]!;
      if (this.hasLapsed(match, nowUs)) this.untilSweep--;
      else if (!this.extend(match, input, nowUs)) return count;
    }
    if (this.untilSweep <= 0 || this.matches.length > RUN_LIMITS.partialMatches) this.sweep(nowUs);
    return count;
  }

  private candidatesFor(input: View): readonly PartialMatch[] {
    const { matches } = this;
    // What `take` adds to a list of one is not tried, since it goes by the count that it began with.
    if (matches.length === 1) return matches;
    return sortByOrder(matches.length <= FEW_MATCHES ? matches.slice() : this.lookUp(input));
  }

  private lookUp(input: View): PartialMatch[] {
    this.index ??= new JoinIndex(this.patterns, this.matches);
    return this.index.find(input.object, () => this.joiner.scope(this.args.slice(), [input]));
  }

  /** @returns whether to go on with this input */
  private extend(match: PartialMatch, input: View, nowUs: number): boolean {
    const filling = this.fill(match, input);
    if (filling === undefined) return true;
    const { order } = match;
    match.order = --this.lowestOrder;
    if (match.open.length === 1) return this.complete(filling);
    this.branch(match, filling, order, nowUs);
    return true;
  }

  /** Keeps the longer match beside the one that it extends. */
  private branch(match: PartialMatch, { pattern, scope, undecided }: Filling, order: number, nowUs: number): void {
    const open = match.open.filter((other) => other !== pattern);
    // With the filled pattern last, the next input of the same kind is tried in another one.
    match.open = [...open, pattern];
    const startUs = Math.min(match.startUs, nowUs);
    const longer = { values: scope.values, inputs: scope.inputs, undecided, startUs, open, order };
    this.matches.push(longer);
    this.index?.add(longer);
    this.untilSweep--;
  }

  /** An input fills the first open pattern that takes it, and no other. */
  private fill({ open, values, inputs, undecided }: PartialMatch, input: View): Filling | undefined {
    for (let i = 0; i < open.length; i++) {
      const pattern = open[i]!;
      if (!pattern.takesInputs) continue;
      const scope = this.joiner.scope(
        values.slice(),
        inputs.length === 0 ? [input] : inputs.toSpliced(inputs.length, 0, input),
      );
      if (!pattern.negated && !pattern.skeleton(input.object, scope)) continue;
      if (lacksValues(pattern, scope)) return { pattern, scope, undecided: [...undecided, { pattern, input }] };
      const isTaken = pattern.negated ? takes(pattern, input.object, scope) : passes(pattern.guards, scope);
      if (isTaken) return { pattern, scope, undecided };
      this.joiner.rejected(scope);
    }
    return undefined;
  }

  /** Patterns are decided in written order, since one may use what the guard of an earlier one labels. */
  private complete({ scope, undecided }: Filling): boolean {
    if (undecided.length === 0) return this.joiner.completed(scope);
    for (const pattern of this.patterns) {
      const input = undecided.find((entry) => entry.pattern === pattern)?.input;
      if (input === undefined || takes(pattern, input.object, scope)) continue;
      this.joiner.rejected(scope);
      return true;
    }
    return this.joiner.completed(scope);
  }

  private hasLapsed({ startUs, inputs }: PartialMatch, nowUs: number): boolean {
    const { timeScopeUs, isVolatile } = this.joiner;
    if (timeScopeUs > 0 && nowUs - startUs > timeScopeUs) return true;
    return isVolatile && inputs.some(isDead);
  }

  private sweep(nowUs: number): void {
    const living = this.matches.filter((match) => !this.hasLapsed(match, nowUs));
    if (living.length > RUN_LIMITS.partialMatches) throw this.tooMany();
    if (living.length < this.matches.length) this.index = undefined;
    this.matches = living;
    this.untilSweep = Math.max(FEW_MATCHES, living.length);
  }

  private tooMany(): RunError {
    const { name, site } = this.joiner.scope([], []).self.object;
    const advice = 'Give it a time scope, or make its patterns share a variable.';
    return new RunError(
      'runaway',
      site,
      `"${name}" has more than ${limitText('partialMatches')} partial matches. ${advice}`,
    );
  }
}
