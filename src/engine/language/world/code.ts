/** Turns the forms of a world into code and patterns. After an error the value is `nil`, and the walk goes on. */
import { ReplicodeClass } from '../../terms/classes.ts';
import { BINARY_OPERATORS, UNARY_OPERATORS } from '../../terms/operators.ts';
import { Binder, Expression, Wildcard, type Site, type Value } from '../../terms/value.ts';
import type { Context } from '../check/context.ts';
import type { Form } from '../preprocess/form.ts';
import { counted, quote } from '../wording.ts';
import { isKey, operandRange, OPERATORS, type WorldOperator } from './vocabulary.ts';
import type { WorldNames } from './world-names.ts';

export function operation(name: WorldOperator | 'add', operands: Value[], site: Site): Expression {
  return new Expression(new ReplicodeClass(name, 'operator', []), operands, site);
}

/** Whether an operator of Replicode needs no memory, so that a world can use it. */
export function worksInWorlds(name: string): boolean {
  return BINARY_OPERATORS.has(name) || UNARY_OPERATORS.has(name) || name === '_now' || name === 'rnd';
}

export class WorldCode {
  constructor(
    private readonly context: Context,
    private readonly names: WorldNames,
  ) {}

  value(form: Form): Value {
    switch (form.kind) {
      case 'word':
        return this.word(form);
      case 'set':
        return form.items.map((item) => this.value(item));
      case 'expression':
        return this.expression(form, (item) => this.value(item));
      case 'variable':
      case 'label':
        return this.fail('misplaced-variable', `To use the value of ${form.word.text}, leave out the colon.`, form);
      case 'wildcard':
      case 'rest':
        return this.fail('misplaced-wildcard', 'A wildcard can only stand among the arguments after "on".', form);
      case 'parameter':
      case 'faulty':
        return null;
    }
  }

  /** Its variables are declared as they come. */
  pattern(form: Form, isLast: boolean = false): Value {
    const part = (item: Form): Value => this.pattern(item, item === form.items.at(-1));
    if (form.kind === 'variable') return new Binder(this.names.declareVariable(form.word, form.site));
    if (this.lacksColon(form)) {
      const name = form.word.text;
      this.fail('unknown-name', `Nothing named ${quote(name)} is defined here. For a variable, write ${name}:`, form);
      return new Binder(this.names.declareVariable(form.word, form.site));
    }
    if (form.kind === 'wildcard') return Wildcard.ONE;
    if (form.kind === 'rest' && isLast) return Wildcard.REST;
    if (form.kind === 'rest') return this.fail('misplaced-wildcard', '"::" must come last.', form);
    if (form.kind === 'set') return form.items.map(part);
    if (form.kind === 'label') return this.fail('bad-label', 'Put a space after the colon of a variable.', form);
    const cls = form.kind === 'expression' && this.context.declarations.heads.get(form.items[0]?.word.text ?? '')?.cls;
    return cls && cls.kind !== 'operator' ? this.expression(form, part) : this.value(form);
  }

  private lacksColon({ kind, word }: Form): boolean {
    const { scope, files } = this.context;
    if (kind !== 'word' || word.literal || !/^[A-Z][a-z]*\d*$/.test(word.text)) return false;
    if (files.isIncomplete || this.names.isIncomplete || this.names.ownThings.has(word.text)) return false;
    return scope.local(word) === undefined && scope.global(word) === undefined;
  }

  private word(form: Form): Value {
    if (form.word.literal) return form.word.literal.value;
    const path = this.names.path(form, 'use');
    return path?.steps.length === 0 ? (path.root as Value) : (path ?? null);
  }

  private expression(form: Form, member: (form: Form) => Value): Value {
    const { declarations, reporter, resolutions, macros } = this.context;
    const [head, ...operands] = form.items;
    if (head?.kind === 'faulty') return null;
    if (head?.kind !== 'word' || head.word.literal) {
      return this.fail('missing-head', 'An expression starts with an operator or a class. A set is [a b].', form);
    }
    const name = head.word.text;
    const declared = declarations.heads.get(name);
    if (declared === undefined && isKey(OPERATORS, name)) return this.operation(name, operands, form);
    if (declared === undefined) {
      const candidates = (): string[] => [...Object.keys(OPERATORS), ...declarations.heads.keys(), ...macros.names];
      const message = `There is no class, operator or macro ${quote(name)}.`;
      reporter.misspelt('unknown-class', message, head, name, reporter.nearest(name, candidates));
      return null;
    }
    resolutions?.note(head, 'head');
    const { cls, members } = declared;
    if (cls.kind === 'operator' ? !worksInWorlds(name) : cls.kind !== 'structure' || declared.isTemplate) {
      return this.fail('not-in-a-world', `${quote(name)} belongs to the agent, and a world cannot use it.`, form);
    }
    if (operands.length !== members.length) {
      const expected = counted(members.length, cls.kind === 'operator' ? 'operand' : 'member');
      this.fail('member-count', `${quote(name)} takes ${expected}, but is given ${operands.length}.`, form);
    }
    return new Expression(cls, operands.map(member), form.site);
  }

  private operation(name: WorldOperator, operands: readonly Form[], form: Form): Value {
    const [least, most] = operandRange(name);
    if (operands.length < least || operands.length > most) {
      const given = counted(operands.length, 'operand');
      return this.fail('member-count', `This has ${given}. Write (${name} ${OPERATORS[name][0]}).`, form);
    }
    const operand = (each: Form, index: number): Value =>
      name === 'all' && index === 0 ? this.attribute(each) : this.value(each);
    return operation(name, operands.map(operand), form.site);
  }

  private attribute(form: Form): Value {
    if (form.kind !== 'word') return this.fail('bad-name', 'Expected the name of an attribute.', form);
    return this.names.has(undefined, form.word.text, form) ? form.word.text : null;
  }

  private fail(code: string, message: string, form: Form): null {
    this.context.reporter.error(code, message, form);
    return null;
  }
}
