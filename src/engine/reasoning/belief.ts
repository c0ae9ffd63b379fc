import type { MemoryObject } from '../executive/object.ts';
import type { Claim } from '../terms/claim.ts';
import { UNBOXED } from '../terms/unboxed.ts';
import type { ObjectId, Value } from '../terms/value.ts';
import type { Footing } from '../trace/event.ts';
import type { Cascade } from './cascade.ts';
import type { Fired } from './forward.ts';
import type { Schema } from './schema.ts';

/** How a belief came about. But for `input`, these are the kinds of its event in the trace. */
export type Source = 'input' | 'state-matched' | 'predicted' | 'model-fired' | 'required' | 'assumed' | 'step';

const NONE: readonly Belief[] = [];

/** A claim that reasoning holds: a fact, the target of a prediction, or the entry of a requirement. */
export class Belief implements Claim {
  readonly negated: boolean;
  readonly payload: Value;
  readonly afterUs: number = UNBOXED;
  readonly beforeUs: number = UNBOXED;
  readonly confidence: number = UNBOXED;

  /** The fact itself, or the fact that wraps the prediction. Simulated beliefs get one only if they are announced. */
  object: MemoryObject | undefined = undefined;
  /** The `mk.rdx` of the step that made it. */
  marker: MemoryObject | undefined = undefined;
  /** The reasoner whose knowledge it belongs to. */
  home: object | undefined = undefined;
  /** Rank by arrival there; 0 until it arrives. */
  order = 0;
  /** Where a simulation has carried a fact to a later time: that fact. */
  original: Belief | undefined = undefined;
  /** False for the entry of a requirement that was itself blocked or phased out: it is rated, but decides nothing. */
  hasForce = true;
  isWithdrawn = false;
  /** What models have concluded from it. */
  fired: Fired[] | undefined = undefined;
  /** The one that it is a step of, or has set off. */
  cascade: Cascade | undefined = undefined;

  constructor(
    claim: Claim,
    readonly footing: Footing,
    readonly source: Source,
    readonly by: Schema | undefined,
    /** A state's members; a model's input, then the entry that enabled it. */
    public from: readonly Belief[] = NONE,
  ) {
    this.negated = claim.negated;
    this.payload = claim.payload;
    this.afterUs = claim.afterUs;
    this.beforeUs = claim.beforeUs;
    this.confidence = claim.confidence;
  }

  /** Another input has come that leads to the very same. */
  restOn(input: Belief): void {
    this.from = this.from.with(0, input);
  }

  /** What the step that made it rested on. */
  get basis(): Footing {
    return this.source === 'predicted' || this.source === 'required' ? (this.from[0]?.footing ?? 'real') : this.footing;
  }

  /** An instance lasts as long as its members, and what follows from a prediction as long as that prediction. */
  get isValid(): boolean {
    if (this.isWithdrawn || this.object?.dead === true) return false;
    if (this.source !== 'state-matched' && this.basis !== 'predicted') return true;
    const { from } = this;
    for (let i = 0; i < from.length; i++) if (!from[i]!.isValid) return false;
    return true;
  }
}

export function isUnreal({ footing }: Belief): boolean {
  return footing !== 'real';
}

/** The ids by which the trace knows these beliefs. */
export function idsOf(beliefs: readonly Belief[]): ObjectId[] {
  return beliefs.map((belief) => (belief.original ?? belief).object?.id).filter((id) => id !== undefined);
}
