/**
 * Text that is equal for states or models that say the same. Names of variables, ratings, output groups, the order of
 * guards and the order of a state's members do not count.
 */
import { exposedVariables, instantiated } from '../reasoning/schema.ts';
import { comparedMembers } from '../terms/pattern-index.ts';
import { printValue } from '../terms/print.ts';
import { Expression, isSet, Labelled, membersOf, ObjectValue, Variable, type Value } from '../terms/value.ts';
import { draftOf, type Draft } from './draft.ts';

export interface CanonicalForm {
  readonly text: string;
  /** Equal forms list corresponding variables in the same places. */
  readonly variables: readonly Variable[];
}

/** A fact's payload and timings. Its confidence is ignored in a pattern. */
const TELLING_MEMBERS_OF_FACT = 3;

function write(value: Value, nameOf: (variable: Variable) => string): string {
  if (value instanceof Variable) return nameOf(value);
  if (value instanceof Labelled) return `${nameOf(value.variable)}:${write(value.value, nameOf)}`;
  if (isSet(value)) return `[${value.map((member) => write(member, nameOf)).join(' ')}]`;
  if (!(value instanceof Expression) || (value instanceof ObjectValue && value.cls.isSymbol)) return printValue(value);
  const count = value.cls.isFact ? TELLING_MEMBERS_OF_FACT : comparedMembers(value);
  return `(${value.cls.name} ${write(withSortedArguments(value).slice(0, count), nameOf)})`;
}

/** An instance lists its arguments in the order of its state's members, which must not count there either. */
function withSortedArguments(expression: Expression): readonly Value[] {
  const { members } = expression;
  const schema = instantiated(expression);
  if (!(schema instanceof ObjectValue)) return members;
  const draft = draftOf(schema);
  const [given, exposed] = [membersOf(members[2]), exposedVariables(draft.template, draft.patterns)];
  if (given.length !== exposed.length || given.length < 2) return members;
  const places = canonicalForm(draft).variables.map((variable) => exposed.indexOf(variable));
  // A variable that only fills a fact's confidence or threshold is no part of the form.
  const order = new Set([...places.filter((place) => place >= 0), ...exposed.keys()]);
  return members.with(
    2,
    [...order].map((place) => given[place] ?? null),
  );
}

function byShape(patterns: readonly Value[]): Value[] {
  const shapes = new Map(patterns.map((pattern) => [pattern, write(pattern, () => '')]));
  const shapeOf = (pattern: Value): string => shapes.get(pattern) ?? '';
  return patterns.toSorted((a, b) => Number(shapeOf(a) > shapeOf(b)) - Number(shapeOf(a) < shapeOf(b)));
}

export function canonicalForm({ role, template, patterns, forward, backward }: Draft): CanonicalForm {
  const variables: Variable[] = [];
  const nameOf = (variable: Variable): string => {
    if (!variables.includes(variable)) variables.push(variable);
    return `v${variables.indexOf(variable)}`;
  };
  const head = write([template, role === 'cst' ? byShape(patterns) : patterns], nameOf);
  const guards = [forward, backward].map((list) =>
    list
      .map((guard) => write(guard, nameOf))
      .sort()
      .join(' '),
  );
  return { text: [role, head, ...guards].join('\n'), variables };
}
