/**
 * All that follows from one prediction, assumption or goal with no new fact. Where models feed each other it branches at
 * every step, so a limit on its depth is not enough.
 *
 * Invariant: no cascade grows past its limit. Guarded by cascade.test.ts.
 */
import { limitText } from '../executive/reporter.ts';
import { RUN_LIMITS } from '../settings/run-limits.ts';
import type { Claim } from '../terms/claim.ts';
import { byOrder } from '../terms/pattern-index.ts';
import { isUnreal, type Belief } from './belief.ts';
import type { Schema } from './schema.ts';
import { targetKey } from './target-key.ts';

/** Nearly all cascades have fewer steps, and for those counting is all that is done. */
const FEW_STEPS = 32;
const MOST_NAMES = 5;

export class Cascade {
  private size = 0;
  private isCut = false;
  /** Kept once it is large: who took steps, who took them round a circle, and the conclusions by what they say. */
  private record: { authors: Set<Schema>; circle: Set<Schema>; conclusions: Map<string, Belief> } | undefined =
    undefined;

  constructor(private readonly origin: 'prediction' | 'assumption' | 'goal') {}

  get isLarge(): boolean {
    return this.size > FEW_STEPS;
  }

  get isOpen(): boolean {
    return !this.isCut;
  }

  /**
   * @param isCircling whether `by` has also taken one of the steps that lead to this one
   * @returns whether there is room for the step
   */
  grow(by: Schema, isCircling: () => boolean): boolean {
    if (this.isCut) return false;
    if (++this.size <= FEW_STEPS) return true;
    const { authors, circle } = (this.record ??= { authors: new Set(), circle: new Set(), conclusions: new Map() });
    authors.add(by);
    if (!circle.has(by) && isCircling()) circle.add(by);
    const limit = circle.size > 0 ? 'circularCascade' : 'cascade';
    if (this.size <= RUN_LIMITS[limit]) return true;
    this.isCut = true;
    this.warn(limit, [...(circle.size > 0 ? circle : authors)].sort(byOrder));
    return false;
  }

  /** A step that was taken already, from the same and with no less confidence, is not taken again. */
  take(by: Schema, conclusion: Belief): boolean {
    const key = this.record && [by.order, ...[conclusion, ...conclusion.from.slice(0, 1)].map(timedKey)].join();
    const earlier = key === undefined ? undefined : this.record?.conclusions.get(key);
    if (earlier && earlier.confidence >= conclusion.confidence && earlier.isValid) return false;
    if (!this.grow(by, () => stepsUnder(conclusion).some((step) => step.by === by))) return false;
    if (key !== undefined) this.record?.conclusions.set(key, conclusion);
    conclusion.cascade = this;
    return true;
  }

  /** One of its beliefs has lapsed. What is kept of that for debugging must not keep all of a large cascade with it. */
  release(belief: Belief): void {
    if (this.record === undefined) return;
    this.record.conclusions.clear();
    belief.fired = undefined;
    if (belief.basis === 'predicted' && belief.object) belief.by?.reasoner.executive.memory.kill(belief.object);
  }

  private warn(limit: 'cascade' | 'circularCascade', culprits: readonly Schema[]): void {
    const explain = (): string => {
      const names = culprits.slice(0, MOST_NAMES).map(({ object }) => `"${object.name}"`);
      const others = culprits.length > MOST_NAMES ? ` and ${culprits.length - MOST_NAMES} more` : '';
      const where = limit === 'cascade' ? 'through' : 'round a circle of';
      return (
        `One ${this.origin} led to ${limitText(limit)} steps ${where} ${names.join(', ')}${others}, ` +
        'and was followed no further. Guards or requirements can narrow what they match.'
      );
    };
    const site = culprits.find(({ object }) => object.site !== 0)?.object.site ?? 0;
    culprits[0]?.reasoner.executive.reporter.warn('cascade-limit', site, explain);
  }
}

/** Counts a conclusion towards the cascade that set it off, if any did. @returns whether it may be drawn */
export function joinCascade(by: Schema, conclusion: Belief): boolean {
  const trigger = triggerOf(conclusion);
  if (trigger?.source === 'assumed') trigger.cascade ??= new Cascade('assumption');
  else if (trigger?.footing === 'predicted' && trigger.source !== 'required') {
    trigger.cascade ??= new Cascade('prediction');
  }
  return trigger?.cascade?.take(by, conclusion) ?? true;
}

/** A model whose effect is its own cause could predict to the end of time, or assume to its start, within one instant. */
export function feedsItself(model: Schema, input: Belief): boolean {
  const isLink = input.footing === 'real' ? isAssumed : isUnreal;
  let depth = 0;
  let isInChain = false;
  for (let step: Belief | undefined = input; step; step = step.from.find(isLink)) {
    isInChain ||= step.by === model;
    if (++depth > RUN_LIMITS.predictionDepth && isInChain) return true;
  }
  return false;
}

function isAssumed({ source }: Belief): boolean {
  return source === 'assumed';
}

/** The ground that came last. An older one may last for long, and must not be charged with all that it takes part in. */
function triggerOf({ from }: Belief): Belief | undefined {
  let trigger = from[0];
  for (let i = 1; i < from.length; i++) if (from[i]!.order > trigger!.order) trigger = from[i];
  return trigger;
}

function stepsUnder(conclusion: Belief): Belief[] {
  const steps: Belief[] = [];
  for (let step = triggerOf(conclusion); step?.cascade; step = triggerOf(step)) steps.push(step);
  return steps;
}

function timedKey(claim: Claim): string {
  return `${targetKey(claim)} ${claim.afterUs} ${claim.beforeUs}`;
}
