import type { View } from '../executive/view.ts';
import { makeClaim, type Claim } from '../terms/claim.ts';
import type { Bindings } from '../terms/evaluate.ts';
import { Timestamp } from '../terms/time.ts';
import { hasRole, membersOf, Variable } from '../terms/value.ts';
import { isNegated, type FactPattern } from './fact-pattern.ts';
import type { Ranges } from './ranges.ts';
import type { Reasoner } from './reasoner.ts';
import { instantiated, Schema } from './schema.ts';
import type { PathGenerator } from './shortcuts/generator.ts';

export type ModelKind = 'top-level' | 'weak-requirement' | 'strong-requirement' | 'reuse' | 'command' | 'causal';

/** Positions among the members of a `mdl`. */
export const Rating = { STRENGTH: 5, COUNT: 6, SUCCESS_RATE: 7, PREVIOUS_RATE: 8 } as const;

/** A model says that its left pattern, L, brings about its right one, R. */
export class Model extends Schema {
  readonly kind: ModelKind;
  /** Its view in the secondary group, where it waits out a context that it does not fit. */
  secondaryView: View | undefined = undefined;
  /** Without them it holds for all values. */
  ranges: Ranges | undefined = undefined;
  /** In this run, or in the one that it was exported from. Only strong requirements are treated differently for it. */
  isLearned = false;
  /** While it is a member of a compacted path. */
  generator: PathGenerator | undefined = undefined;

  constructor(reasoner: Reasoner, view: View) {
    super(reasoner, view);
    const [left, right] = this.payloads;
    if (hasRole(right, 'ent')) this.kind = 'top-level';
    else if (hasRole(right, 'imdl')) {
      this.kind = isNegated(membersOf(this.object.members[1])[1]) ? 'strong-requirement' : 'weak-requirement';
    } else this.kind = hasRole(left, 'imdl') ? 'reuse' : hasRole(left, 'cmd') ? 'command' : 'causal';
  }

  get left(): FactPattern {
    return this.code.patterns[0] ?? this.lacksSide();
  }

  get right(): FactPattern {
    return this.code.patterns[1] ?? this.lacksSide();
  }

  get isRequirement(): boolean {
    return this.kind === 'weak-requirement' || this.kind === 'strong-requirement';
  }

  /** The model that this one enables or blocks. */
  get target(): Model | undefined {
    return this.isRequirement ? this.reasoner.base.modelNamedBy(this.payloads[1] ?? null) : undefined;
  }

  /** Those that are phased out or inactive too. */
  get requirements(): readonly Model[] {
    return this.reasoner.base.requirementsOn(this.object);
  }

  get canBeBlocked(): boolean {
    return this.requirements.some(({ kind }) => kind === 'strong-requirement');
  }

  get isPhasedOut(): boolean {
    return !this.view.running && this.secondaryView?.running === true && !this.isDeleted;
  }

  /** A weak model that is phased out has no record to stand on, so its silent failures count against it. */
  get isOnProbation(): boolean {
    return this.isPhasedOut && !this.isStrong && this.reasoner.executive.settings.weak_model_probation;
  }

  /** For a strong requirement: it was learned, and is not given the credit that a written one gets. */
  get isGuess(): boolean {
    return this.isLearned && !this.reasoner.executive.settings.learned_block_credit;
  }

  get successRate(): number {
    return this.rating(Rating.SUCCESS_RATE);
  }

  get isStrong(): boolean {
    return this.rating(Rating.STRENGTH) === 1;
  }

  rating(member: number): number {
    const value = this.object.members[member];
    return typeof value === 'number' ? value : 0;
  }

  isInRange(bindings: Bindings): boolean {
    return this.ranges?.contain(bindings, this.reasoner.tolerance) ?? true;
  }

  /** Whatever the signs. */
  matchLeft(input: Claim): Bindings | undefined {
    const bindings = this.newBindings();
    return this.left.match(input, bindings, this.reasoner.tolerance) ? bindings : undefined;
  }

  /** Whatever the signs. */
  matchRight(goal: Claim): Bindings | undefined {
    const bindings = this.newBindings();
    return this.right.match(goal, bindings, this.reasoner.tolerance) ? bindings : undefined;
  }

  /** A goal on the model's own `imdl` asks it to fire, with L in the goal's interval. */
  matchInstance(goal: Claim): Bindings | undefined {
    if (goal.negated || instantiated(goal.payload) !== this.object) return undefined;
    const bindings = this.newBindings();
    if (!this.code.matchInstance(goal.payload, bindings, this.reasoner.tolerance)) return undefined;
    this.left.setInterval(bindings, goal.afterUs, goal.beforeUs);
    bindings[this.right.afterSlot] ??= new Timestamp(goal.afterUs);
    bindings[this.right.beforeSlot] ??= new Timestamp(goal.beforeUs);
    return bindings;
  }

  /** Works out when L would have to hold, and nothing else: other values may have to come from a requirement. */
  solveLeftTimings(bindings: Bindings): boolean {
    const { backward } = this.code;
    const { executive } = this.reasoner;
    return (
      backward.solve(this.left.beforeSlot, bindings, executive) &&
      backward.solve(this.left.afterSlot, bindings, executive)
    );
  }

  /** Whether there is still time for L, and the backward guards can come to know all that they need. */
  canChainBackward(bindings: Bindings): boolean {
    if (!this.solveLeftTimings(bindings)) return false;
    const before = bindings[this.left.beforeSlot];
    return before instanceof Timestamp && before.us > this.reasoner.nowUs && this.code.backward.canRun(bindings);
  }

  /** Runs the backward guards and gives L, within the interval that the requirements left for it. */
  abduce(granted: Bindings, confidence: number): Claim | undefined {
    const allowed = this.left.build(granted, confidence, false);
    const bindings = granted.slice();
    if (allowed === undefined || !this.code.backward.run(bindings, this.reasoner.executive)) return undefined;
    if (!this.isInRange(bindings)) return undefined;
    return this.left.narrow(bindings, allowed.afterUs, allowed.beforeUs)
      ? this.left.build(bindings, confidence)
      : undefined;
  }

  /** The goal that a requirement should enable the model. It is for the template's interval if that is known, else L's. */
  requirementGoal(bindings: Bindings, confidence: number): Claim | undefined {
    const goal = this.left.build(bindings, confidence, false);
    if (goal === undefined) return undefined;
    const solved = bindings.slice();
    const after = this.templateTime(0, solved);
    const before = this.templateTime(1, solved);
    const instance = this.code.buildInstance(bindings);
    return after && before
      ? makeClaim(false, instance, after.us, before.us, confidence)
      : makeClaim(false, instance, goal.afterUs, goal.beforeUs, confidence);
  }

  /** One end of the interval that closes the template. */
  private templateTime(end: 0 | 1, bindings: Bindings): Timestamp | undefined {
    const interval = this.template.at(-1);
    const variable = hasRole(interval, 'ti') ? interval.members[end] : undefined;
    if (!(variable instanceof Variable)) return undefined;
    this.code.backward.solve(variable.index, bindings, this.reasoner.executive);
    const time = bindings[variable.index];
    return time instanceof Timestamp ? time : undefined;
  }

  private lacksSide(): never {
    throw new Error(`The model ${this.object.name} lacks a side.`);
  }
}
