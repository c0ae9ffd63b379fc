/**
 * Compares the arguments of each `icst` and `imdl` in a pattern with the parameters of its state or model.
 *
 * A list of the wrong length is a certain fault. For the order, names alone prove nothing, since `[B: A:]` may be a
 * relation read backwards. So a list is out of order only if the way its variables are used elsewhere says so.
 */
import { exposedVariables } from '../../../reasoning/schema.ts';
import type { ReplicodeClass } from '../../../terms/classes.ts';
import {
  Binder,
  Expression,
  isSet,
  Labelled,
  membersOf,
  ObjectValue,
  Variable,
  Wildcard,
  type Value,
} from '../../../terms/value.ts';
import { argumentName, exchangeOfNames, repairOf, type ArgumentList, type Use } from './argument-order.ts';
import { isTiming, Kind, kindOf, type Kinds } from './kinds.ts';
import { append, type Found, type Survey } from './survey.ts';

export interface Misorder {
  readonly list: ArgumentList;
  /** For each place, the index of the argument that belongs there. */
  readonly order: readonly number[];
  /** The other lists that disagree with it, and might be the ones to blame. */
  readonly rivals: readonly ArgumentList[];
}

const UNKNOWN: Use = { kinds: Kind.ANY };
const TIME: Use = { kinds: Kind.TIMESTAMP };
const SUBJECT: Use = { kinds: Kind.OBJECT };
const QUANTITY: Use = { kinds: Kind.NUMBER | Kind.DURATION | Kind.TIMESTAMP | Kind.VECTOR };
const INDIFFERENT_OPERATORS: ReadonlySet<string> = new Set(['equ', 'neq', 'id', 'syn', 'is_sim', 'ins', 'red', 'fvw']);
/** Of one variable. More add nothing but work. */
const MOST_USES = 16;

export class Instances {
  readonly miscounted: ArgumentList[] = [];
  readonly misordered: Misorder[] = [];
  /** Only their names say that they are out of order. */
  readonly misnamed: Misorder[] = [];
  /** A fault in a state or model changes what it exposes, so its own instances cannot be judged. */
  private readonly faulty = new Set<Expression>();
  private readonly uses = new Map<Expression, Map<Variable, Use[]>>();
  /** They exchange the names of what they expose, so those names are no guide for their own instances. */
  private readonly renamed = new Set<Expression>();
  private readonly combinations = new Set<string>();
  private readonly exposed = new Map<Expression, readonly Value[]>();
  /** What the defined markers give as the values of each attribute. */
  private readonly attributeKinds = new Map<Value | undefined, Kinds>();

  constructor(survey: Survey) {
    for (const { cls, members } of survey.markers) {
      if (cls.role === 'mk.val')
        this.attributeKinds.set(members[1], (this.attributeKinds.get(members[1]) ?? 0) | kindOf(members[2] ?? null));
    }
    // A target is defined before its instances, so it has been judged by the time they are.
    for (const [owner, instances] of survey.instancePatterns) this.judge(owner, instances);
  }

  private judge(owner: Found, instances: readonly Expression[]): void {
    const lists = instances.flatMap((instance) => this.listsOf(owner, instance));
    const miscounted = lists.filter(({ args, parameters }) =>
      args.at(-1) === Wildcard.REST ? args.length - 1 > parameters.length : args.length !== parameters.length,
    );
    // A value in the wrong one of the two lists is one mistake.
    this.miscounted.push(...miscounted.filter((list, index) => list.instance !== miscounted[index - 1]?.instance));
    const misorder = miscounted.length === 0 ? this.misorderAmong(owner, lists) : undefined;
    if (misorder !== undefined) this.misordered.push(misorder);
    else if (miscounted.length === 0) this.misnamed.push(...this.misnamedAmong(owner, lists));
    const inherits = instances.some(({ members: [target] }) => target instanceof Expression && this.faulty.has(target));
    if (misorder !== undefined || miscounted.length > 0 || inherits) this.faulty.add(owner.code);
  }

  private listsOf(owner: Found, instance: Expression): ArgumentList[] {
    const [target, ...given] = instance.members;
    if (!(target instanceof ObjectValue) || `i${target.cls.name}` !== instance.cls.name || this.faulty.has(target))
      return [];
    const template = membersOf(target.members[0]);
    const exposed = this.exposed.get(target) ?? exposedVariables(template, membersOf(target.members[1]));
    this.exposed.set(target, exposed);
    return [template, exposed].flatMap((parameters, index) => {
      const written = given[index];
      const args = written instanceof Labelled ? written.value : written;
      return isSet(args) ? { owner, instance, target, isTemplate: index === 0, args, parameters } : [];
    });
  }

  private misorderAmong({ code }: Found, lists: readonly ArgumentList[]): Misorder | undefined {
    const uses = this.usesIn(code);
    const expected = lists.map(({ target, parameters }) =>
      parameters.map((parameter) => summary(parameter, this.usesIn(target))),
    );
    for (const [index, list] of lists.entries()) {
      for (const [place, use] of expected[index]!.entries()) note(uses, list.args[place], { ...use, list });
    }
    const suspects = lists.flatMap((list, index) => {
      if (list.args.length < 2 || list.args.includes(Wildcard.REST)) return [];
      const given = list.args.map((arg) => summary(arg, uses, list));
      const repair = repairOf(list, given, expected[index]!);
      return repair === undefined ? [] : { list, ...repair };
    });
    const blamed = suspects.find(({ isByName }) => isByName) ?? suspects.at(-1);
    return blamed && { ...blamed, rivals: suspects.filter((each) => each !== blamed).map(({ list }) => list) };
  }

  /** The first list whose names are its target's in another order, where the author otherwise keeps to such names. */
  private misnamedAmong({ code }: Found, lists: readonly ArgumentList[]): Misorder[] {
    const key = lists.map(({ target }) => target.id).join();
    // A second definition over the same states and models is most likely the way back.
    const isTwin = this.combinations.has(key);
    this.combinations.add(key);
    if (lists.some(({ target }) => this.renamed.has(target))) {
      this.renamed.add(code);
      return [];
    }
    for (const list of lists) {
      const order = exchangeOfNames(list);
      if (order === undefined) continue;
      this.renamed.add(code);
      const isRepeated = lists.some(({ target, instance }) => target === list.target && instance !== list.instance);
      const isKept = (from: number, to: number): boolean => from !== to && this.keepsName(list, from, to, lists);
      if (!isTwin && !isRepeated && order.some(isKept)) return [{ list, order, rivals: [] }];
    }
    return [];
  }

  /** Whether an argument means elsewhere in the definition what the parameter of its name means. */
  private keepsName(list: ArgumentList, from: number, to: number, lists: readonly ArgumentList[]): boolean {
    const arg = list.args[from]!;
    const { attribute } = summary(arg, this.usesIn(list.owner.code), list);
    if (attribute !== undefined && attribute === summary(list.parameters[to]!, this.usesIn(list.target)).attribute)
      return true;
    return lists.some(({ args, parameters }) =>
      args.some((each, i) => each === arg && argumentName(parameters[i]) === argumentName(arg)),
    );
  }

  private usesIn(code: Expression): Map<Variable, Use[]> {
    let uses = this.uses.get(code);
    if (uses === undefined) {
      this.uses.set(code, (uses = new Map<Variable, Use[]>()));
      this.collect(code.members, uses);
    }
    return uses;
  }

  private collect(value: Value, uses: Map<Variable, Use[]>): void {
    if (isSet(value)) for (const member of value) this.collect(member, uses);
    else if (value instanceof Labelled) {
      if (
        value.value instanceof Expression &&
        isArithmetic(value.value.cls) &&
        !/^(gtr|lsr|gte|lse)$/.test(value.value.cls.name)
      )
        note(uses, value.variable, QUANTITY);
      this.collect(value.value, uses);
    } else if (value instanceof Expression && !(value instanceof ObjectValue)) {
      for (let index = 0; index < value.members.length; index++) {
        const member = value.members[index]!;
        if (member instanceof Variable || member instanceof Binder) note(uses, member, this.useAt(value, index));
        else this.collect(member, uses);
      }
    }
  }

  private useAt(parent: Expression, index: number): Use {
    if (isTiming(parent, index)) return TIME;
    if (isArithmetic(parent.cls)) return QUANTITY;
    if (parent.cls.role !== 'mk.val' || index > 2) return UNKNOWN;
    const attribute = parent.members[1];
    if (index < 2) return SUBJECT;
    return attribute instanceof ObjectValue
      ? { kinds: this.attributeKinds.get(attribute) ?? Kind.ANY, attribute }
      : UNKNOWN;
  }
}

function isArithmetic({ kind, name }: ReplicodeClass): boolean {
  return kind === 'operator' && !INDIFFERENT_OPERATORS.has(name);
}

function note(uses: Map<Variable, Use[]>, value: Value | undefined, use: Use): void {
  const variable = value instanceof Binder ? value.variable : value;
  if (variable instanceof Variable && use !== UNKNOWN && (uses.get(variable)?.length ?? 0) < MOST_USES)
    append(uses, variable, use);
}

/** All that is known of a value, apart from what one list says. Uses that contradict each other say nothing. */
function summary(value: Value, uses: ReadonlyMap<Variable, readonly Use[]>, except?: ArgumentList): Use {
  const variable = value instanceof Binder ? value.variable : value;
  if (!(variable instanceof Variable)) return { kinds: kindOf(value) };
  let { kinds, attribute } = UNKNOWN;
  for (const use of uses.get(variable) ?? []) {
    if (except !== undefined && use.list === except) continue;
    kinds &= use.kinds;
    attribute ??= use.attribute;
  }
  return kinds === 0 ? UNKNOWN : { kinds, attribute };
}
