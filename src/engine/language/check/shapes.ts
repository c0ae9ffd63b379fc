/**
 * The rules for programs, states and models that the types of their members cannot express. They apply to what is
 * written out; a member that a program computes is for the executive to judge.
 */
import type { Role } from '../../terms/classes.ts';
import { Binder, Expression, isSet, Labelled, ObjectValue, Path, Variable, type Value } from '../../terms/value.ts';
import { descriptorOf, FACULTY_NAMES } from '../faculties/descriptors.ts';
import { unlabelled, type Form } from '../preprocess/form.ts';
import { didYouMean } from '../spelling.ts';
import { counted, quote } from '../wording.ts';
import type { Context } from './context.ts';
import { checkFaculty, checkSavedState } from './faculties.ts';

/** How many members, from the first, give an object its structure. */
const STRUCTURAL_MEMBERS: Readonly<Partial<Record<Role, number>>> = { pgm: 3, '|pgm': 3, icpp_pgm: 2, cst: 5, mdl: 5 };

/** `expression` has all its members, each of the right type. */
export function checkShape(context: Context, expression: Expression, form: Form): void {
  if (expression instanceof ObjectValue) checkWrittenOut(context, expression, form);
  switch (expression.cls.role) {
    case 'pgm':
    case '|pgm':
      return checkProgram(context, expression, form);
    case 'ipgm':
      return checkInstance(context, expression, form);
    case 'icpp_pgm':
      return checkNativeProgram(context, expression, form);
    case 'mk.val':
      return checkSavedState(context, expression, form);
    case 'cst':
    case 'mdl':
      return checkPatterns(context, expression, form);
    default:
      return;
  }
}

/** Nothing evaluates a definition, so the members that the executive takes apart cannot be left to an operator. */
function checkWrittenOut({ reporter }: Context, { cls, members }: ObjectValue, form: Form): void {
  const count = STRUCTURAL_MEMBERS[cls.role] ?? 0;
  for (let index = 0; index < count; index++) {
    if (!isComputed(withoutLabel(members[index]))) continue;
    const message = `The member "${cls.memberNames[index]}" of a defined ${cls.name} must be written out, not computed.`;
    reporter.error('wrong-type', message, form.items[index + 1]!);
  }
}

function checkProgram({ reporter }: Context, { members }: Expression, form: Form): void {
  for (const [input, inputForm] of elements(members[1], form.items[2]!)) {
    if (isComputed(input)) continue;
    if (!hasRole(input, 'ptn', '|ptn')) {
      reporter.error('not-a-pattern', 'An input of a program is a pattern, as in (ptn (fact ::) []).', inputForm);
    } else if (input.members[0] instanceof Binder) {
      const message = 'A skeleton that is only a variable matches no input. Give it a class, as in x:(fact ::).';
      reporter.warning('variable-skeleton', message, inputForm);
    }
  }
}

function checkInstance({ reporter }: Context, instance: Expression, form: Form): void {
  const [code, args] = instance.members.map(withoutLabel);
  if (isComputed(code) && !(instance instanceof ObjectValue)) return;
  if (!hasRole(code, 'pgm', '|pgm')) {
    return reporter.error('not-a-program', 'The first member of an ipgm must be a pgm or a |pgm.', form.items[1]!);
  }
  const [template] = code.members;
  if (isSet(template) && isSet(args) && template.length !== args.length) {
    const message = `The program takes ${counted(template.length, 'argument')}, but is given ${args.length}.`;
    reporter.warning('program-arguments', message, form.items[2]!, { site: code.site, message: 'It is defined here.' });
  }
}

function checkNativeProgram(context: Context, program: Expression, form: Form): void {
  const { reporter, nativePrograms } = context;
  const [name] = program.members;
  const descriptor = descriptorOf(program);
  if (descriptor) return checkFaculty(context, descriptor, program, form);
  if (typeof name !== 'string' || nativePrograms.includes(name)) return;
  const known = [...nativePrograms, ...FACULTY_NAMES];
  const advice = didYouMean(name, known) || ` There are: ${known.join(', ')}.`;
  reporter.error('unknown-native-program', `There is no native program ${quote(name)}.${advice}`, form.items[1]!);
}

function checkPatterns({ reporter }: Context, { cls, members }: Expression, form: Form): void {
  const patterns = members[1];
  if (!isSet(patterns)) return;
  if (cls.role === 'mdl' && patterns.length !== 2) {
    const message = `A model needs two patterns, a left side and a right side, but this has ${patterns.length}.`;
    reporter.error('model-sides', message, form);
  } else if (patterns.length === 0) {
    reporter.warning('empty-state', 'This state has no patterns, so it never holds.', form);
  }
}

function elements(set: Value | undefined, form: Form): [Value | undefined, Form][] {
  const values = withoutLabel(set);
  const forms = unlabelled(form).items;
  return isSet(values) ? values.map((value, index) => [withoutLabel(value), forms[index] ?? form]) : [];
}

function withoutLabel(value: Value | undefined): Value | undefined {
  return value instanceof Labelled ? value.value : value;
}

function isComputed(value: Value | undefined): boolean {
  return (
    value instanceof Variable || value instanceof Path || (value instanceof Expression && value.cls.kind === 'operator')
  );
}

function hasRole(value: Value | undefined, role: Role, opposite: Role): value is Expression {
  return value instanceof Expression && (value.cls.role === role || value.cls.role === opposite);
}
