/** Code that OpenAERA's compiler refuses or cuts short. */
import type { Definition } from '../../../language/program.ts';
import { quote } from '../../../language/wording.ts';
import {
  Binder,
  Expression,
  isSet,
  Labelled,
  ObjectValue,
  partsOf,
  Path,
  Variable,
  type Value,
} from '../../../terms/value.ts';
import type { Report } from '../rule.ts';
import { isTiming } from '../study/kinds.ts';
import type { Compound, Source } from '../text/source.ts';
import { textOf } from '../text/source.ts';

/** Of a set, and of a string. */
const LONGEST = 255;

export class CodeFaults {
  readonly reports: Report[] = [];
  /** Bound where a member has no type. OpenAERA takes them for numbers. */
  private readonly untyped = new Set<Variable>();
  /** The variables of a state or model that have been met. */
  private readonly met = new Set<Variable>();

  constructor(
    private readonly source: Source,
    private readonly definition: Definition,
  ) {
    this.walk(definition.object);
  }

  private walk(parent: Compound): void {
    for (const [index, member] of (parent instanceof Labelled ? [parent.value] : partsOf(parent)).entries()) {
      const message = this.faultOf(member, parent, index);
      if (message !== undefined) this.reports.push({ at: this.source.member(this.definition, parent, index), message });
      if (member instanceof ObjectValue) continue;
      if (member instanceof Expression || member instanceof Labelled || isSet(member)) this.walk(member);
    }
  }

  private faultOf(value: Value, parent: Compound, index: number): string | undefined {
    if (typeof value === 'string' && value.length > LONGEST)
      return `OpenAERA cuts a string of over ${LONGEST} characters short.`;
    if (isSet(value) && value.length > LONGEST) return `OpenAERA cuts a set of over ${LONGEST} elements short.`;
    if (value instanceof Path && value.steps.some((step) => step.kind === 'member' && step.name === 'vis')) {
      return 'OpenAERA does not know the step ".vis".';
    }
    if (value instanceof Binder) {
      const isUntyped = isSet(parent) || (parent instanceof Expression && parent.cls.memberNames[index] === 'val');
      if (isUntyped && value.variable.cast === undefined) this.untyped.add(value.variable);
    }
    return value instanceof Variable ? this.variableFault(value, parent, index) : undefined;
  }

  private variableFault(variable: Variable, parent: Compound, index: number): string | undefined {
    if (this.definition.object.cls.isSchema) {
      if (this.met.has(variable)) return undefined;
      this.met.add(variable);
      const isPlain = textOf(this.source.member(this.definition, parent, index)) === variable.name;
      return isPlain ? `OpenAERA needs the colon where ${quote(variable.name)} first appears.` : undefined;
    }
    if (!(parent instanceof Expression) || !this.untyped.has(variable)) return undefined;
    const wanted = isTiming(parent, index)
      ? 'a timestamp'
      : parent.cls.memberNames[index] === 'args'
        ? 'a set'
        : undefined;
    return wanted && `OpenAERA takes ${quote(variable.name)} for a number, so it cannot stand for ${wanted}.`;
  }
}
