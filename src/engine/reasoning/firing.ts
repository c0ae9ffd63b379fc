/** One step forward through a model, from L to R. The real world and simulations take it alike. */
import { makeClaim, type Claim } from '../terms/claim.ts';
import { agrees } from '../terms/evidence.ts';
import type { Bindings } from '../terms/evaluate.ts';
import { Expression } from '../terms/value.ts';
import { Belief } from './belief.ts';
import type { Model } from './model.ts';
import type { Grant } from './requirements.ts';

export interface Firing {
  readonly model: Model;
  readonly input: Belief;
  readonly grant: Grant;
  /** After the forward guards. */
  readonly bindings: Bindings;
  /** R, with the input's confidence times the model's success rate. */
  readonly effect: Belief;
}

const WEAK_REQUIREMENT_ENABLED = 3;

/**
 * One firing for each grant that passes the forward guards. Equal effects are merged. Only a real input is worth
 * trying outside the model's ranges.
 */
export function fire(model: Model, input: Belief, grants: readonly Grant[]): Firing[] {
  const firings: Firing[] = [];
  const footing = input.footing === 'simulated' ? 'simulated' : 'predicted';
  for (let i = 0; i < grants.length; i++) {
    const grant = grants[i]!;
    if (input.footing !== 'real' && !model.isInRange(grant.bindings)) continue;
    const bindings = grant.bindings.slice();
    if (!model.code.forward.run(bindings, model.reasoner.executive)) continue;
    const claim = model.right.build(bindings, input.confidence * model.successRate);
    if (claim === undefined || hasEffect(firings, claim)) continue;
    const from = grant.entry ? [input, grant.entry] : [input];
    const effect = new Belief(claim, footing, model.isRequirement ? 'required' : 'predicted', model, from);
    firings.push({ model, input, grant, bindings, effect });
  }
  return firings;
}

function hasEffect(firings: readonly Firing[], claim: Claim): boolean {
  return firings.some(({ model, effect }) => isSameEffect(model, effect, claim));
}

export function isSameEffect({ reasoner: { tolerance } }: Model, a: Claim, b: Claim): boolean {
  const gapUs = Math.max(Math.abs(a.afterUs - b.afterUs), Math.abs(a.beforeUs - b.beforeUs));
  return gapUs < Math.max(1, tolerance.timeUs) && agrees(a, b, tolerance);
}

/** The fact that the model fired, over its input's interval. Reuse models match it. */
export function instanceOf({ model, input, grant, bindings, effect }: Firing): Belief {
  const payload = model.code.buildInstance(bindings);
  if (grant.overrode && payload instanceof Expression) payload.members[WEAK_REQUIREMENT_ENABLED] = true;
  const claim = makeClaim(false, payload, input.afterUs, input.beforeUs, effect.confidence);
  const instance = new Belief(claim, input.footing, 'model-fired', model, effect.from);
  instance.cascade = effect.cascade;
  return instance;
}
