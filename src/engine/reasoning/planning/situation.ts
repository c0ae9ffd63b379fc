/**
 * One frame of an imagined future: the real facts, carried forward, with the changes that a plan has made to them.
 *
 * Only the changes are stored. Instances of states and entries of requirements are worked out when a model asks for
 * them, so facts that the plan does not touch cost nothing.
 */
import { makeClaim, isOver, type Claim } from '../../terms/claim.ts';
import { agrees, contradicts } from '../../terms/evidence.ts';
import { valuesMatch } from '../../terms/matching.ts';
import { hasRole, type Value } from '../../terms/value.ts';
import { Belief } from '../belief.ts';
import { fire } from '../firing.ts';
import { targetKey } from '../goals.ts';
import type { Model } from '../model.ts';
import type { Reasoner } from '../reasoner.ts';
import { checkRequirements } from '../requirements.ts';
import type { World } from '../world.ts';

/** How many frames back a requirement that takes effect with a delay is looked for. */
const LONGEST_DELAY = 8;

export class Situation implements World {
  /** The command that led here, if any. */
  step: Belief | undefined;
  /** What has come about in this frame. */
  readonly effects: Belief[] = [];
  /** What holds because of the plan, from this frame and earlier ones. */
  changes: readonly Belief[];
  /** What is predicted for later frames. */
  pending: readonly Belief[] = [];
  /** The real facts that no longer hold. */
  private defeated: readonly Belief[];
  /** Requirements can have requirements, in a circle too. */
  private readonly asking = new Set<Model>();

  constructor(
    private readonly reasoner: Reasoner,
    readonly previous: Situation | undefined,
    readonly afterUs: number,
    readonly beforeUs: number,
  ) {
    this.changes = previous?.changes ?? [];
    this.defeated = previous?.defeated ?? [];
  }

  /**
   * Lets the predictions that are due by this frame take effect, and keeps the others for later.
   * @returns whether anything changed
   */
  absorb(predictions: readonly Belief[]): boolean {
    const isDue = ({ afterUs }: Belief): boolean => afterUs < this.beforeUs - this.reasoner.tolerance.timeUs;
    this.pending = [...this.pending, ...predictions.filter((prediction) => !isDue(prediction))];
    const due = predictions.filter(isDue).sort((a, b) => a.afterUs - b.afterUs);
    return due.filter((effect) => this.apply(effect)).length > 0;
  }

  facts(payload: Value): readonly Belief[] {
    const { base, knowledge, tolerance, nowUs } = this.reasoner;
    if (hasRole(payload, 'cmd') || hasRole(payload, 'imdl')) return [];
    const state = base.stateNamedBy(payload);
    if (state) {
      const bindings = state.newBindings();
      return state.isActive && state.code.matchInstance(payload, bindings, tolerance)
        ? state.instancesIn(this, bindings)
        : [];
    }
    const facts: Belief[] = [];
    for (const fact of knowledge.facts(payload)) {
      if (fact.footing === 'real' && !isOver(fact, nowUs) && !this.defeated.includes(fact))
        facts.push(this.carry(fact, fact.order));
    }
    for (const [i, change] of this.changes.entries()) {
      if (valuesMatch(change.payload, payload, tolerance)) facts.push(this.carry(change, knowledge.version + 1 + i));
    }
    return facts;
  }

  entries(model: Model, instance: Value): readonly Belief[] {
    if (this.asking.has(model)) return [];
    this.asking.add(model);
    const isDelayed = (entry: Belief): boolean => entry.afterUs > (entry.from[0]?.afterUs ?? Infinity);
    const entries = this.reasoner.knowledge.entries(model, instance).filter(isDelayed);
    for (const requirement of model.requirements) {
      if (!requirement.isActive) continue;
      const frames = requirement.code.forward.isEmpty ? [this] : this.recent();
      for (const frame of frames) entries.push(...frame.consequences(requirement, instance));
    }
    this.asking.delete(model);
    return entries;
  }

  /** What a model concludes from the facts of this frame, as far as it could match `wanted`. */
  consequences(model: Model, wanted: Value): Belief[] {
    const known = model.newBindings();
    if (!model.right.matchPayload(wanted, known, this.reasoner.tolerance)) return [];
    for (const slot of model.left.payloadSlots) if (model.code.forward.assigns(slot)) known[slot] = undefined;
    return this.facts(model.left.buildPayload(known)).flatMap((input) => {
      const bindings = input.negated === model.left.negated ? model.matchLeft(input) : undefined;
      const firings = bindings ? fire(model, input, checkRequirements(model, bindings, this).granted) : [];
      return firings.map(({ effect }) => effect);
    });
  }

  /** Equal for situations in which the same holds and the same is yet to come, however they were reached. */
  key(): string {
    const undone = this.defeated.map(targetKey);
    const made = this.changes.map(targetKey);
    const parts = [
      ...made.filter((key) => !undone.includes(key)),
      ...undone.filter((key) => !made.includes(key)).map((key) => `-${key}`),
      ...this.pending.map((belief) => `${belief.afterUs - this.afterUs} ${targetKey(belief)}`),
    ];
    return parts.sort().join();
  }

  /** Of two effects for the same time that contradict each other, the more confident stands. */
  private apply(effect: Belief): boolean {
    const { knowledge, tolerance } = this.reasoner;
    const isOpposed = (other: Claim): boolean => contradicts(other, effect, tolerance);
    const replaces = (other: Claim): boolean => agrees(other, effect, tolerance) || isOpposed(other);
    if (this.effects.some((other) => agrees(other, effect, tolerance) && this.changes.includes(other))) return false;
    const isOutweighed = (other: Claim): boolean =>
      other.afterUs === effect.afterUs && other.confidence > effect.confidence;
    if (this.effects.some((other) => isOutweighed(other) && isOpposed(other))) return false;
    const defeated = knowledge
      .about(effect.payload, 'real')
      .filter((fact) => replaces(fact) && !this.defeated.includes(fact));
    if (defeated.length > 0) this.defeated = [...this.defeated, ...defeated];
    // A model that predicts rival values does not know which will come. The plan may hope for either.
    const isAlternative = (other: Belief): boolean =>
      other.by === effect.by && other.afterUs === effect.afterUs && other.confidence === effect.confidence;
    this.changes = [
      ...this.changes.filter((change) => !replaces(change) || (isOpposed(change) && isAlternative(change))),
      effect,
    ];
    this.effects.push(effect);
    return true;
  }

  private carry(fact: Belief, order: number): Belief {
    const claim = makeClaim(fact.negated, fact.payload, this.afterUs, this.beforeUs, fact.confidence);
    const carried = new Belief(claim, 'simulated', 'input', undefined);
    carried.original = fact;
    carried.order = order;
    return carried;
  }

  /** The imagined frames up to this one, oldest first. The present one has its real entries. */
  private recent(count: number = LONGEST_DELAY): Situation[] {
    return this.previous === undefined || count === 0 ? [] : [...this.previous.recent(count - 1), this];
  }
}
