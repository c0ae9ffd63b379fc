/** Solves the assignments of one direction of a model for the variables that the other direction needs. */
import { Duration, printDuration } from '../../../terms/time.ts';
import { Expression, hasRole, Variable, type Labelled, type Value } from '../../../terms/value.ts';
import { variablesOf } from '../../../terms/variables.ts';
import { insertInto, movableText, type Edit } from '../text/editing.ts';
import type { Source } from '../text/source.ts';
import { codeText } from '../text/words.ts';
import { assignmentsIn, type ModelParts } from './models.ts';

export interface NewGuard {
  readonly variable: Variable;
  /** `X:(…)` */
  readonly text: string;
}

/** A command is carried out this far into its frame, with the usual `time_tolerance`. */
const COMMAND_OFFSET_US = 20_000;

const INVERSE_FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ['ln', 'exp'],
  ['exp', 'ln'],
  ['log', 'e10'],
  ['e10', 'log'],
]);

export class Inverter {
  constructor(
    private readonly source: Source,
    private readonly model: ModelParts,
  ) {}

  /** Each new guard reads only `known` variables and those of the guards before it. What cannot be solved is left out. */
  solve(guards: readonly Value[], wanted: readonly Variable[], known: readonly Variable[]): NewGuard[] {
    const available = new Set(known);
    const unused = new Set(assignmentsIn(guards));
    const solved: NewGuard[] = [];
    for (let count = -1; count < solved.length;) {
      count = solved.length;
      for (const guard of unused) {
        const [variable, ...others] = variablesOf(guard.value).filter((operand) => !available.has(operand));
        if (!available.has(guard.variable) || !variable || others.length > 0 || !wanted.includes(variable)) continue;
        const text = this.isolate(guard, variable);
        if (text === undefined) continue;
        solved.push({ variable, text });
        available.add(variable);
        unused.delete(guard);
      }
    }
    return solved;
  }

  /** The assignment to `variable` that undoes the guard. */
  isolate(guard: Labelled, variable: Variable): string | undefined {
    const text = this.undo(guard.value, variable, guard.variable.name);
    return text && `${variable.name}:${text.startsWith('(') ? text : `(id ${text})`}`;
  }

  /** No forward guard reads a command's own interval. It is the frame that the effect's interval is counted from. */
  leftTiming(variable: Variable): NewGuard | undefined {
    const { left, right, forward } = this.model;
    const end = left.fact.members.indexOf(variable);
    const effect = assignmentsIn(forward).findLast((guard) => guard.variable === right.fact.members[end]);
    const sum = effect?.value;
    if (!effect || !(sum instanceof Expression) || sum.cls.name !== 'add') return undefined;
    const index = sum.members.findIndex((operand) => operand instanceof Duration);
    const delay = sum.members[index];
    if (!(delay instanceof Duration) || !(sum.members[1 - index] instanceof Variable)) return undefined;
    const isLate = end === 1 && hasRole(left.payload, 'cmd') && delay.us > COMMAND_OFFSET_US;
    const by = isLate ? printDuration(delay.us - COMMAND_OFFSET_US) : this.operandText(sum, index);
    return { variable, text: `${variable.name}:(- ${effect.variable.name} ${by})` };
  }

  /** A value is added before the first guard that reads it. */
  insert(into: readonly Value[], added: readonly NewGuard[]): Edit[] {
    const byIndex = new Map<number, string[]>();
    let index = into.length;
    for (const { variable, text } of added.toReversed()) {
      const reader = into.findIndex((guard) => variablesOf(guard).includes(variable));
      if (reader >= 0) index = Math.min(index, reader);
      byIndex.set(index, [text, ...(byIndex.get(index) ?? [])]);
    }
    const set = this.source.of(this.model.definition, into);
    return [...byIndex].map(([at, texts]) => insertInto(set, at, texts));
  }

  private undo(code: Value, variable: Variable, result: string): string | undefined {
    if (code === variable) return result;
    if (!(code instanceof Expression) || code.cls.kind !== 'operator') return undefined;
    const holds = code.members.map((operand) => variablesOf(operand).includes(variable));
    const index = holds.indexOf(true);
    if (index < 0 || index !== holds.lastIndexOf(true)) return undefined;
    const step = this.step(code, index, result);
    return step && this.undo(code.members[index]!, variable, step);
  }

  /** What the operand at `index` is, given the result of the operator. */
  private step(code: Expression, index: number, result: string): string | undefined {
    const { name } = code.cls;
    // Within a limit the result is the operand, and beyond it there is nothing to solve.
    if (name === 'id' || name === 'min' || name === 'max') return result;
    if (INVERSE_FUNCTIONS.has(name)) return `(${INVERSE_FUNCTIONS.get(name)} ${result})`;
    if (code.members.length !== 2) return undefined;
    const other = this.operandText(code, 1 - index);
    if (name === 'add') return `(- ${result} ${other})`;
    if (name === 'mul') return code.members[1 - index] === 0 ? undefined : `(/ ${result} ${other})`;
    if (name === 'sub') return index === 0 ? `(+ ${result} ${other})` : `(- ${other} ${result})`;
    if (name === 'div') return index === 0 ? `(* ${result} ${other})` : `(/ ${other} ${result})`;
    return undefined;
  }

  /** As the author wrote it, so that a named constant stays one. */
  private operandText(code: Expression, index: number): string {
    return movableText(this.source.member(this.model.definition, code, index)) ?? codeText(code.members[index]!);
  }
}
