/** One path from a question down to a cause, and the choice among several. */
import type { Value } from '../../terms/value.ts';
import type { Cause, Link, Reason } from './answer.ts';

export interface Trail {
  readonly chain: readonly Link[];
  readonly cause: Cause;
  /** How likely the cause is to be what the author must change. */
  readonly weight: number;
  readonly alternatives: readonly Link[];
  /** It ends in a goal that reasoning never raised, so the drives have the rest of the story. */
  readonly awaitsGoal?: boolean;
  /** The command of that goal, if it is known. */
  readonly awaited?: Value | undefined;
  /** It ends at a fact that no model brings about, so learning has the rest of the story. */
  readonly unmodelled?: Value | undefined;
  /** It ends at a guard that compares times. */
  readonly isOfTimes?: boolean;
  /** It ends at a pattern that lacks only the values that were asked of it, so the fault is not that pattern's. */
  readonly isSecondHand?: boolean;
}

export const Weight = {
  /** Only told if there is nothing else to tell. */
  ASIDE: 0,
  /** Nothing on this path was ever meant to work. */
  DEAD_END: 1,
  /** Something was close. */
  NEAR: 2,
  /** A condition failed that may well be there to fail at times. */
  CONDITION: 3,
  /** It could not work for any input. */
  DEFECT: 4,
} as const;

const WEIGHTS: Partial<Record<Reason, number>> = {
  'no-input': Weight.DEAD_END,
  'no-model': Weight.DEAD_END,
  'no-plan': Weight.DEAD_END,
  'prediction-failed': Weight.NEAR,
  'guard-false': Weight.CONDITION,
  'no-overlap': Weight.CONDITION,
  'out-of-range': Weight.CONDITION,
  blocked: Weight.CONDITION,
};

const MOST_RELATED = 5;
const MOST_ALTERNATIVES = 5;

export function ending(cause: Omit<Cause, 'related'> & Partial<Cause>, weight?: number): Trail {
  const placed = (cause.related ?? []).filter(({ location }) => location !== undefined);
  const related = distinct([cause, ...placed], ({ location }) => JSON.stringify(location)).slice(1, 1 + MOST_RELATED);
  return {
    chain: [],
    cause: { ...cause, related },
    weight: weight ?? WEIGHTS[cause.reason] ?? Weight.DEFECT,
    alternatives: [],
  };
}

/** The same cause, with more places that bear on it. */
export function alsoSee(trail: Trail, links: readonly Link[]): Trail {
  return { ...trail, cause: ending({ ...trail.cause, related: [...trail.cause.related, ...links] }).cause };
}

export function seeFirst(trail: Trail, links: readonly Link[]): Trail {
  return { ...trail, cause: ending({ ...trail.cause, related: [...links, ...trail.cause.related] }).cause };
}

export function via<Found extends Trail | undefined>(link: Link, trail: Found): Found {
  return trail && { ...trail, chain: [link, ...trail.chain] };
}

/** The weightiest, and the first of those. The causes of the others become its alternatives. */
export function likeliest(found: readonly (Trail | undefined)[]): Trail | undefined {
  const [best, ...others] = found.filter((trail) => trail !== undefined).sort((a, b) => b.weight - a.weight);
  if (best === undefined) return undefined;
  const ends = others
    .filter(({ weight }) => weight >= Weight.DEAD_END)
    .map(({ cause: { text, location } }) => ({ text, location }));
  const alternatives = distinct([best.cause, ...best.alternatives, ...ends], ({ text }) => text);
  return { ...best, alternatives: alternatives.slice(1, 1 + MOST_ALTERNATIVES) };
}

/** A likely cause that holds up several subjects outweighs a condition that holds up one, but never a defect. */
export function byReach(trails: readonly Trail[]): Trail[] {
  return trails.map((trail) => {
    if (trail.weight <= Weight.NEAR || trail.weight >= Weight.DEFECT) return trail;
    const others = trails.filter(({ cause }) => cause.text === trail.cause.text).length - 1;
    return { ...trail, weight: Math.min(trail.weight + others, Weight.DEFECT - 0.1) };
  });
}

function distinct(links: readonly Link[], keyOf: (link: Link) => string): Link[] {
  const keys = links.map(keyOf);
  return links.filter((link, i) => keys.indexOf(keyOf(link)) === i);
}

/** Of many tries, the one that passed the most conditions and then missed by the least. Only that one is explained. */
export class FurthestTry {
  private passed = -1;
  private gap = Infinity;
  private explainer: (() => Trail | undefined) | undefined;

  note(passed: number, explain: () => Trail | undefined, gap: number = Infinity): void {
    if (passed < this.passed || (passed === this.passed && gap >= this.gap)) return;
    [this.passed, this.gap, this.explainer] = [passed, gap, explain];
  }

  explain(): Trail | undefined {
    return this.explainer?.();
  }
}
