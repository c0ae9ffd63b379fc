/** One step forward through the models, in thought only. */
import { Belief } from '../reasoning/belief.ts';
import { fire, instanceOf } from '../reasoning/firing.ts';
import { Model } from '../reasoning/model.ts';
import type { Reasoner } from '../reasoning/reasoner.ts';
import { checkRequirements } from '../reasoning/requirements.ts';
import { WORK_COSTS } from '../settings/work-costs.ts';
import type { Claim } from '../terms/claim.ts';
import type { Foreseen } from './faculty.ts';

/** A model may fire on the instance of one that fired on the instance of another. */
const DEEPEST_REUSE = 2;

type Asks = (model: Model) => boolean;

export function foresee(reasoner: Reasoner, cause: Claim, asks: Asks = ({ isActive }) => isActive): Foreseen[] {
  return effectsOf(reasoner, asks, new Belief(cause, 'real', 'input', undefined), false, DEEPEST_REUSE);
}

function effectsOf(reasoner: Reasoner, asks: Asks, input: Belief, wasSilent: boolean, depth: number): Foreseen[] {
  const { knowledge, nowUs, host, executive } = reasoner;
  return reasoner.causes.find(input.payload).flatMap(({ schema: model }) => {
    if (!(model instanceof Model) || model.kind === 'top-level' || !asks(model)) return [];
    executive.meter.spend(WORK_COSTS.reduction);
    const bindings = model.isRequirement || model.left.negated ? undefined : model.matchLeft(input);
    if (bindings === undefined) return [];
    const { granted, overruled, tentative } = checkRequirements(model, bindings, knowledge, nowUs);
    const grants = [granted, overruled].find(({ length }) => length > 0) ?? tentative;
    return fire(model, input, grants).flatMap((firing): Foreseen[] => {
      const { negated, payload, afterUs, beforeUs, confidence } = firing.effect;
      const isSilent =
        wasSilent ||
        !model.isActive ||
        grants !== granted ||
        confidence <= host.slnThr ||
        !model.isInRange(firing.grant.bindings);
      const further = depth > 0 ? effectsOf(reasoner, asks, instanceOf(firing), isSilent, depth - 1) : [];
      return [{ negated, payload, afterUs, beforeUs, confidence, model, isSilent }, ...further];
    });
  });
}
