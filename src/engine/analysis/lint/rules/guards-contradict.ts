import type { Definition } from '../../../language/program.ts';
import { equalValues } from '../../../terms/equality.ts';
import { COMPARISONS } from '../../../terms/operators.ts';
import { printValue } from '../../../terms/print.ts';
import { Expression, Labelled, membersOf, Variable, type Value } from '../../../terms/value.ts';
import { rewrite, variablesOf } from '../../../terms/variables.ts';
import type { Report, Rule } from '../rule.ts';
import { Kind, kindOf } from '../study/kinds.ts';
import type { Found } from '../study/survey.ts';
import { fix, removeFrom } from '../text/editing.ts';
import type { Source } from '../text/source.ts';
import { nameOf, shown } from '../text/words.ts';

/** A guard as "the subject is below, at or above the bound", with a bit for each that it allows. */
interface Test {
  readonly guards: readonly Value[];
  readonly index: number;
  readonly subject: Value;
  readonly bound: Value;
  readonly allowed: number;
}

const [BELOW, AT, ABOVE] = [1, 2, 4];
const ALLOWED: ReadonlyMap<string, number> = new Map([
  ['lsr', BELOW],
  ['lse', BELOW | AT],
  ['equ', AT],
  ['gte', AT | ABOVE],
  ['gtr', ABOVE],
  ['neq', BELOW | ABOVE],
]);
/** Each test is compared with this many before it. */
const MOST_COMPARED = 64;

/** No value passes two guards that must both hold. */
export const guardsContradict: Rule = {
  code: 'guards-contradict',
  severity: 'warning',
  *check({ survey, source }) {
    for (const program of survey.programs.values()) {
      const lists = [...program.inputs.map(({ members }) => members[1]), program.code.members[2]];
      yield* contradictionIn(source, program, lists.map(membersOf));
    }
    for (const schema of survey.schemas) {
      for (const index of [2, 3]) yield* contradictionIn(source, schema, [membersOf(schema.code.members[index])]);
    }
  },
};

function contradictionIn(source: Source, { definition, code }: Found, lists: readonly (readonly Value[])[]): Report[] {
  let earlier: Test[] = [];
  for (const guards of lists) {
    for (const [index, guard] of guards.entries()) {
      // What was tested before an assignment was another value.
      if (guard instanceof Labelled) {
        earlier = earlier.filter(({ subject, bound }) => !variablesOf([subject, bound]).includes(guard.variable));
      }
      const test = testOf(guards, index);
      if (test === undefined) continue;
      const rival = earlier.find((other) => excludes(other, test));
      if (rival !== undefined) return [reportOn(source, definition, code, rival, test)];
      earlier = [...earlier.slice(1 - MOST_COMPARED), test];
    }
  }
  return [];
}

function reportOn(source: Source, definition: Definition, owner: Expression, first: Test, second: Test): Report {
  const text = ({ guards, index }: Test): string => shown(guards[index]);
  return {
    at: source.member(definition, second.guards, second.index),
    message: `No value passes both ${text(first)} and ${text(second)}, so ${nameOf(owner)} never gets past them.`,
    related: [{ at: source.member(definition, first.guards, first.index), message: 'This is the other guard.' }],
    fixes: [second, first].map((test) =>
      fix(`Remove ${text(test)}`, [removeFrom(source.of(definition, test.guards), test.index)]),
    ),
  };
}

function testOf(guards: readonly Value[], index: number): Test | undefined {
  const guard = guards[index];
  const allowed =
    guard instanceof Expression && guard.cls.kind === 'operator' ? ALLOWED.get(guard.cls.name) : undefined;
  if (!(guard instanceof Expression) || allowed === undefined) return undefined;
  const [subject = null, bound = null] = guard.members.map((operand) =>
    operand instanceof Labelled ? operand.variable : operand,
  );
  const test = { guards, index, subject, bound, allowed };
  return isConstant(subject) ? mirrored(test) : test;
}

function mirrored({ subject, bound, allowed, ...place }: Test): Test {
  return {
    ...place,
    subject: bound,
    bound: subject,
    allowed: (allowed & AT) | (allowed & BELOW ? ABOVE : 0) | (allowed & ABOVE ? BELOW : 0),
  };
}

function isConstant(value: Value): boolean {
  if (value instanceof Expression) return kindOf(value) === Kind.OBJECT;
  return value === null || (kindOf(value) !== Kind.ANY && variablesOf(value).length === 0);
}

function excludes(a: Test, written: Test): boolean {
  const b = isSame(a.subject, written.subject) ? written : mirrored(written);
  if (!isSame(a.subject, b.subject)) return false;
  if (isSame(a.bound, b.bound)) return (a.allowed & b.allowed) === 0;
  if (!isConstant(a.bound) || !isConstant(b.bound)) return false;
  const isLower = COMPARISONS.get('lsr')?.(a.bound, b.bound);
  if (isLower === undefined) return a.allowed === AT && b.allowed === AT;
  const [low, high] = isLower === true ? [a, b] : [b, a];
  return (low.allowed & ABOVE) === 0 && (high.allowed & BELOW) === 0;
}

/** Whether two pieces of code always have one value. Variables of one name may be two. */
function isSame(a: Value, b: Value): boolean {
  if (a instanceof Variable || b instanceof Variable) return a === b;
  if (isConstant(a) || isConstant(b)) return equalValues(a, b);
  const text = (code: Value): string =>
    printValue(rewrite(code, (node) => (node instanceof Variable ? `${node.index}` : undefined)));
  return text(a) === text(b) && !text(a).includes('(rnd ');
}
