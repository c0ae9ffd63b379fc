/**
 * A composite state holds when facts fill all its patterns, agree on its variables and overlap in time.
 *
 * It keeps no partial matches. Each join asks the world's index for the facts that fit what is bound so far, so its
 * cost follows the facts that share a symbol with the input.
 */
import { RUN_LIMITS } from '../settings/run-limits.ts';
import { WORK_COSTS } from '../settings/work-costs.ts';
import { makeClaim, type Claim } from '../terms/claim.ts';
import type { Bindings } from '../terms/evaluate.ts';
import { intervalsMeet, keyOf } from '../terms/matching.ts';
import { membersOf, type Value } from '../terms/value.ts';
import { Belief, isUnreal } from './belief.ts';
import type { FactPattern } from './fact-pattern.ts';
import { interchangeablePatterns } from './interchangeable.ts';
import { Schema } from './schema.ts';
import type { World } from './world.ts';

interface Join {
  readonly bindings: Bindings;
  /** By pattern. */
  readonly members: readonly (Belief | undefined)[];
  readonly afterUs: number;
  readonly beforeUs: number;
}

/** A reduction pays for this many combinations. Were the rest free, the budgeted clock would not bound a run's wall time. */
const PAID_STEPS = 1000;

export class State extends Schema {
  private stepsLeft = 0;
  /** Where every input starts from. Extending a join leaves it as it is. */
  private unfilled: Join | undefined = undefined;
  private interchangeable: readonly (readonly number[])[] | undefined = undefined;

  /**
   * The instances that an input completes. Only older facts join it, so each instance is found once. Interchangeable
   * patterns are filled oldest first, or n of them would be tried in n! orders.
   */
  instancesWith(input: Belief, world: World): Belief[] {
    const complete: Join[] = [];
    this.stepsLeft = RUN_LIMITS.joinSteps;
    this.interchangeable ??= this.findInterchangeable();
    const { patterns } = this.code;
    const empty = (this.unfilled ??= this.emptyJoin(this.newBindings()));
    for (let i = 0; i < patterns.length; i++) {
      const peers = this.interchangeable[i]!;
      if (peers[peers.length - 1] !== i) continue;
      const join = this.extend(empty, patterns[i]!, i, input);
      if (join === undefined) continue;
      this.lastMatchUs = this.reasoner.nowUs;
      this.complete(join, world, input, complete);
    }
    return this.instancesOf(complete);
  }

  /** The values that one of its instances gives its variables. */
  bindingsOf(instance: Belief): Bindings {
    const bindings = this.newBindings();
    this.code.matchInstance(instance.payload, bindings, this.reasoner.tolerance);
    this.code.patterns[0]?.setInterval(bindings, instance.afterUs, instance.beforeUs);
    return bindings;
  }

  /** What the other members must be, if a payload is to be the member `at`. */
  partnersOf(at: number, payload: Value): Value[] {
    const [{ patterns }, bindings] = [this.code, this.newBindings()];
    if (patterns[at]?.matchPayload(payload, bindings, this.reasoner.tolerance) !== true) return [];
    return patterns.toSpliced(at, 1).map(({ buildPayload }) => buildPayload(bindings));
  }

  /** The instances that hold in a world and agree with some bindings. */
  instancesIn(world: World, bindings: Bindings): Belief[] {
    const complete: Join[] = [];
    this.stepsLeft = RUN_LIMITS.joinSteps;
    this.complete(this.emptyJoin(bindings), world, undefined, complete);
    return this.instancesOf(complete);
  }

  /**
   * The bindings themselves, and each way in which facts that hold can fill some of their gaps.
   * That is how a plan learns which objects could stand for a variable.
   */
  fillings(world: World, bindings: Bindings): Bindings[] {
    this.stepsLeft = RUN_LIMITS.joinSteps;
    const joins = [this.emptyJoin(bindings)];
    const keys = new Set<string>().add(keyOf(this.code.buildInstance(bindings)));
    const { patterns } = this.code;
    for (let i = 0; i < patterns.length; i++) {
      const count = joins.length;
      for (let n = 0; n < count; n++) this.addFillings(joins[n]!, i, world, joins, keys);
    }
    return joins.map((join) => join.bindings);
  }

  /** The bindings for a goal on an instance, once the backward guards have run. */
  matchGoal(goal: Claim): Bindings | undefined {
    const bindings = this.newBindings();
    this.code.patterns[0]?.setInterval(bindings, goal.afterUs, goal.beforeUs);
    const { tolerance, executive } = this.reasoner;
    const matches = this.code.matchInstance(goal.payload, bindings, tolerance);
    return matches && this.code.backward.run(bindings, executive) ? bindings : undefined;
  }

  /** What a goal on an instance asks of each member. Axioms are left out, since nothing can change them. */
  memberGoals(bindings: Bindings, goal: Claim): { claim: Claim; pattern: FactPattern }[] {
    const goals: { claim: Claim; pattern: FactPattern }[] = [];
    const { patterns } = this.code;
    for (let i = 0; i < patterns.length; i++) {
      const pattern = patterns[i]!;
      const payload = pattern.buildPayload(bindings);
      if (this.reasoner.isAxiom(payload)) continue;
      const negated = pattern.negated !== goal.negated;
      goals.push({ claim: makeClaim(negated, payload, goal.afterUs, goal.beforeUs, goal.confidence), pattern });
    }
    return goals;
  }

  /** `keys` has what each of the `joins` says, so that none is added twice. */
  private addFillings(join: Join, at: number, world: World, joins: Join[], keys: Set<string>): void {
    const { patterns, buildInstance } = this.code;
    const pattern = patterns[at]!;
    const facts = world.facts(pattern.buildPayload(join.bindings));
    for (let i = 0; i < facts.length; i++) {
      const fact = facts[i]!;
      const longer = fact.footing === 'real' ? this.extend(join, pattern, at, fact) : undefined;
      if (longer && keys.add(keyOf(buildInstance(longer.bindings))).size > joins.length) joins.push(longer);
    }
  }

  private findInterchangeable(): number[][] {
    const [template = null, written, forward = null] = this.object.members;
    return interchangeablePatterns(membersOf(written), [template, forward]);
  }

  private emptyJoin(bindings: Bindings): Join {
    return { bindings, members: this.code.patterns.map(() => undefined), afterUs: -Infinity, beforeUs: Infinity };
  }

  private extend(join: Join, pattern: FactPattern, at: number, fact: Belief): Join | undefined {
    if (--this.stepsLeft < 0) return this.giveUp();
    if (RUN_LIMITS.joinSteps - this.stepsLeft > PAID_STEPS) this.reasoner.executive.meter.spend(WORK_COSTS.match);
    if (!couldJoin(join, pattern, fact)) return undefined;
    const identity = fact.original ?? fact;
    const { members } = join;
    for (let i = 0; i < members.length; i++) if ((members[i]?.original ?? members[i]) === identity) return undefined;
    const bindings = join.bindings.slice();
    if (!pattern.matchPayload(fact.payload, bindings, this.reasoner.tolerance)) return undefined;
    const afterUs = Math.max(join.afterUs, fact.afterUs);
    const beforeUs = Math.min(join.beforeUs, fact.beforeUs);
    return { bindings, members: members.with(at, fact), afterUs, beforeUs };
  }

  private complete(join: Join, world: World, input: Belief | undefined, found: Join[]): void {
    const at = this.nextPattern(join);
    if (at < 0) return void found.push(join);
    const pattern = this.code.patterns[at]!;
    const facts = world.facts(pattern.buildPayload(join.bindings));
    const peers = input && this.interchangeable?.[at];
    const olderThan = input?.order ?? Infinity;
    const line = peers && peers.length > 1 ? nextInLine(facts, join, pattern, peers, at, olderThan) : facts;
    for (let i = 0; i < line.length; i++) {
      const fact = line[i]!;
      const longer = fact.order < olderThan && this.stepsLeft >= 0 ? this.extend(join, pattern, at, fact) : undefined;
      if (longer) this.complete(longer, world, input, found);
    }
  }

  /** Prefers an open pattern that shares a bound variable, since the index narrows it to a few facts. */
  private nextPattern({ members, bindings }: Join): number {
    let next = -1;
    const { patterns } = this.code;
    for (let i = 0; i < patterns.length; i++) {
      if (members[i] !== undefined) continue;
      if (holdsObject(bindings, patterns[i]!.payloadSlots)) return i;
      if (next < 0) next = i;
    }
    return next;
  }

  private instancesOf(joins: Join[]): Belief[] {
    const { patterns, forward, buildInstance } = this.code;
    const instances: Belief[] = [];
    if (joins.length > 1) joins.sort(byArrival);
    for (let i = 0; i < joins.length; i++) {
      const { bindings, members, afterUs, beforeUs } = joins[i]!;
      patterns[0]?.setInterval(bindings, afterUs, beforeUs);
      if (!isFull(members) || !forward.run(bindings, this.reasoner.executive)) continue;
      const claim = makeClaim(false, buildInstance(bindings), afterUs, beforeUs, lowestConfidence(members));
      instances.push(new Belief(claim, members.find(isUnreal)?.footing ?? 'real', 'state-matched', this, members));
    }
    return instances.length > 1 ? withoutPermutations(instances) : instances;
  }

  private giveUp(): undefined {
    const limit = RUN_LIMITS.joinSteps.toLocaleString('en');
    const explain = (): string =>
      `"${this.object.name}" tried ${limit} combinations of facts at once and left the rest. Make its patterns share variables.`;
    this.reasoner.executive.reporter.warn('join-limit', this.object.site, explain);
    return undefined;
  }
}

function isFull(members: Join['members']): members is readonly Belief[] {
  return members.length > 0 && !members.includes(undefined);
}

function lowestConfidence(facts: readonly Belief[]): number {
  let lowest = Infinity;
  for (let i = 0; i < facts.length; i++) lowest = Math.min(lowest, facts[i]!.confidence);
  return lowest;
}

function holdsObject(bindings: Bindings, slots: readonly number[]): boolean {
  for (let i = 0; i < slots.length; i++) if (typeof bindings[slots[i]!] === 'object') return true;
  return false;
}

function couldJoin({ afterUs, beforeUs }: Join, pattern: FactPattern, fact: Belief): boolean {
  return fact.negated === pattern.negated && intervalsMeet(afterUs, beforeUs, fact.afterUs, fact.beforeUs);
}

/** The facts that are newer than those in the earlier of the `peers`, and that leave enough for the later ones. */
function nextInLine(
  facts: readonly Belief[],
  join: Join,
  pattern: FactPattern,
  peers: readonly number[],
  at: number,
  olderThan: number,
): Belief[] {
  const newerThan = join.members[peers[peers.indexOf(at) - 1] ?? -1]?.order ?? -1;
  const line = facts.filter(
    (fact) => newerThan < fact.order && fact.order < olderThan && couldJoin(join, pattern, fact),
  );
  const later = peers.filter((peer) => peer > at && join.members[peer] === undefined);
  return line.slice(0, Math.max(0, line.length - later.length));
}

/** Facts that could swap patterns make one instance, with the older in the earlier pattern. */
function withoutPermutations(instances: readonly Belief[]): Belief[] {
  const byMembers = new Map<string, Belief>();
  for (const instance of instances) {
    const identity = identityOf(instance.from);
    if (!byMembers.has(identity)) byMembers.set(identity, instance);
  }
  return [...byMembers.values()];
}

/** An instance that a simulation has worked out never arrived, so it is known by its members. */
function identityOf(facts: readonly Belief[]): string {
  const identities = facts.map(({ order, by, from }) => (order > 0 ? `${order}` : `${by?.order}(${identityOf(from)})`));
  return identities.sort().join();
}

function byArrival(a: Join, b: Join): number {
  for (const [i, member] of a.members.entries()) {
    const difference = (member?.order ?? 0) - (b.members[i]?.order ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}
