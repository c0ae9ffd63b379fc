/**
 * One frame of an imagined future: the real facts, carried forward, with the changes that a plan has made to them.
 *
 * Only the changes are stored. Instances of states and entries of requirements are worked out when a model asks for
 * them, so facts that the plan does not touch cost nothing.
 *
 * Invariant: nothing here enters the real knowledge, so a simulation can affect neither the real world nor another
 * simulation. Guarded by bounded-work.test.ts.
 */
import { isOver, makeClaim } from '../../terms/claim.ts';
import { agrees, contradicts } from '../../terms/evidence.ts';
import { valuesMatch } from '../../terms/matching.ts';
import { hasRole, type Value } from '../../terms/value.ts';
import { Belief } from '../belief.ts';
import { fire, type Firing } from '../firing.ts';
import type { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import { checkRequirements } from '../requirements.ts';
import type { State } from '../state.ts';
import { targetKey } from '../target-key.ts';
import type { World } from '../world.ts';

/** Models can reuse each other, and simultaneous effects can cause each other, in a circle. */
export const LONGEST_CHAIN = 8;
/** How many frames back a requirement that takes effect with a delay is looked for. */
const LONGEST_DELAY = 8;

/** What a model concludes from one input, if its requirements allow. */
export function firingsIn(world: World, model: Model, input: Belief): Firing[] {
  const bindings = input.negated === model.left.negated ? model.matchLeft(input) : undefined;
  return bindings ? fire(model, input, checkRequirements(model, bindings, world).granted) : [];
}

export class Situation implements World {
  /** The commands that led here. */
  readonly commands: Belief[] = [];
  /** The instances of the models that those commands fired. */
  readonly firings: Belief[] = [];
  /** What has come about in this frame. */
  readonly effects: Belief[] = [];
  /** What holds because of the plan, from this frame and earlier ones. */
  changes: readonly Belief[];
  /** What is predicted for later frames. */
  pending: readonly Belief[] = [];
  /** The real facts that no longer hold. */
  private defeated: readonly Belief[];
  /** The models whose entries are being worked out. Requirements can have requirements, in a circle too. */
  private readonly asking: Model[] = [];
  private readonly keys: Map<Belief, string>;

  constructor(
    private readonly reasoner: Reasoner,
    readonly previous: Situation | undefined,
    readonly afterUs: number,
    readonly beforeUs: number,
  ) {
    this.changes = previous?.changes ?? [];
    this.defeated = previous?.defeated ?? [];
    this.keys = previous?.keys ?? new Map<Belief, string>();
  }

  /**
   * Lets the predictions that are due by this frame take effect, and keeps the others for later.
   * @returns whether anything changed
   */
  absorb(predictions: readonly Belief[]): boolean {
    const isDue = ({ afterUs }: Belief): boolean => afterUs < this.beforeUs - this.reasoner.tolerance.timeUs;
    const effectsBefore = this.effects.length;
    const due = predictions.filter(isDue);
    if (due.length < predictions.length) this.pending = this.pending.concat(predictions.filter((each) => !isDue(each)));
    if (due.length > 1) due.sort((a, b) => a.afterUs - b.afterUs);
    for (const effect of due) if (!this.isSettledAlready(effect)) this.apply(effect);
    return this.effects.length > effectsBefore;
  }

  facts(payload: Value): readonly Belief[] {
    const { base, knowledge, tolerance, nowUs } = this.reasoner;
    if (hasRole(payload, 'cmd') || hasRole(payload, 'imdl')) return [];
    const state = base.stateNamedBy(payload);
    if (state) return this.instancesOf(state, payload);
    const facts: Belief[] = [];
    const known = knowledge.facts(payload);
    for (let i = 0; i < known.length; i++) {
      const fact = known[i]!;
      const holds = fact.footing === 'real' && !isOver(fact, nowUs) && !this.defeated.includes(fact);
      if (holds) facts.push(this.carry(fact, fact.order));
    }
    for (let i = 0; i < this.changes.length; i++) {
      const change = this.changes[i]!;
      if (valuesMatch(change.payload, payload, tolerance)) facts.push(this.carry(change, knowledge.version + 1 + i));
    }
    return facts;
  }

  entries(model: Model, instance: Value): readonly Belief[] {
    if (this.asking.includes(model)) return [];
    this.asking.push(model);
    const entries = this.reasoner.knowledge.entries(model, instance).filter(isDelayed);
    const { requirements } = model;
    for (let i = 0; i < requirements.length; i++) {
      const requirement = requirements[i]!;
      if (!requirement.isActive) continue;
      // Only a forward guard can put an entry in a later frame than its input.
      const frames = requirement.code.forward.isEmpty ? [this] : this.path(LONGEST_DELAY);
      for (let n = 0; n < frames.length; n++) frames[n]!.consequences(requirement, instance, entries);
    }
    this.asking.pop();
    return entries;
  }

  /** Adds to `effects` what a model concludes from the facts of this frame, as far as it could match `wanted`. */
  consequences(model: Model, wanted: Value, effects: Belief[] = []): Belief[] {
    const known = model.newBindings();
    if (!model.right.matchPayload(wanted, known, this.reasoner.tolerance)) return effects;
    for (const slot of model.left.payloadSlots) if (model.code.forward.assigns(slot)) known[slot] = undefined;
    for (const input of this.facts(model.left.buildPayload(known))) {
      for (const { effect } of firingsIn(this, model, input)) effects.push(effect);
    }
    return effects;
  }

  /** A change as it holds in this frame. */
  carried(change: Belief): Belief {
    return this.carry(change, this.reasoner.knowledge.version + 1 + this.changes.indexOf(change));
  }

  /** Equal for situations in which the same holds and the same is yet to come, however they were reached. */
  key(): string {
    if (this.changes.length + this.defeated.length + this.pending.length === 0) return '';
    const undone = this.defeated.map((fact) => this.keyOf(fact));
    const made = this.changes.map((change) => this.keyOf(change));
    const parts = [
      ...made.filter((key) => !undone.includes(key)),
      ...undone.filter((key) => !made.includes(key)).map((key) => `-${key}`),
      ...this.pending.map((belief) => `${belief.afterUs - this.afterUs} ${this.keyOf(belief)}`),
    ];
    return parts.sort().join();
  }

  /** How many of the targets with these keys the plan has brought about. */
  countMade(targetKeys: ReadonlySet<string>): number {
    return this.changes.filter((change) => targetKeys.has(this.keyOf(change))).length;
  }

  /** The imagined frames up to this one, oldest first. The present is none of them. */
  path(mostFrames: number = Infinity): Situation[] {
    const path: Situation[] = this.previous ? [this] : [];
    for (let frame = this.previous; frame?.previous && path.length < mostFrames; frame = frame.previous)
      path.push(frame);
    return path.reverse();
  }

  private instancesOf(state: State, payload: Value): Belief[] {
    const bindings = state.newBindings();
    const matches = state.isActive && state.code.matchInstance(payload, bindings, this.reasoner.tolerance);
    return matches ? state.instancesIn(this, bindings) : [];
  }

  /** Of two effects for the same time that contradict each other, the more confident stands. */
  private isSettledAlready(effect: Belief): boolean {
    const { tolerance } = this.reasoner;
    return this.effects.some((other) =>
      agrees(other, effect, tolerance)
        ? this.changes.includes(other)
        : other.afterUs === effect.afterUs &&
          other.confidence > effect.confidence &&
          contradicts(other, effect, tolerance),
    );
  }

  private apply(effect: Belief): void {
    const { knowledge, tolerance } = this.reasoner;
    const isReplaced = (other: Belief): boolean =>
      agrees(other, effect, tolerance) || (contradicts(other, effect, tolerance) && !areAlternatives(other, effect));
    const defeated = knowledge
      .about(effect.payload, 'real')
      .filter((fact) => isReplaced(fact) && !this.defeated.includes(fact));
    if (defeated.length > 0) this.defeated = [...this.defeated, ...defeated];
    this.changes = [...this.changes.filter((change) => !isReplaced(change)), effect];
    this.effects.push(effect);
  }

  private carry(fact: Belief, order: number): Belief {
    const claim = makeClaim(fact.negated, fact.payload, this.afterUs, this.beforeUs, fact.confidence);
    const carried = new Belief(claim, 'simulated', 'input', undefined);
    carried.original = fact;
    carried.order = order;
    return carried;
  }

  /** A change is shared by all the situations that follow from it, and so is its key. */
  private keyOf(belief: Belief): string {
    let key = this.keys.get(belief);
    if (key === undefined) this.keys.set(belief, (key = targetKey(belief)));
    return key;
  }
}

/** A real entry for a later time than its input's cannot be worked out again from the facts of an imagined frame. */
function isDelayed({ afterUs, from: [input] }: Belief): boolean {
  return input !== undefined && afterUs > input.afterUs;
}

/** A model that predicts rival values does not know which will come. The plan may hope for either. */
function areAlternatives(a: Belief, b: Belief): boolean {
  return a.by === b.by && a.afterUs === b.afterUs && a.confidence === b.confidence;
}
