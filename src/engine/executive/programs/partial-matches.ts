/** Joins a program's inputs, so that each combination fires once, in whatever order it arrives. */
import { RUN_LIMITS } from '../../settings/run-limits.ts';
import type { Bindings } from '../../terms/evaluate.ts';
import { Binder, Variable, Wildcard } from '../../terms/value.ts';
import { RunError } from '../reporter.ts';
import type { View } from '../view.ts';
import { passes, takes, type Pattern } from './pattern.ts';
import type { ProgramScope } from './scope.ts';

/** OpenAERA calls this an overlay. */
interface PartialMatch {
  readonly values: Bindings;
  readonly inputs: readonly View[];
  readonly open: readonly Pattern[];
  /** Filled patterns whose guards need a value from a pattern that is still open. */
  readonly waiting: readonly Pattern[];
  readonly startUs: number;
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

export class PartialMatches {
  /** The most recently left behind stand last, and are tried first. */
  private matches: PartialMatch[] = [];

  constructor(
    private readonly patterns: readonly Pattern[],
    private readonly args: Bindings,
    private readonly joiner: Joiner,
  ) {
    this.forget();
  }

  forget(): void {
    this.matches = [{ values: this.args, inputs: [], open: this.patterns, waiting: [], startUs: Infinity }];
  }

  take(input: View, nowUs: number): void {
    const inPlace: PartialMatch[] = [];
    const leftBehind: PartialMatch[] = [];
    for (const match of this.matches.toReversed()) {
      if (this.hasLapsed(match, nowUs)) continue;
      const filled = this.fill(match, input);
      if (filled === undefined) {
        inPlace.push(match);
        continue;
      }
      const { pattern, scope, waiting } = filled;
      const open = match.open.filter((other) => other !== pattern);
      // With the filled pattern last, the next input of the same kind is tried in another one.
      leftBehind.push(open.length === 0 ? match : { ...match, open: [...open, pattern] });
      const startUs = Math.min(match.startUs, nowUs);
      if (open.length > 0) inPlace.push({ values: scope.values, inputs: scope.inputs, open, waiting, startUs });
      else if (!waiting.every(({ guards }) => passes(guards, scope))) this.joiner.rejected(scope);
      else if (!this.joiner.completed(scope)) return;
    }
    this.matches = inPlace.reverse().concat(leftBehind);
    if (this.matches.length > RUN_LIMITS.partialMatches) throw this.tooMany();
  }

  private hasLapsed({ startUs, inputs }: PartialMatch, nowUs: number): boolean {
    const { timeScopeUs, isVolatile } = this.joiner;
    return (
      (timeScopeUs > 0 && nowUs - startUs > timeScopeUs) || (isVolatile && inputs.some(({ object }) => object.dead))
    );
  }

  /** An input fills the first open pattern that takes it, and no other. */
  private fill(
    match: PartialMatch,
    input: View,
  ): { pattern: Pattern; scope: ProgramScope; waiting: readonly Pattern[] } | undefined {
    for (const pattern of match.open) {
      if (!pattern.negated && isBare(pattern)) continue;
      const scope = this.joiner.scope(match.values.slice(), [...match.inputs, input]);
      if (pattern.negated ? !takes(pattern, input.object, scope) : !pattern.skeleton(input.object, scope)) continue;
      const mustWait = !pattern.negated && pattern.needs.some(({ index }) => scope.values[index] === undefined);
      if (mustWait) return { pattern, scope, waiting: [...match.waiting, pattern] };
      if (pattern.negated || passes(pattern.guards, scope)) return { pattern, scope, waiting: match.waiting };
      this.joiner.rejected(scope);
    }
    return undefined;
  }

  private tooMany(): RunError {
    const { object } = this.joiner.scope([], []).self;
    const limit = RUN_LIMITS.partialMatches.toLocaleString('en');
    const advice = 'Give it a time scope, or make its patterns share a variable.';
    return new RunError('runaway', object.site, `"${object.name}" has more than ${limit} partial matches. ${advice}`);
  }
}

/** A skeleton that is only a variable matches no input. */
function isBare({ source }: Pattern): boolean {
  return source instanceof Binder || source instanceof Variable || source instanceof Wildcard;
}
