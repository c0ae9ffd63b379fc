/**
 * Goals about goals. A model may say that something comes of an actor's having a goal. If that actor is the agent, no
 * command can bring the cause about, and none is needed: it adopts the goal.
 */
import { maxBy } from 'es-toolkit';
import { claimOf, isOver, makeClaim, type Claim } from '../../terms/claim.ts';
import { agrees } from '../../terms/evidence.ts';
import { keyOf } from '../../terms/matching.ts';
import { hasRole } from '../../terms/value.ts';
import { Belief } from '../belief.ts';
import { predictFrom } from '../forward.ts';
import { SimMode, type Goal } from '../goal.ts';
import { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import { checkRequirements } from '../requirements.ts';
import type { Schema } from '../schema.ts';
import type { Regression, Subgoal } from './regression.ts';

export interface Adoptable {
  /** That the agent have the goal. */
  readonly subgoal: Subgoal;
  readonly by: Schema;
  /** What the goal asks for. */
  readonly aim: Claim;
}

/** The one nearest to the root that the agent does not have already, in the form that leaves least open. */
export function goalToAdopt(reasoner: Reasoner, { goals }: Regression): Adoptable | undefined {
  const all = goals.flatMap((subgoal) => adoptable(reasoner, subgoal) ?? []);
  const forms = all.filter(({ aim }) => agrees(aim, all[0]?.aim ?? aim, reasoner.tolerance));
  return maxBy(forms, ({ aim }) => keyOf(aim.payload).length);
}

function adoptable({ self, nowUs }: Reasoner, subgoal: Subgoal): Adoptable | undefined {
  const { target, origin, tier } = subgoal;
  const { payload } = target;
  if (!origin || tier !== 'missing' || target.negated || !hasRole(payload, 'goal')) return undefined;
  const asked = payload.members[1] === self ? claimOf(payload.members[0]) : undefined;
  if (asked === undefined) return undefined;
  // A model can leave the times of the aim open.
  const { afterUs, beforeUs } = asked.beforeUs === 0 ? target : asked;
  const aim = makeClaim(asked.negated, asked.payload, afterUs, beforeUs, target.confidence);
  return isOver(aim, nowUs) ? undefined : { subgoal, by: origin.by, aim };
}

/** The goal is planned for in every frame until it is served, and outlasts the drive that led to it. */
export function adopt(reasoner: Reasoner, { subgoal, by, aim }: Adoptable, parent: Goal): void {
  const { objects, steering } = reasoner.goals;
  const goal = objects.make(aim, undefined, objects.makeSim(SimMode.ROOT, 0, parent, undefined));
  goal.isSimulated = true;
  goal.grounds = entriesFor(by, subgoal.target);
  objects.inject(by, goal, parent, by.newBindings(), 'subgoal');
  steering.take(goal);
  traceOutcome(reasoner, goal, by);
  believeOwn(reasoner, goal, subgoal.target);
}

function entriesFor(by: Schema, cause: Claim): Belief[] {
  const bindings = by instanceof Model ? by.matchLeft(cause) : undefined;
  const granted = by instanceof Model && bindings ? checkRequirements(by, bindings, by.reasoner.knowledge).granted : [];
  return granted.slice(0, 1).flatMap(({ entry }) => entry ?? []);
}

/** Only the trace is told. The goal lasts to its deadline even if it is met, or it would be adopted again. */
function traceOutcome({ monitors, publisher }: Reasoner, { object: subject, target }: Goal, by: Schema): void {
  const tell = (success: boolean, evidence?: Belief): void =>
    publisher.traceOutcome({ of: 'goal', by, subject, target, success, evidence });
  const close = monitors.open(target, target.beforeUs, {
    hear(belief, isFor) {
      if (belief.footing !== 'real' || !isFor) return;
      close();
      tell(true, belief);
    },
    timeOut: () => tell(target.negated),
  });
}

/** That the agent has the goal is now a fact, from which models predict as they would for any other actor. */
function believeOwn(reasoner: Reasoner, { object, target }: Goal, { payload, afterUs }: Claim): void {
  const belief = new Belief(makeClaim(false, payload, afterUs, target.beforeUs, 1), 'real', 'input', undefined);
  belief.object = object;
  reasoner.knowledge.add(belief);
  for (const model of reasoner.modelsBy('causes', payload)) reasoner.later(model, () => predictFrom(model, belief));
}
