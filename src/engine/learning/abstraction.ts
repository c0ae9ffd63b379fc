/** Turns facts into patterns. Equal values get the same variable, and that is what links the two sides of a model. */
import type { ObjectStore } from '../executive/object-store.ts';
import { exposedVariables } from '../reasoning/schema.ts';
import { valuesMatch, type Tolerance } from '../terms/matching.ts';
import { comparedMembers, isOpen } from '../terms/pattern-index.ts';
import { Timestamp } from '../terms/time.ts';
import { Expression, hasRole, isSet, membersOf, Variable, Wildcard, type Value } from '../terms/value.ts';
import { wordOf } from './naming.ts';
import { isTransparent, isValue, isWish } from './values.ts';

/** The two timing variables of a pattern. */
export type Timings = readonly [after: Variable, before: Variable];

export class Abstraction {
  /** What a `(ti …)` in a payload becomes. Any other time gets a variable of its own. */
  private interval: Timings | undefined;
  /** Newest first, so that a variable that was introduced on purpose wins over an older one of equal value. */
  private readonly bound: { readonly variable: Variable; readonly value: Value }[] = [];
  private readonly names = new Set<string>();

  constructor(
    private readonly objects: ObjectStore,
    private readonly tolerance: Tolerance,
    /** The values that it leaves as they are. */
    private readonly keeps: (value: Value) => boolean = () => false,
  ) {}

  /** A new variable that stands for no value. */
  private fresh(stem: string): Variable {
    let name = stem;
    for (let n = 2; this.names.has(name) || this.objects.labelled(name); n++) name = `${stem}${n}`;
    const index = this.names.size;
    this.names.add(name);
    return new Variable(name, index);
  }

  timings(stem: string): Timings {
    return [this.fresh(`${stem}After`), this.fresh(`${stem}Before`)];
  }

  /** Timings that also stand for each `(ti …)` in the payloads that follow. */
  intervalTimings(stem: string): Timings {
    this.interval = this.timings(stem);
    return this.interval;
  }

  /** A new variable that stands for this value from now on, even if an earlier one has an equal value. */
  introduce(value: Value, stem: string): Variable {
    const variable = this.fresh(stem);
    this.bound.unshift({ variable, value });
    return variable;
  }

  /** Open for a variable that stands for none. */
  valueOf(variable: Variable): Value {
    const found = this.bound.find((each) => each.variable === variable);
    return found ? found.value : Wildcard.ONE;
  }

  /** `stem` is the name for a variable, if the value is given one. */
  payload(value: Value, stem: string = 'Value'): Value {
    if (isValue(value))
      return this.keeps(value) ? value : this.variableFor(value, hasRole(value, 'ent') ? 'Thing' : stem);
    if (isOpen(value) || value instanceof Timestamp) return this.fresh(stem);
    if (isSet(value)) return value.map((member) => this.payload(member, stem));
    if (isWish(value)) return this.withLeading(value, [this.payload(value.members[0] ?? null)]);
    if (hasRole(value, 'goal'))
      return this.withLeading(value, membersOf(this.payload(value.members.slice(0, 2), 'Aim')));
    if (!isTransparent(value)) return value;
    if (value.cls.role === 'ti' && this.interval) return new Expression(value.cls, [...this.interval]);
    const compared = comparedMembers(value);
    const members = value.members.map((member, i) =>
      i < compared ? this.member(value, member, i, stem) : Wildcard.ONE,
    );
    return new Expression(value.cls, members);
  }

  /** Its confidence and threshold are wildcards. */
  pattern(negated: boolean, payload: Value, timings: Timings): Expression {
    return new Expression(this.objects.classNamed(negated ? '|fact' : 'fact'), [
      payload,
      ...timings,
      Wildcard.ONE,
      Wildcard.ONE,
    ]);
  }

  /** The other members are wildcards. */
  private withLeading({ cls, members }: Expression, leading: readonly Value[]): Expression {
    return new Expression(cls, [...leading, ...members.slice(leading.length).map(() => Wildcard.ONE)]);
  }

  private variableFor(value: Value, stem: string): Variable {
    const equal = this.bound.find((each) => valuesMatch(each.value, value, this.tolerance));
    return equal?.variable ?? this.introduce(value, stem);
  }

  /** A reading's value is named after its attribute, and an instance's arguments as its state or model names them. */
  private member({ cls: { role }, members }: Expression, member: Value, position: number, stem: string): Value {
    if (role === 'mk.val') return this.payload(member, stemOf(members[1]));
    const [schema] = members;
    if (!(schema instanceof Expression) || !isSet(member))
      return this.payload(member, role === 'cmd' ? 'Amount' : stem);
    const [template, patterns] = [membersOf(schema.members[0]), membersOf(schema.members[1])];
    const parameters = position === 1 ? template : exposedVariables(template, patterns);
    return member.map((argument, i) => {
      const parameter = parameters[i];
      return this.payload(argument, parameter instanceof Variable ? capitalised(parameter.name) : stem);
    });
  }
}

function capitalised(word: string): string {
  return word.replace(/^./, (initial) => initial.toUpperCase());
}

/** The name for a variable that holds the value of an attribute. */
export function stemOf(attribute: Value | undefined): string {
  return capitalised(wordOf(attribute) ?? 'value');
}
