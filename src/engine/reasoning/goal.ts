import type { MemoryObject } from '../executive/object.ts';
import type { Claim } from '../terms/claim.ts';
import type { Belief } from './belief.ts';
import { Cascade } from './cascade.ts';
import type { Model } from './model.ts';

/** The `mode` of a `sim`. */
export const SimMode = { ROOT: 0, OPTIONAL: 1 } as const;

/** What all the goals that follow from one first goal share. */
interface Chaining {
  /** The targets already raised, which keeps chaining out of loops. */
  readonly raised: Set<string>;
  readonly cascade: Cascade;
}

const NO_GROUNDS: readonly Belief[] = [];

/** A goal of `self`, with the claim that it wants to be true. */
export class Goal {
  /** On a model's own `imdl`: it asks the requirements to enable the model, not the model to fire. */
  isRequirement = false;
  /** A simulation looks after it, so the models leave it alone. */
  isSimulated = false;
  /** Some model has taken it up. */
  isTaken = false;
  /** Some model was enabled for it, and has gone on to its cause. */
  isServed = false;
  /** The model whose L it asks for. */
  causeOf: Model | undefined = undefined;
  /** For the trace: the entry that says what an adopted goal is to be. */
  grounds: readonly Belief[] = NO_GROUNDS;
  /** The first of those that it serves, or itself. */
  private readonly first: Goal;
  private chaining: Chaining | undefined = undefined;

  constructor(
    readonly target: Claim,
    /** The fact that wraps it. */
    readonly object: MemoryObject,
    readonly parent: Goal | undefined,
  ) {
    this.first = parent?.first ?? this;
    object.note = this;
  }

  /** Made on demand, since a goal that is simulated raises none by chaining. */
  get chain(): Chaining {
    return (this.first.chaining ??= { raised: new Set(), cascade: new Cascade('goal') });
  }

  get isValid(): boolean {
    if (this.object.dead) return false;
    for (let goal = this.parent; goal; goal = goal.parent) if (goal.object.dead) return false;
    return true;
  }
}
