/** A faculty's subscriptions. They stand in their groups' indexes as a program's patterns do, and only while it runs. */
import type { Reducer } from '../executive/controller.ts';
import type { Executive } from '../executive/executive.ts';
import { Group } from '../executive/group.ts';
import type { MemoryObject } from '../executive/object.ts';
import type { View } from '../executive/view.ts';
import { claimOf } from '../terms/claim.ts';
import type { StandardClass } from '../terms/classes.ts';
import { valuesMatch, type Tolerance } from '../terms/matching.ts';
import { isSimulated } from '../terms/operators.ts';
import type { IndexNode } from '../terms/pattern-index.ts';
import { Expression, hasRole, ObjectValue, partsOf, Wildcard, type Value } from '../terms/value.ts';
import type { Heard, Outcome } from './faculty.ts';

interface Subscription {
  readonly group: Group;
  readonly outline: Value;
  readonly hear: (input: View) => void;
}

const SIGNS = ['fact', '|fact'] as const;
const WRAPPERS = { fact: undefined, prediction: 'pred', goal: 'goal' } as const;

export class Hearing {
  /** What the faculty has produced. */
  readonly own = new WeakSet<ObjectValue>();
  private readonly subscriptions: Subscription[] = [];
  private entries: [Group, IndexNode<Reducer>, Reducer][] | undefined;

  constructor(
    private readonly executive: Executive,
    private readonly view: View,
    private readonly tolerance: Tolerance,
  ) {}

  on(what: keyof typeof WRAPPERS, pattern: Value, hear: (heard: Heard, input: View) => void): void {
    const wrapper = WRAPPERS[what];
    const take = (input: View): void => {
      const { object } = input;
      const heard = wrapperOf(object) === wrapper ? this.read(object, pattern) : undefined;
      if (heard) hear(heard, input);
    };
    for (const sign of SIGNS) {
      const fact = this.shape(sign, pattern);
      const outline = wrapper ? this.shape('fact', this.shape(wrapper, fact)) : fact;
      this.add({ group: this.view.host, outline, hear: take });
    }
  }

  onOutcome(pattern: Value, hear: (outcome: Outcome) => void): void {
    const seen = new WeakSet<MemoryObject>();
    const take = ({ object }: View): void => {
      const [subject] = partsOf(object.members[0]);
      if (!(subject instanceof ObjectValue) || seen.has(object)) return;
      seen.add(object);
      const heard = this.read(subject, pattern);
      const of = wrapperOf(subject) === 'pred' ? 'prediction' : 'goal';
      if (heard) hear({ ...heard, of, success: object.cls.role === 'fact' });
    };
    for (const group of new Set([this.view.host, this.executive.objects.labelled('stdin')])) {
      if (!(group instanceof Group)) continue;
      for (const sign of SIGNS) this.add({ group, outline: this.shape(sign, this.shape('success')), hear: take });
    }
  }

  wake(): void {
    this.entries = [];
    for (const subscription of this.subscriptions) this.enter(subscription);
  }

  sleep(): void {
    for (const [group, handle, reducer] of this.entries ?? []) group.programs.remove(handle, reducer);
    this.entries = undefined;
  }

  private add(subscription: Subscription): void {
    this.subscriptions.push(subscription);
    this.enter(subscription);
  }

  private enter({ group, outline, hear }: Subscription): void {
    const { order, object: subject } = this.view;
    const reduce = (input: View): void => (this.entries ? hear(input) : undefined);
    const reducer = { order, subject, reduce };
    this.entries?.push([group, group.programs.add(outline, reducer), reducer]);
  }

  /** The fact itself, or the target of the prediction or goal that it states. */
  private read(object: ObjectValue, pattern: Value): Heard | undefined {
    const [payload = null] = object.members;
    if (this.own.has(object) || isSimulated(payload)) return undefined;
    const claim = claimOf(wrapperOf(object) ? partsOf(payload)[0] : object);
    return claim && valuesMatch(pattern, claim.payload, this.tolerance) ? { ...claim, id: object.id } : undefined;
  }

  private shape(name: StandardClass, ...members: Value[]): Expression {
    return new Expression(this.executive.objects.classNamed(name), [...members, Wildcard.REST]);
  }
}

function wrapperOf({ members: [payload] }: ObjectValue): 'pred' | 'goal' | undefined {
  if (hasRole(payload, 'pred')) return 'pred';
  return hasRole(payload, 'goal') ? 'goal' : undefined;
}
