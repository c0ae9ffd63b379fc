/**
 * Some goals ask for a value that only the future can give: a catch needs the hand to be where the ball will be.
 * Aiming lets the world run on by itself. In each frame it asks the backward guards of the models that could meet a goal
 * what their L would have to be, given all else in that frame. The members that they set are the aim.
 */
import { RUN_LIMITS } from '../../settings/run-limits.ts';
import { makeClaim, type Claim } from '../../terms/claim.ts';
import { agrees, subjectOf } from '../../terms/evidence.ts';
import { keyOf, valuesMatch, type Tolerance } from '../../terms/matching.ts';
import { BINARY_OPERATORS } from '../../terms/operators.ts';
import { partsOf, type Value } from '../../terms/value.ts';
import type { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import type { State } from '../state.ts';
import type { Budget } from './budget.ts';
import { Projection, type Step } from './projection.ts';
import type { Regression, Subgoal } from './regression.ts';
import type { Situation } from './situation.ts';

/** Readings that must have these values by some frame for a model to meet a goal. */
export interface Aim {
  readonly model: Model;
  readonly goal: Subgoal;
  readonly targets: readonly Claim[];
  /** It made the forecast, and follows all that bears on the goal. */
  readonly projection: Projection;
}

/** The earliest. */
export function findAim(reasoner: Reasoner, regression: Regression, budget: Budget): Aim | undefined {
  const chances = regression.goals.flatMap((goal) =>
    goal.tier === 'missing' && !goal.target.negated
      ? causalModels(reasoner, goal.target.payload).flatMap((model) =>
          needsForecast(model, goal) ? { model, goal } : [],
        )
      : [],
  );
  if (chances.length === 0) return undefined;
  const projection = new Projection(reasoner, withInfluences(reasoner, regression.subjects));
  const lastUs = Math.max(...chances.map(({ goal }) => goal.target.beforeUs));
  let situation = projection.present;
  for (let frame = 0; frame < RUN_LIMITS.forecastFrames && situation.beforeUs < lastUs; frame++) {
    const isStill = frame > 0 && situation.pending.length === 0;
    if (isStill) break;
    situation = projection.forecast(situation);
    budget.spend(1);
    for (const { model, goal } of chances) {
      const wanted = valuesWanted(model, goal.target, situation);
      if (wanted === undefined) continue;
      const [afterUs, { beforeUs }] = [projection.present.beforeUs, situation];
      const targets = wanted.map((payload) => makeClaim(false, payload, afterUs, beforeUs, goal.target.confidence));
      return { model, goal, targets, projection };
    }
  }
  return undefined;
}

export function isReached({ model, targets }: Aim, situation: Situation): boolean {
  const { tolerance } = model.reasoner;
  return targets.every((target) => situation.facts(target.payload).some((fact) => agrees(fact, target, tolerance)));
}

/** The step that comes nearest to the aim, if any gains ground. */
export function nearestStep(steps: readonly Step[], { model, targets }: Aim, situation: Situation): Step | undefined {
  const { tolerance } = model.reasoner;
  let best: { step: Step; gain: number } | undefined;
  for (const step of steps) {
    const gain = targets.reduce((total, target) => total + (gainOf(step, target, situation, tolerance) ?? 0), 0);
    if (gain > (best?.gain ?? 0)) best = { step, gain };
  }
  return best?.step;
}

function gainOf({ effects }: Step, target: Claim, situation: Situation, tolerance: Tolerance): number | undefined {
  const subject = subjectOf(target.payload);
  const effect = effects.find(({ payload, negated }) => !negated && valuesMatch(payload, subject, tolerance));
  const old = situation.facts(subject).at(-1);
  const gapOf = (fact: Claim): number => {
    const gap = BINARY_OPERATORS.get('dis')?.(partsOf(fact.payload)[2] ?? null, partsOf(target.payload)[2] ?? null);
    return typeof gap === 'number' ? gap : Number(!agrees(fact, target, tolerance));
  };
  return effect && old && gapOf(old) - gapOf(effect);
}

function causalModels(reasoner: Reasoner, effect: Value): Model[] {
  return reasoner.modelsBy('effects', effect).filter(({ kind }) => kind === 'causal');
}

/** Its backward guards need more than the goal gives them. */
function needsForecast(model: Model, { target }: Subgoal): boolean {
  const bindings = model.right.negated || model.left.negated ? undefined : model.matchRight(target);
  return bindings !== undefined && model.solveLeftTimings(bindings) && !model.code.backward.canRun(bindings);
}

/** The subjects, and whatever bears on them through causal models, however indirectly. */
function withInfluences(reasoner: Reasoner, direct: ReadonlyMap<string, Value>): Iterable<Value> {
  const subjects = new Map(direct);
  for (const subject of subjects.values()) {
    for (const { payloads } of causalModels(reasoner, subject)) {
      const cause = payloads[0] ?? null;
      for (const member of reasoner.base.stateNamedBy(cause)?.payloads ?? [cause])
        subjects.set(keyOf(subjectOf(member)), subjectOf(member));
    }
  }
  return subjects.values();
}

/** The members of L that the backward guards set, if the model would then fire in this frame and in time. */
function valuesWanted(model: Model, target: Claim, situation: Situation): Value[] | undefined {
  const { base, executive, tolerance } = model.reasoner;
  const { backward, forward } = model.code;
  const asked = model.matchRight(target);
  const state = base.stateNamedBy(model.payloads[0] ?? null);
  if (asked === undefined || state === undefined) return undefined;
  for (const instance of situation.facts(model.left.buildPayload(asked))) {
    const bindings = asked.slice();
    if (!model.left.match(instance, bindings, tolerance) || !backward.run(bindings, executive)) continue;
    model.left.setInterval(bindings, instance.afterUs, instance.beforeUs);
    const cause = forward.run(bindings, executive) ? model.left.build(bindings, 1) : undefined;
    const effect = cause && model.right.build(bindings, 1);
    if (cause === undefined || effect === undefined || effect.afterUs >= target.beforeUs) continue;
    const given = bindings.map((value, slot) => (backward.assigns(slot) ? undefined : value));
    const [members, forecast] = [bindings, given].map((each) => membersOf(state, model.left.buildPayload(each)));
    return members?.filter((member, i) => keyOf(member) !== keyOf(forecast?.[i] ?? null));
  }
  return undefined;
}

function membersOf(state: State, instance: Value): Value[] {
  const bindings = state.newBindings();
  state.code.matchInstance(instance, bindings, state.reasoner.tolerance);
  return state.code.patterns.map((pattern) => pattern.buildPayload(bindings));
}
