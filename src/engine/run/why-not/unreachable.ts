/**
 * Why no plan reaches a target, however much time there is.
 *
 * It walks back from the target as the planner does, and asks the planner itself which conditions on the way can be
 * brought about. It goes on into those that cannot. Where all can, the fault lies in that very step, which is then
 * tried in the world at the end of the plan for its conditions.
 */
import type { MemoryObject } from '../../executive/object.ts';
import type { Location } from '../../language/diagnostic.ts';
import { isNegated, payloadOf } from '../../reasoning/fact-pattern.ts';
import { Model } from '../../reasoning/model.ts';
import { deliberate, type Deliberation } from '../../reasoning/planning/planner.ts';
import type { Reasoner } from '../../reasoning/reasoner.ts';
import { checkRequirements, needsWeakEntry } from '../../reasoning/requirements.ts';
import { instantiated, type Schema } from '../../reasoning/schema.ts';
import { State } from '../../reasoning/state.ts';
import { targetKey } from '../../reasoning/target-key.ts';
import type { World } from '../../reasoning/world.ts';
import { TOOL_LIMITS } from '../../settings/tool-limits.ts';
import type { Claim } from '../../terms/claim.ts';
import type { Bindings } from '../../terms/evaluate.ts';
import { agrees, subjectOf } from '../../terms/evidence.ts';
import { hasRole } from '../../terms/value.ts';
import type { Sliced } from '../sliced.ts';
import { whyGuardsFail, type Direction } from './code-faults.ts';
import { filled, isUnrelated, mayMatch, nearest, sayDifferences } from './difference.ts';
import {
  blockedBy,
  enabling,
  groundsOf,
  sideOf,
  timingGuardsOf,
  unfilledTemplate,
  whyUnsure,
} from './firing-faults.ts';
import { whyNoMatch } from './forward.ts';
import type { Span } from './history.ts';
import { patternsOf, whyInactive } from './inactivity.ts';
import { argumentLists, hasCalleesNames, wrongCount, wrongOrder } from './instances.ts';
import { needOfFact, whyNoInput } from './missing-input.ts';
import type { Replay } from './replay.ts';
import { whyNoCause, whyNoChaining, whyStepFails } from './step-faults.ts';
import { alsoSee, ending, likeliest, seeFirst, via, Weight, type Trail } from './trail.ts';
import { say, sayClaim } from './words.ts';

export const UNCONSTRAINED = { forbidden: [], reserved: [] } as const;

/** Goals and situations that all the trial plans may look at, and targets that may be walked back from. */
const MOST_EFFORT = TOOL_LIMITS.trialEffort;
const MOST_TARGETS = 120;
const MOST_FILLINGS = 8;

/** Who wants a target, and where that is written. */
export interface Asker {
  readonly schema: Schema | undefined;
  readonly location: Location | undefined;
}

type Found = Sliced<Trail | undefined>;

export class Unreachable {
  private readonly plans = new Map<string, Deliberation>();
  private readonly visited = new Set<string>();
  private readonly models: readonly MemoryObject[];
  private readonly span: Span;
  private effort = 0;

  /** Every target is wanted at any time from this frame until `untilUs`. */
  constructor(
    private readonly replay: Replay,
    private readonly reasoner: Reasoner,
    private readonly untilUs: number,
  ) {
    this.models = replay.objectsOf('mdl');
    this.span = replay.frameAround(replay.nowUs);
  }

  *plan(claim: Claim): Sliced<Deliberation | undefined> {
    const key = targetKey(claim);
    if (this.plans.has(key) || this.effort > MOST_EFFORT) return this.plans.get(key);
    yield this.replay.nowUs;
    const deliberation = deliberate(this.reasoner, this.atAnyTime(claim), UNCONSTRAINED, Infinity);
    this.effort += deliberation.regression.goals.length + deliberation.search.task.budget.spent;
    this.plans.set(key, deliberation);
    return deliberation;
  }

  /** Nothing for a target that has been walked back from already. */
  *explain(claim: Claim, asker: Asker): Found {
    const key = targetKey(claim);
    if (this.visited.has(key) || this.visited.size >= MOST_TARGETS) return undefined;
    this.visited.add(key);
    const target = this.atAnyTime(claim);
    const named = instantiated(target.payload);
    const object =
      this.replay.executive.objects.definitions.find((each) => each === named) ?? this.replay.schemaOf(named)?.object;
    const trail = object ? yield* this.throughInstance(object, target) : yield* this.throughModels(target, asker);
    return trail !== undefined && trail.weight > Weight.NEAR ? trail : likeliest([this.blockOn(target), trail]);
  }

  private atAnyTime(claim: Claim): Claim {
    return { ...claim, afterUs: this.span.fromUs, beforeUs: this.untilUs };
  }

  /** A world in which it holds: the real one, or the last of a plan. */
  private *worldWith(claim: Claim): Sliced<World | undefined> {
    const { knowledge, tolerance } = this.reasoner;
    if (knowledge.about(claim.payload, 'real').some((fact) => agrees(fact, claim, tolerance))) return knowledge;
    return (yield* this.plan(claim))?.search.best?.situations.at(-1);
  }

  /** Each condition can be met alone, so what keeps them apart may be a block. */
  private blockOn(target: Claim): Trail | undefined {
    const [entry] = this.plans.get(targetKey(target))?.blocks ?? [];
    const model = entry?.by instanceof Model ? entry.by.target : undefined;
    const trail = entry && model && blockedBy(this.replay, model, entry);
    return trail && { ...trail, weight: Weight.NEAR };
  }

  private *throughInstance(object: MemoryObject, target: Claim): Found {
    const schema = this.replay.schemaOf(object);
    const fault = whyInactive(this.replay, object, this.reasoner.host);
    if (fault || schema === undefined) return fault;
    if (schema instanceof State) return yield* this.throughState(schema, target);
    const bindings = schema.matchInstance(target);
    return bindings && (yield* this.throughModel(schema, bindings, schema.right.build(bindings, 1) ?? target));
  }

  private *throughState(state: State, target: Claim): Found {
    const { replay, reasoner } = this;
    const bindings = state.newBindings();
    state.code.patterns[0]?.setInterval(bindings, target.afterUs, target.beforeUs);
    state.code.matchInstance(target.payload, bindings, reasoner.tolerance);
    const fault = wrongCount(replay, state) ?? this.whyTurnedDown(state, 'backward', bindings);
    if (fault) return fault;
    state.code.backward.run(bindings, replay.executive);
    const known = (filling: Bindings): number => filling.filter((value) => value !== undefined).length;
    const fillings = state.fillings(reasoner.knowledge, bindings).sort((a, b) => known(b) - known(a));
    const trails: (Trail | undefined)[] = [];
    for (const filling of fillings.slice(0, MOST_FILLINGS)) {
      const members: (Trail | undefined)[] = [];
      for (const { claim, pattern } of state.memberGoals(filling, target)) {
        if (yield* this.worldWith(claim)) continue;
        const location = replay.places.of(patternsOf(state.object)[state.code.patterns.indexOf(pattern)]);
        const link = { text: `${state.object.name} needs ${sayClaim(claim)}.`, location };
        members.push(via(link, yield* this.explain(claim, { schema: state, location })));
      }
      trails.push(
        members.length > 0
          ? likeliest(members)
          : (this.withAllMembers(state, filling) ?? this.whyTurnedDown(state, 'forward', filling)),
      );
    }
    return likeliest(trails);
  }

  /** A guard whose values are still open has not failed, and one that is false may be there for just these values. */
  private whyTurnedDown(state: State, direction: Direction, bindings: Bindings): Trail | undefined {
    const trail = whyGuardsFail(this.replay, state, direction, bindings, []);
    if (trail?.cause.reason === 'guard-false')
      return trail.weight < Weight.DEFECT ? { ...trail, weight: Weight.NEAR } : trail;
    return trail?.cause.reason === 'ill-typed' ? trail : undefined;
  }

  /** Each member can be had. That some do not hold yet is then no fault. */
  private withAllMembers(state: State, filling: Bindings): Trail | undefined {
    const trail = whyNoMatch(this.replay, state, this.span, filling);
    return trail && (trail.awaitsGoal === true || trail.weight < Weight.CONDITION) ? undefined : trail;
  }

  private *throughModels(target: Claim, asker: Asker): Found {
    const { replay, reasoner } = this;
    const trails: (Trail | undefined)[] = [];
    const able = this.models.filter((object) => {
      const right = patternsOf(object)[1];
      const effect = filled(payloadOf(right));
      return target.negated && !isNegated(right)
        ? false
        : isNegated(right) === target.negated && mayMatch(target.payload, effect);
    });
    for (const object of able) {
      const model = replay.schemaOf(object);
      const link = {
        text: `${object.name} could bring about ${sayClaim(target)}.`,
        location: replay.places.of(patternsOf(object)[1]),
      };
      const bindings = model instanceof Model ? model.matchRight(target) : undefined;
      const fault = whyInactive(replay, object, reasoner.host);
      trails.push(
        via(
          link,
          fault ?? (model instanceof Model && bindings ? yield* this.throughModel(model, bindings, target) : undefined),
        ),
      );
    }
    if (able.length > 0) return likeliest([...trails, this.unsensed(target, asker, true)]);
    const trail = this.unmodelled(target, asker);
    return trail && { ...trail, unmodelled: target.payload };
  }

  /** Where the senses work and only report another value, what lacks is a way to change it. */
  private unmodelled(target: Claim, asker: Asker): Trail | undefined {
    const [unsensed, noModel] = [this.unsensed(target, asker, false), this.withoutModel(target, asker)];
    const isKnown = this.reasoner.knowledge.about(target.payload, 'real').length > 0;
    const isPlainMiss =
      unsensed?.cause.reason === 'no-input' && unsensed.chain.length === 0 && unsensed.weight < Weight.NEAR;
    if (!isKnown || !isPlainMiss) return likeliest([unsensed, noModel]);
    const nextStep =
      'Add a model that brings it about, or let the agent learn one. If it should hold already, correct the pattern or the input.';
    return seeFirst(ending({ ...noModel.cause, nextStep }, unsensed.weight), unsensed.cause.related);
  }

  /** Where a model could change it, only the lack of any value at all is a fault of the senses. */
  private unsensed(target: Claim, { schema, location }: Asker, canChange: boolean): Trail | undefined {
    const isKnown = this.reasoner.knowledge.about(target.payload, 'real').length > 0;
    if (schema === undefined || (canChange && isKnown)) return undefined;
    const claim = canChange ? { negated: false, payload: subjectOf(target.payload) } : target;
    const trail = whyNoInput(this.replay, needOfFact(schema, claim, location, this.span));
    if (trail === undefined || trail.awaitsGoal === true) return undefined;
    // What a drive wants is not expected to be there, unless it was made and lost on the way.
    const isLost = ['other-group', 'not-salient', 'no-view'].includes(trail.cause.reason) && trail.chain.length === 1;
    if (schema instanceof Model && schema.kind === 'top-level' && (canChange || !isLost)) return undefined;
    // That nothing at all is known of a subject is less likely to be meant than that it has another value.
    return isKnown ? trail : { ...trail, weight: trail.weight + 0.25 };
  }

  private withoutModel(target: Claim, { location }: Asker): Trail {
    const { replay, reasoner } = this;
    const effectOf = (model: MemoryObject): Claim['payload'] => filled(payloadOf(patternsOf(model)[1]));
    const alike = this.models.filter((model) => !isUnrelated(target.payload, effectOf(model)));
    const closest = nearest(target.payload, alike, effectOf);
    const present = reasoner.knowledge.about(target.payload, 'real').at(-1);
    return ending({
      reason: 'no-model',
      text: `No model has ${sayClaim(target)} on its right side${present ? `, and now ${sayClaim(present)} holds` : ''}.`,
      location,
      nearestMiss:
        closest &&
        `${closest.name} gives ${say(effectOf(closest))}: ${sayDifferences(target.payload, effectOf(closest))}.`,
      related: [
        ...(closest
          ? [{ text: `the right side of ${closest.name}`, location: replay.places.of(patternsOf(closest)[1]) }]
          : []),
        ...(present ? groundsOf(replay, present) : []),
      ],
      nextStep: 'Add a model that brings it about, let the agent learn one, or make it hold from the start.',
    });
  }

  private whyUnusable(model: Model, bindings: Bindings, { confidence }: Claim): Trail | undefined {
    const { replay } = this;
    const fault = whyUnsure(replay, model, confidence) ?? wrongCount(replay, model);
    return fault ?? (model.canChainBackward(bindings) ? undefined : whyNoChaining(replay, model, bindings));
  }

  private *throughModel(model: Model, bindings: Bindings, target: Claim): Found {
    const fault = unfilledTemplate(this.replay, model) ?? this.whyUnusable(model, bindings, target);
    // A goal that leaves a value open cannot be worked back from, which is no fault of the model.
    const isVague = model.right.payloadSlots.some((slot) => bindings[slot] === undefined);
    if (fault) return isVague && fault.cause.reason === 'unbound-value' ? { ...fault, weight: Weight.DEAD_END } : fault;
    if (!needsWeakEntry(model)) return yield* this.step(model, bindings, target, this.reasoner.knowledge);
    const trails: (Trail | undefined)[] = [];
    for (const requirement of model.requirements.filter(({ kind }) => kind === 'weak-requirement')) {
      trails.push(
        via(
          enabling(this.replay, requirement, model),
          yield* this.throughRequirement(requirement, model, bindings, target),
        ),
      );
    }
    return likeliest(trails);
  }

  private *throughRequirement(requirement: Model, model: Model, bindings: Bindings, target: Claim): Found {
    const { replay } = this;
    const fault = whyInactive(replay, requirement.object) ?? wrongCount(replay, requirement);
    const wanted = model.requirementGoal(bindings, target.confidence);
    if (fault || wanted === undefined) return fault;
    const given = requirement.matchRight(wanted);
    if (given === undefined) return wrongOrder(replay, requirement) ?? this.forOthers(requirement, wanted);
    const unusable = this.whyUnusable(requirement, given, target);
    if (unusable)
      return unusable.cause.reason === 'deadline' ? alsoSee(unusable, timingGuardsOf(replay, model)) : unusable;
    const condition = requirement.abduce(given, target.confidence);
    if (condition === undefined) return whyNoCause(replay, requirement, { bindings: given, entry: undefined });
    const world = yield* this.worldWith(condition);
    const trail = world ? yield* this.step(model, bindings, target, world) : yield* this.swapped(requirement, given);
    if (world && trail === undefined) return undefined;
    return wrongOrder(replay, requirement) ?? trail ?? (yield* this.throughLeft(requirement, condition));
  }

  private *throughLeft(model: Model, cause: Claim): Found {
    const { location } = sideOf(this.replay, model, 'left');
    return via(
      { text: `${model.object.name} needs ${sayClaim(cause)}.`, location },
      yield* this.explain(cause, { schema: model, location }),
    );
  }

  private forOthers(requirement: Model, wanted: Claim): Trail {
    const offered = filled(requirement.payloads[1] ?? null);
    return ending(
      {
        reason: 'missing-requirement',
        text: `${requirement.object.name} cannot give ${say(wanted.payload)}.`,
        location: sideOf(this.replay, requirement, 'right').location,
        nearestMiss: `It gives ${say(offered)}: ${sayDifferences(wanted.payload, offered)}.`,
        nextStep: 'Add a requirement for these values, or widen this one.',
      },
      Weight.NEAR,
    );
  }

  /** Its condition would hold now if two of its values changed places. */
  private *swapped(requirement: Model, given: Bindings): Found {
    const { replay, reasoner } = this;
    const { payloadSlots: slots, buildPayload } = requirement.left;
    if (!hasRole(requirement.payloads[0], 'icst') || hasCalleesNames(replay, requirement)) return undefined;
    const trials = slots.flatMap((a, i) =>
      slots.slice(i + 1).map((b) => buildPayload(given.with(a, given[b]).with(b, given[a]))),
    );
    const facts = reasoner.knowledge.facts(buildPayload(requirement.newBindings()));
    const actual = facts.find((fact) => trials.some((trial) => mayMatch(trial, fact.payload)));
    const [blamed, ...related] = argumentLists(replay, requirement);
    if (actual === undefined) return undefined;
    const mixUp = ending(
      {
        reason: 'arguments-differ',
        text: `${requirement.object.name} asks for ${say(buildPayload(given))}, which holds only with two values swapped.`,
        location: blamed?.location,
        nearestMiss: `${say(actual.payload)} holds.`,
        related,
        nextStep: 'Put the values of its icst and its imdl in the order of the state and the model.',
      },
      Weight.CONDITION - 0.5,
    );
    const condition = requirement.abduce(given, 1);
    const deeper = condition && (yield* this.throughLeft(requirement, condition));
    // Values in each other's places are just what makes sound guards ill-typed.
    return deeper?.cause.reason === 'ill-typed' ? { ...mixUp, weight: Weight.DEFECT } : likeliest([mixUp, deeper]);
  }

  /** A command can be given at will. Any other cause must be brought about first. */
  private *step(model: Model, bindings: Bindings, target: Claim, enabled: World): Found {
    const { replay, span } = this;
    const [grant] = model.kind === 'command' ? [] : checkRequirements(model, bindings, enabled).granted;
    const cause = grant && model.abduce(grant.bindings, target.confidence);
    if (cause && !(yield* this.worldWith(cause)))
      return wrongOrder(replay, model) ?? (yield* this.throughLeft(model, cause));
    return whyStepFails({ replay, world: enabled, span }, model, bindings, target);
  }
}
