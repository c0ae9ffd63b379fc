/** Says a state or a model in one sentence, with the author's names. */
import { printNumber, printValue } from '../terms/print.ts';
import { Duration, printDuration } from '../terms/time.ts';
import { Expression, Labelled, membersOf, ObjectValue, Variable, Wildcard, type Value } from '../terms/value.ts';
import { possessive } from '../trace/fact-words.ts';
import { instanceOf, type Pattern, type Schema } from './schemas.ts';

/** In characters. A node has room for about three lines. */
const LONGEST_READING = 140;

const SIGNS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    add: '+',
    sub: '−',
    mul: '×',
    div: '÷',
    equ: '=',
    neq: '≠',
    gtr: '>',
    lsr: '<',
    gte: '≥',
    lse: '≤',
  }),
);

/** What the forward guards assign, by variable. */
type Formulas = ReadonlyMap<Variable, Value>;

const NO_FORMULAS: Formulas = new Map();

export function readingOf(schema: Schema): string {
  const tests = schema.forwardGuards.filter((guard) => !(guard instanceof Labelled)).map((guard) => say(guard));
  const reading = sentence(schema) + (tests.length > 0 ? `, if ${listed(tests)}` : '');
  return reading.length <= LONGEST_READING ? reading : `${reading.slice(0, LONGEST_READING - 1).trimEnd()}…`;
}

function sentence({ kind, inputs, output, forwardGuards }: Schema): string {
  const given = listed(inputs.map((input) => statement(input)));
  if (output === undefined) return given || 'Never holds';
  if (kind === 'drive') return `${say(output.payload)} is met when ${given}`;
  const assignments = forwardGuards.filter((guard) => guard instanceof Labelled);
  const formulas: Formulas = new Map(assignments.map(({ variable, value }) => [variable, value]));
  const delay = delayOf(output, formulas);
  if (kind !== 'model') {
    return `When ${given}, ${say(instanceOf(output) ?? output.payload)} ${output.holds ? 'can' : 'cannot'} apply${delay}`;
  }
  const effect = statement(output, formulas, delay === '' ? 'is' : 'becomes');
  const [cause] = inputs;
  const opening = cause?.holds && isCommand(cause.payload) ? `After ${command(cause.payload)}` : `When ${given}`;
  return `${opening}, ${effect}${delay}`;
}

function statement(pattern: Pattern, formulas: Formulas = NO_FORMULAS, verb: 'is' | 'becomes' = 'is'): string {
  const { holds, payload } = pattern;
  const instance = instanceOf(pattern);
  if (instance?.cls.role === 'mdl') return `${say(instance)} ${holds ? 'applies' : 'does not apply'}`;
  if (payload instanceof Expression && payload.cls.role === 'mk.val') {
    const [object, attribute, value = null] = payload.members;
    const formula = value instanceof Variable ? formulas.get(value) : undefined;
    return `${possessive(say(object))} ${say(attribute)} ${holds ? verb : 'is not'} ${say(formula ?? value)}`;
  }
  if (isCommand(payload)) return `${command(payload)} is ${holds ? 'done' : 'not done'}`;
  const subject = instance && payload instanceof Expression ? applied(say(instance), payload.members[2]) : say(payload);
  return `${subject} ${holds ? 'holds' : 'does not hold'}`;
}

/** ", 100 ms later", if a guard puts the effect a fixed time after something. */
function delayOf({ after }: Pattern, formulas: Formulas): string {
  const formula = after instanceof Variable ? formulas.get(after) : undefined;
  const isSum = formula instanceof Expression && formula.cls.name === 'add';
  const delay = isSum ? formula.members.find((operand) => operand instanceof Duration) : undefined;
  return delay === undefined || delay.us <= 0 ? '' : `, ${say(delay)} later`;
}

function isCommand(value: Value): value is Expression {
  return value instanceof Expression && value.cls.role === 'cmd';
}

function command({ members: [deviceFunction, args] }: Expression): string {
  return applied(say(deviceFunction), args);
}

/** `move(H, D)` */
function applied(name: string, args: Value | undefined): string {
  const values = membersOf(args).map((each) => say(each));
  return values.length === 0 ? name : `${name}(${values.join(', ')})`;
}

function say(value: Value | undefined, isOperand = false): string {
  if (value === undefined || value instanceof Wildcard) return 'anything';
  if (typeof value === 'number') return printNumber(value).replace(/^-/, '−');
  if (value instanceof Duration) return printDuration(value.us).replace(/(?<=\d)(?=\D)/, ' ');
  if (!(value instanceof Expression) || value instanceof ObjectValue || value.cls.kind !== 'operator') {
    return printValue(value, { brief: true });
  }
  if (value.cls.name === '_now') return 'now';
  const sign = SIGNS.get(value.cls.name);
  if (sign === undefined) return applied(value.cls.name, value.members);
  const infix = value.members.map((operand) => say(operand, true)).join(` ${sign} `);
  return isOperand ? `(${infix})` : infix;
}

/** "a, b and c" */
export function listed(parts: readonly string[]): string {
  return parts.length < 2 ? parts.join('') : `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}`;
}
