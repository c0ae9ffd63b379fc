/**
 * Writes a rule as ordinary Replicode. Its thresholds and its law become the forward guards of a model.
 *
 *   with no command:  the readings → the next value
 *   with one:         [the readings] the command → the next value, and a requirement that fills the template
 */
import { Expression, membersOf, Wildcard, type Value, type Variable } from '../../terms/value.ts';
import { stemOf, type Abstraction, type Timings } from '../abstraction.ts';
import { draftModel, NO_GUARDS, type Draft, type GuardPair } from '../draft.ts';
import { wordOf } from '../naming.ts';
import type { Candidate } from '../repertoire.ts';
import type { Workshop } from '../workshop.ts';
import { column, constant, factorOf, solve, tidy, valueIn, type Sum } from './cases.ts';
import type { Columns } from './columns.ts';
import { measureIn, type Rule, type Test } from './rules.ts';

export interface Subject {
  /** The column whose next value the rule gives. */
  readonly index: number;
  /** The columns of the numbers that commands change. */
  readonly controlled: ReadonlySet<number>;
}

/** Stands for the next value in a sum. */
const NEXT = -1;

function columnsOf({ tests, law }: Rule): number[] {
  const sums = [...tests.map(({ measure }) => measure.sum), ...(law ? [law] : [])];
  return [...new Set(sums.flatMap(({ terms }) => terms.map(([index]) => index)))].sort((a, b) => a - b);
}

/** The commands that a rule speaks of, and those among them that it needs not to be given. */
export function commandsOf(rule: Rule, columns: Columns): { given: number[]; withheld: number[] } {
  const all = [...new Set(columnsOf(rule).flatMap((index) => columns.commandOf(index) ?? []))];
  const withheld = all.filter((command) =>
    rule.tests.some(({ measure, value }) => Number.isNaN(value) && factorOf(measure.sum, command) !== 0),
  );
  return { given: all.filter((command) => !withheld.includes(command)), withheld };
}

export class RuleWriter {
  private readonly abstraction: Abstraction;
  private readonly variables = new Map<number, Variable>();
  private readonly readings: readonly number[];
  private readonly held: Timings;
  private readonly followed: Timings;

  constructor(
    private readonly workshop: Workshop,
    private readonly columns: Columns,
    private readonly subject: Subject,
    private readonly rule: Rule & { readonly law: Sum },
  ) {
    this.abstraction = workshop.abstraction();
    this.held = this.abstraction.timings('');
    this.followed = this.abstraction.timings('Effect');
    const readings = columnsOf(rule).filter((index) => columns.commandOf(index) === undefined);
    this.readings = readings.length > 0 ? readings : [subject.index];
  }

  /** In the order in which they must be adopted. None, if no single model can say it. */
  candidates(): Candidate[] {
    const { given, withheld } = commandsOf(this.rule, this.columns);
    if (given.length > 1 || (given.length === 0 && withheld.length > 0)) return [];
    const { workshop, held } = this;
    const { states, pattern } = this.condition();
    if (given[0] === undefined) return [...states, workshop.candidate(this.causalModel(pattern))];
    const draft = this.commandModel(given[0]);
    const model = workshop.candidate(draft);
    const supplied: Value[] = [...draft.template, ...held];
    const instance = workshop.instance(model, (each) => (supplied.includes(each) ? each : Wildcard.ONE), draft);
    const requirement = draftModel([], pattern, this.abstraction.pattern(false, instance, held));
    return [...states, model, workshop.candidate(requirement)];
  }

  /** One reading, or a state of several. */
  private condition(): { states: Candidate[]; pattern: Value } {
    const { workshop, abstraction, held } = this;
    const patterns = this.readings.map((index) => {
      const symbol = this.symbolIn(index);
      return abstraction.pattern(
        false,
        this.reading(index, symbol === undefined ? this.variable(index) : symbol),
        held,
      );
    });
    if (patterns.length === 1) return { states: [], pattern: patterns[0] ?? null };
    const draft: Draft = { role: 'cst', template: [], patterns, ...NO_GUARDS };
    const state = workshop.candidate(draft);
    const instance = workshop.instanceAsDrafted(state, draft, (variable) => variable);
    return { states: [state], pattern: abstraction.pattern(false, instance, held) };
  }

  /** A number that moves by itself gets no backward guards: no goal can change its course. */
  private causalModel(left: Value): Draft {
    const { forward, backward } = this.delay();
    const timings = { forward, backward: this.isSymbolic ? backward : [] };
    return draftModel([], left, this.effect(), timings, { forward: this.forward(), backward: this.aims() });
  }

  private commandModel(command: number): Draft {
    const { workshop, abstraction, held, followed, columns } = this;
    const { guards, objects, frameUs, reasoner } = workshop;
    const amounts = columns.all.flatMap((each, index) =>
      each.kind === 'amount' && each.command === command ? { index, position: each.position } : [],
    );
    const [name = null, seen] = this.payloadOf(command).members;
    const args = [...membersOf(seen)];
    for (const { index, position } of amounts) args[position] = this.variable(index);
    const open = this.readings.filter((index) => this.symbolIn(index) === undefined);
    const caused = abstraction.timings('Cause');
    const { commandOffsetUs } = reasoner.executive.deviceLink;
    const solved = amounts.findLast(({ index }) => factorOf(this.rule.law, index) !== 0)?.index;
    const backward = [
      ...guards.shift(caused, followed, commandOffsetUs - frameUs, -frameUs),
      ...amounts.flatMap(({ index }) =>
        index === solved ? [] : guards.assign(this.variable(index), this.usual(index)),
      ),
      ...(solved === undefined ? [] : [guards.assign(this.variable(solved), this.amountFor(solved))]),
    ];
    return draftModel(
      [...open.map((index) => this.variable(index)), new Expression(objects.classNamed('ti'), [...held])],
      abstraction.pattern(false, new Expression(objects.classNamed('cmd'), [name, args, Wildcard.ONE]), caused),
      this.effect(),
      this.delay(),
      { forward: this.forward(), backward },
    );
  }

  private get isSymbolic(): boolean {
    return this.columns.all[this.subject.index]?.kind === 'symbol';
  }

  private delay(): GuardPair {
    const { guards, frameUs } = this.workshop;
    return guards.delay(this.held, this.followed, frameUs, frameUs);
  }

  private effect(): Value {
    const value = this.isSymbolic ? this.columns.symbolOf(this.rule.law.constant) : this.variable(NEXT);
    return this.abstraction.pattern(false, this.reading(this.subject.index, value), this.followed);
  }

  private forward(): Value[] {
    const tests = this.rule.tests.flatMap((test) => this.guardFor(test));
    if (this.isSymbolic) return tests;
    return [...tests, this.workshop.guards.assign(this.variable(NEXT), this.code(this.rule.law))];
  }

  /** The symbol that the rule needs a reading to have. It goes in the pattern. */
  private symbolIn(index: number): Value | undefined {
    const test = this.rule.tests.find(({ measure }) => measure.kind === 'symbol' && factorOf(measure.sum, index) !== 0);
    return test && this.columns.symbolOf(test.value);
  }

  private guardFor({ measure: { kind, sum }, value, isMet }: Test): Value[] {
    const { guards } = this.workshop;
    const [first = 0, second = 0] = sum.terms.map(([index]) => index);
    if (kind === 'symbol') return [];
    const measured = kind === 'gap' ? guards.apply('dis', this.variable(first), this.variable(second)) : this.code(sum);
    return [guards.apply(isMet ? 'lse' : 'gtr', measured, value)];
  }

  /** What each number that the agent controls should be: equal to its like, or else amid the cases of the rule. */
  private aims(): Value[] {
    const { tests, cases } = this.rule;
    const byRelation = tests.toSorted((a, b) => b.measure.sum.terms.length - a.measure.sum.terms.length);
    return (this.isSymbolic ? [...this.subject.controlled] : []).flatMap((index) => {
      const bearing = byRelation.filter(({ measure }) => factorOf(measure.sum, index) !== 0);
      const sum = bearing[0]?.measure.sum;
      if (sum === undefined) return [];
      const isNear = bearing.every(({ measure, isMet }) => measure.sum !== sum || (measure.kind === 'gap' && isMet));
      const value = isNear ? 0 : median(cases.map(({ row }) => valueIn(row, sum)));
      return this.workshop.guards.assign(this.variable(index), this.code(solve(sum, index, constant(value))));
    });
  }

  /** The amount that gives the next value, or the nearest to it for which the law is known to hold. */
  private amountFor(index: number): Value {
    const { tests, cases, law } = this.rule;
    let amount = this.code(solve(law, index, column(NEXT)));
    for (const { measure, isMet } of tests) {
      if (measure.sum.terms.length > 1 || factorOf(measure.sum, index) !== 1) continue;
      const seen = cases.map(({ row }) => measureIn(row, measure));
      amount = this.workshop.guards.apply(isMet ? 'min' : 'max', amount, isMet ? Math.max(...seen) : Math.min(...seen));
    }
    return amount;
  }

  private usual(index: number): number {
    return median(this.rule.cases.flatMap(({ row }) => row[index] ?? []));
  }

  /** What is added comes first, so that it reads as one would write it. */
  private code(sum: Sum): Value {
    const { guards } = this.workshop;
    const parts = [
      ...sum.terms.map(([index, factor]) => ({ factor, size: guards.line(this.variable(index), Math.abs(factor), 0) })),
      ...(sum.constant === 0 ? [] : [{ factor: sum.constant, size: Math.abs(sum.constant) }]),
    ].sort((a, b) => Math.sign(b.factor) - Math.sign(a.factor));
    if (sum.terms.length === 0) return sum.constant;
    return parts.reduce<Value>(
      (code, { factor, size }) =>
        code === 0 && factor > 0 ? size : guards.apply(factor > 0 ? 'add' : 'sub', code, size),
      0,
    );
  }

  private variable(index: number): Variable {
    const variable = this.variables.get(index) ?? this.abstraction.introduce(Wildcard.ONE, this.nameOf(index));
    this.variables.set(index, variable);
    return variable;
  }

  private nameOf(index: number): string {
    if (index === NEXT) return `New${this.nameOf(this.subject.index)}`;
    if (this.columns.all[index]?.kind === 'amount') return 'Amount';
    const [thing, attribute] = this.payloadOf(index).members;
    return `${wordOf(thing) === undefined ? '' : stemOf(thing)}${stemOf(attribute)}`;
  }

  private reading(index: number, value: Value): Value {
    const { cls, members } = this.payloadOf(index);
    return new Expression(cls, [...members.slice(0, 2), value, Wildcard.ONE]);
  }

  private payloadOf(index: number): Expression {
    const each = this.columns.all[index];
    if (each === undefined || each.kind === 'amount') throw new Error(`Column ${index} is no reading or command.`);
    return each.payload;
  }
}

/** One of the values, the upper of two in the middle. */
function median(values: readonly number[]): number {
  return tidy(values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0);
}
