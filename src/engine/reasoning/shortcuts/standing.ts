/**
 * A fact that bears out an inner prediction would make the rest of the path predict again just what it has. So those
 * predictions stand, and now rest on that fact. A wave then costs each member two steps, however long the path is.
 */
import type { Claim } from '../../terms/claim.ts';
import { Expression, isSet, Labelled, ObjectValue, partsOf, Path, type Value } from '../../terms/value.ts';
import type { Belief } from '../belief.ts';
import type { Firing } from '../firing.ts';
import type { Model } from '../model.ts';
import { targetKey } from '../target-key.ts';

const FORWARD_GUARDS = 2;

/** What the members after some member have concluded from its prediction, down to the end of the path. */
export interface Tail {
  readonly head: Belief;
  readonly steps: readonly Firing[];
}

export class StandingTails {
  /** The tails that the facts of one instant have borne out. */
  private confirmed = { atUs: -1, byFact: new Map<Belief, Tail>() };
  /** The members that give the same for the same input, whenever they are asked. */
  private readonly constant: ReadonlySet<Model>;

  constructor(private readonly path: readonly Model[]) {
    this.constant = new Set(path.filter(({ object }) => !dependsOnMoment(object.members[FORWARD_GUARDS])));
  }

  /** Call before the prediction is withdrawn, which takes all that follows from it along. */
  confirm(prediction: Belief, fact: Belief, nowUs: number): void {
    const head = stepFrom(prediction)?.effect;
    const steps = head && this.stepsFrom(head);
    if (head === undefined || steps === undefined) return;
    if (this.confirmed.atUs !== nowUs) this.confirmed = { atUs: nowUs, byFact: new Map() };
    this.confirmed.byFact.set(fact, { head, steps });
  }

  /** @returns the steps that now follow from the prediction, if it says just what their first input said */
  adopt(prediction: Belief, nowUs: number): readonly Firing[] | undefined {
    const { atUs, byFact } = this.confirmed;
    const [fact] = prediction.from;
    const tail = fact && atUs === nowUs ? byFact.get(fact) : undefined;
    if (fact === undefined || tail === undefined || !isIdentical(tail.head, prediction)) return undefined;
    byFact.delete(fact);
    prediction.fired = tail.head.fired;
    tail.head.fired = undefined;
    tail.steps[0]?.effect.restOn(prediction);
    return tail.steps;
  }

  /** Only certain predictions stand: any other would come out differently as its models are rated. */
  private stepsFrom(head: Belief): Firing[] | undefined {
    const steps: Firing[] = [];
    let { beforeUs } = head;
    for (let step = stepFrom(head); step; step = stepFrom(step.effect)) {
      const { model, effect } = step;
      if (!this.constant.has(model) || model.requirements.length > 0 || effect.beforeUs < beforeUs) break;
      ({ beforeUs } = effect);
      steps.push(step);
      if (model !== this.path.at(-1)) continue;
      return effect.confidence === 1 && effect.order > 0 && effect.isValid ? steps : undefined;
    }
    return undefined;
  }
}

/** Inside a path only the next member takes a prediction. */
function stepFrom({ fired }: Belief): Firing | undefined {
  return fired?.at(-1)?.firing;
}

function isIdentical(a: Claim, b: Claim): boolean {
  const areAlike = a.afterUs === b.afterUs && a.beforeUs === b.beforeUs && a.confidence === b.confidence;
  return areAlike && targetKey(a) === targetKey(b);
}

/** Whether code reads the clock, chance or the members of an object. */
function dependsOnMoment(code: Value | undefined): boolean {
  if (code instanceof Labelled) return dependsOnMoment(code.value);
  if (code instanceof ObjectValue) return false;
  if (code instanceof Expression && (code.cls.name === '_now' || code.cls.name === 'rnd')) return true;
  return code instanceof Path || ((code instanceof Expression || isSet(code)) && partsOf(code).some(dependsOnMoment));
}
