/** Chooses the guards that lead from a cause's numbers to those of its effect. */
import { errorOf } from '../reasoning/noise.ts';
import { subjectOf } from '../terms/evidence.ts';
import { toleranceOf, valuesMatch, type Tolerance } from '../terms/matching.ts';
import { hasRole, type Value } from '../terms/value.ts';
import { findProduct, findRate, findSum, guessConstant } from './guard-search.ts';
import { fitOldValue, fitOperand, fitReset, fitStep, LineFitter, type Fit } from './line-fitter.ts';
import { findLinear } from './linear-guards.ts';
import type { Change, Episode, Relation } from './relation.ts';
import { attributeOf, isNoisy, isQuantity, kindOf, readingOf, valuesOf } from './values.ts';
import type { Workshop } from './workshop.ts';

/** `needless`: the effect is no quantity, or another model has computed it. */
export type Finding = Relation | 'needless' | 'no-guard' | 'needs-more-samples';

/** A change must be this many times its margin of error for one observation to show how it came about. */
const CLEAR_CHANGE = 5;

export class RelationFinder {
  private readonly fitter = new LineFitter();

  constructor(private readonly workshop: Workshop) {}

  /** For a cause that came between the two readings. */
  forEvent(episode: Episode): Finding {
    const { payload } = episode.cause;
    const change = this.changeIn(episode, valuesOf(payload));
    if (!isQuantity(change.before) || episode.effect.negated) return 'needless';
    if (hasRole(payload, 'imdl')) {
      if (valuesOf(payload).some((value) => valuesMatch(value, change.after, this.workshop.tolerance)))
        return 'needless';
      return findSum(this.changeIn(episode, valuesOf(payload.members[2] ?? null))) ?? 'no-guard';
    }
    const hasNumber = hasRole(payload, 'cmd') || typeof readingOf(payload) === 'number';
    return hasNumber ? this.fromNumbers(episode, change) : 'no-guard';
  }

  private fromNumbers(episode: Episode, change: Change): Finding {
    const isCommand = hasRole(episode.cause.payload, 'cmd');
    const found = isCommand ? (findSum(change) ?? findProduct(change)) : findRate(change);
    const guess = isCommand ? undefined : guessConstant(change);
    if (!this.workshop.settings.linear_guards || typeof change.before !== 'number') return found ?? guess ?? 'no-guard';
    const atOnce = isTelling(change) ? (found ?? findLinear(change)) : undefined;
    if (atOnce) return atOnce;
    // A guess is worth one try. One for each change would be a new model each frame.
    const mayGuess = !change.isNoisy && !this.fitter.knows(kindOfEpisode(episode));
    const fitted = this.fit(episode, change, [fitStep, fitReset, fitOperand, fitOldValue]);
    return guess && mayGuess ? guess : fitted;
  }

  /** For a number that drifts: by itself, if the cause is the premise, or else at the pace of another reading. */
  forDrift(episode: Episode): Finding {
    const { premise, cause } = episode;
    if (cause === premise) return this.fit(episode, this.changeIn(episode, []), [fitStep, fitOldValue]);
    const change = this.changeIn(episode, valuesOf(cause.payload));
    return (isTelling(change) ? findRate(change) : undefined) ?? this.fit(episode, change, [fitOperand]);
  }

  private fit(episode: Episode, change: Change, fits: readonly Fit[]): Finding {
    return this.fitter.add(kindOfEpisode(episode), change, fits) ?? 'needs-more-samples';
  }

  private changeIn({ premise, effect }: Episode, values: readonly Value[]): Change {
    const [before = null, after = null] = [readingOf(premise.payload), readingOf(effect.payload)];
    const tolerance = toleranceOf(attributeOf(effect.payload), this.workshop.tolerance);
    return {
      before,
      after,
      periodUs: effect.afterUs - premise.afterUs,
      operands: values.filter(isQuantity),
      tolerance: allowingForBoth(before, after, tolerance),
      isNoisy: isNoisy(effect.payload, this.workshop.tolerance),
    };
  }
}

function kindOfEpisode({ premise, cause, effect }: Episode): string {
  return `${kindOf(cause.payload)} ${kindOf(subjectOf(effect.payload))} ${effect.afterUs - premise.afterUs}`;
}

/** The error of a large old value carries over into a small new one. */
function allowingForBoth(before: Value, after: Value, tolerance: Tolerance): Tolerance {
  if (typeof before !== 'number' || typeof after !== 'number') return tolerance;
  return { ...tolerance, absolute: errorOf(before, tolerance) + errorOf(after, tolerance) };
}

function isTelling(change: Change): boolean {
  const { before, after, tolerance } = change;
  if (!change.isNoisy || typeof before !== 'number' || typeof after !== 'number') return true;
  return Math.abs(after - before) > CLEAR_CHANGE * tolerance.absolute;
}
