import type { MemoryObject } from '../executive/object.ts';
import { claimOf } from '../terms/claim.ts';
import { isSimulated } from '../terms/operators.ts';
import { hasRole } from '../terms/value.ts';
import { Belief } from './belief.ts';
import { Goal } from './goal.ts';
import type { Reasoner } from './reasoner.ts';

/** What the objects offered in one group mean to its states and models. */
export class Inputs {
  /** For objects whose note is taken, as it is when the models of two groups are offered the same fact. */
  private readonly borrowed = new WeakMap<MemoryObject, Belief | Goal>();

  constructor(private readonly reasoner: Reasoner) {}

  beliefOf(object: MemoryObject): Belief | undefined {
    const meaning = this.meaningOf(object);
    return meaning instanceof Belief ? meaning : undefined;
  }

  /** Nothing for what is no fact, for what is simulated, and for the goals of others. */
  meaningOf(object: MemoryObject): Belief | Goal | undefined {
    const { note } = object;
    if (note instanceof Goal) return note.isSimulated ? undefined : note;
    if (note instanceof Belief && note.footing === 'simulated') return undefined;
    if (note instanceof Belief && (note.home ??= this.reasoner) === this.reasoner) return note;
    if (!object.cls.isFact) return undefined;
    const meaning = (note === undefined ? undefined : this.borrowed.get(object)) ?? this.read(object);
    if (note === undefined) object.note = meaning;
    else if (meaning) this.borrowed.set(object, meaning);
    return meaning;
  }

  private read(object: MemoryObject): Belief | Goal | undefined {
    const claim = claimOf(object);
    if (claim === undefined || isSimulated(claim.payload)) return undefined;
    const { payload } = claim;
    const isGoal = hasRole(payload, 'goal');
    const target = isGoal || hasRole(payload, 'pred') ? claimOf(payload.members[0]) : undefined;
    if (isGoal && target && payload.members[1] === this.reasoner.self) return new Goal(target, object, undefined);
    const isPrediction = target !== undefined && !isGoal;
    const belief = new Belief(isPrediction ? target : claim, isPrediction ? 'predicted' : 'real', 'input', undefined);
    belief.object = object;
    belief.home = this.reasoner;
    return belief;
  }
}
