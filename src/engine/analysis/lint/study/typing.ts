/** Follows the kinds of values through the code of programs and the guards of states and models. */
import { functionName } from '../../../executive/programs/dialect.ts';
import type { Definition } from '../../../language/program.ts';
import { COMPARISONS } from '../../../terms/operators.ts';
import {
  Binder,
  Expression,
  hasRole,
  isProgram,
  isSet,
  Labelled,
  membersOf,
  ObjectValue,
  Path,
  Variable,
  type Value,
} from '../../../terms/value.ts';
import type { Source, Written } from '../text/source.ts';
import { isTiming, Kind, kindOf, resultKinds, type Kinds } from './kinds.ts';
import { ViewMember, type Survey } from './survey.ts';

/** Code that can never work as meant, whatever the inputs. */
export type Mismatch = Readonly<
  {
    definition: Definition;
    /** The rule that reports it. */
    topic: 'timestamps-added' | 'timestamp-and-duration' | 'product' | 'unitless' | 'other';
    /** The number times a duration that is to blame. */
    product: Expression | undefined;
  } & (
    | { kind: 'operands'; code: Expression; left: Kinds; right: Kinds; kindsOf: (value: Value) => Kinds }
    | { kind: 'member'; parent: Expression | Labelled | readonly Value[]; index: number; found: Kinds; wanted: Kinds }
  )
>;

const MEMBER_KINDS: ReadonlyMap<string, Kinds> = new Map([
  ['ijt', Kind.TIMESTAMP],
  ['after', Kind.TIMESTAMP],
  ['before', Kind.TIMESTAMP],
  ['tsc', Kind.DURATION],
  ['sln', Kind.NUMBER],
  ['act', Kind.NUMBER],
  ['cfd', Kind.NUMBER],
]);

const TIME_SCOPE = 3;
/** Older seeds write real delays as plain microseconds, and add 1 to order two times. */
const SHORTEST_PLAIN_DELAY_US = 10_000;

export function mismatchesOf(survey: Survey): Mismatch[] {
  const found: Mismatch[] = [];
  const given = argumentKinds(survey);
  let last: Definition | undefined;
  for (const list of [survey.programs.values(), survey.schemas]) {
    for (const { definition, code } of list) {
      // What a program builds is walked as a part of that program.
      if (definition === last || (list === survey.schemas && code !== definition.object)) continue;
      new Typing(definition, given, found).walkDefinition();
      last = definition;
    }
  }
  return found;
}

export function placeOfMismatch(source: Source, mismatch: Mismatch): Written {
  const { definition } = mismatch;
  return mismatch.kind === 'operands'
    ? source.of(definition, mismatch.code)
    : source.member(definition, mismatch.parent, mismatch.index);
}

/** The kinds that the instances of each program pass for the parameters of its template. */
function argumentKinds({ instantiations }: Survey): Map<Variable, Kinds> {
  const kinds = new Map<Variable, Kinds>();
  for (const { code } of instantiations) {
    const [program, args] = code.members;
    if (!isProgram(program)) continue;
    for (const [index, pattern] of membersOf(program.members[0]).entries()) {
      const binder = hasRole(pattern, 'ptn') ? pattern.members[0] : undefined;
      if (!(binder instanceof Binder)) continue;
      kinds.set(binder.variable, (kinds.get(binder.variable) ?? 0) | kindOf(membersOf(args)[index] ?? null));
    }
  }
  return kinds;
}

function lacksUnit({ cls, members }: Expression, left: Kinds, right: Kinds): boolean {
  if (cls.name !== 'add' && cls.name !== 'sub') return false;
  const amount =
    left === Kind.TIMESTAMP ? members[1] : right === Kind.TIMESTAMP && cls.name === 'add' ? members[0] : null;
  return typeof amount === 'number' && Math.abs(amount) > 1 && Math.abs(amount) < SHORTEST_PLAIN_DELAY_US;
}

class Typing {
  /** By the index of the variable. */
  private readonly variables: (Kinds | undefined)[] = [];
  private readonly timings: Variable[] = [];
  /** The products of a number and a duration, by the values that are numbers because of them. */
  private products: Map<Value, Expression> | undefined;
  private isQuiet = false;

  constructor(
    private readonly definition: Definition,
    private readonly given: ReadonlyMap<Variable, Kinds>,
    private readonly found: Mismatch[],
  ) {}

  walkDefinition(): void {
    this.expression(this.definition.object);
  }

  private walk(value: Value): Kinds {
    if (value instanceof Variable) return this.variables[value.index] ?? Kind.ANY;
    if (value instanceof Labelled) return this.label(value);
    if (value instanceof Expression && !(value instanceof ObjectValue)) return this.expression(value);
    if (value instanceof Path) {
      const step = value.steps.at(-1);
      return (step?.kind === 'member' ? MEMBER_KINDS.get(step.name) : undefined) ?? Kind.ANY;
    }
    if (value instanceof Binder) this.variables[value.variable.index] = this.given.get(value.variable);
    else if (isSet(value)) for (const member of value) this.walk(member);
    return kindOf(value);
  }

  private label(label: Labelled): Kinds {
    const { variable, value } = label;
    const isTime = this.timings.includes(variable);
    const kinds = isTime ? this.expect(label, 0, value, Kind.TIMESTAMP) : this.walk(value);
    this.variables[variable.index] = kinds;
    const product = this.products?.get(value);
    if (product !== undefined) this.products?.set(variable, product).set(label, product);
    return kinds;
  }

  private expression(code: Expression): Kinds {
    const { cls, members } = code;
    if (cls.kind === 'operator' && members.length === 2) return this.binary(code);
    if (cls.name === 'id') return this.walk(members[0] ?? null);
    if (cls.role === 'icmd' && functionName(code) === '_inj') return this.injection(membersOf(members[1]));
    for (let index = 0; index < members.length; index++) {
      const member = members[index]!;
      if (isTiming(code, index)) this.timing(code, index, member);
      else if (index === TIME_SCOPE && (cls.role === 'ipgm' || cls.name === 'ins')) {
        this.expect(code, index, member, Kind.DURATION);
      } else this.walk(member);
    }
    return kindOf(code);
  }

  private injection([object = null, view = null]: readonly Value[]): Kinds {
    this.walk(object);
    const members = membersOf(view);
    for (const [index, member] of members.entries()) {
      // A time that is a plain number or a name is a member out of order, which has its own rule.
      const isComputed = member instanceof Labelled || (member instanceof Expression && member.cls.kind === 'operator');
      if (index === ViewMember.TIME && isComputed) this.expect(members, index, member, Kind.TIMESTAMP);
      else this.walk(member);
    }
    return Kind.ANY;
  }

  private timing(parent: Expression, index: number, member: Value): void {
    const variable = member instanceof Binder ? member.variable : member;
    if (variable instanceof Variable && this.variables[variable.index] === undefined) {
      this.variables[variable.index] = Kind.TIMESTAMP;
      this.timings.push(variable);
    } else this.expect(parent, index, member, Kind.TIMESTAMP);
  }

  private expect(parent: Expression | Labelled | readonly Value[], index: number, member: Value, wanted: Kinds): Kinds {
    const found = this.walk(member);
    if ((found & wanted) !== 0 || this.isQuiet) return wanted;
    const product = wanted === Kind.DURATION ? this.products?.get(member) : undefined;
    const topic = product === undefined ? 'other' : 'product';
    this.found.push({ definition: this.definition, topic, product, kind: 'member', parent, index, found, wanted });
    return wanted;
  }

  private binary(code: Expression): Kinds {
    const { name } = code.cls;
    const [a = null, b = null] = code.members;
    const [left, right] = [this.walk(a), this.walk(b)];
    const result = resultKinds(name, left, right) ?? Kind.ANY;
    const product = this.products?.get(a) ?? this.products?.get(b);
    const isTimed = ((left | right) & (Kind.TIMESTAMP | Kind.DURATION)) !== 0;
    // `=` takes any two values, but those of two kinds are never equal.
    const isFaulty = result === 0 || (COMPARISONS.has(name) && (left & right) === 0 && isTimed);
    if ((isFaulty || lacksUnit(code, left, right)) && !this.isQuiet) this.reportOperands(code, left, right, product);
    if (isFaulty) return Kind.ANY;
    const isProduct = name === 'mul' && right === Kind.DURATION && (left & Kind.NUMBER) !== 0;
    if (isProduct || (product !== undefined && result === Kind.NUMBER)) {
      (this.products ??= new Map()).set(code, isProduct ? code : product!);
    }
    return result;
  }

  private reportOperands(code: Expression, left: Kinds, right: Kinds, product: Expression | undefined): void {
    const hasTimestamp = left === Kind.TIMESTAMP || right === Kind.TIMESTAMP;
    const hasDuration = ((left | right) & Kind.DURATION) !== 0;
    let topic: Mismatch['topic'] = 'other';
    if (code.cls.name === 'add' && left === Kind.TIMESTAMP && right === Kind.TIMESTAMP) topic = 'timestamps-added';
    else if (COMPARISONS.has(code.cls.name) && hasTimestamp && hasDuration) topic = 'timestamp-and-duration';
    else if (lacksUnit(code, left, right)) topic = 'unitless';
    else if (product !== undefined && hasDuration) topic = 'product';
    const kindsOf = (value: Value): Kinds => {
      this.isQuiet = true;
      return this.walk(value);
    };
    this.found.push({ definition: this.definition, topic, product, kind: 'operands', code, left, right, kindsOf });
  }
}
