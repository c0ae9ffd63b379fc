import { Sync } from '../../../executive/view.ts';
import { Duration, SECOND_US, Timestamp } from '../../../terms/time.ts';
import {
  Binder,
  Expression,
  hasRole,
  Labelled,
  membersOf,
  ObjectValue,
  partsOf,
  Path,
  Variable,
  type Value,
} from '../../../terms/value.ts';
import type { Fix } from '../../edits.ts';
import type { Rule } from '../rule.ts';
import { isTiming } from '../study/kinds.ts';
import { placesOf } from '../study/models.ts';
import { shapeOf } from '../study/shape-index.ts';
import { inputsOf, programOf } from '../study/shortages.ts';
import type { Study } from '../study/study.ts';
import { ViewMember, type ProgramCode } from '../study/survey.ts';
import { fix, insertInto } from '../text/editing.ts';
import { nameOf } from '../text/words.ts';

/** A fact that ends this late holds for the whole run. */
const LASTING_US = 1e6 * SECOND_US;
const NOW = '_now';
const MOST_INPUTS = 32;
const TIME_MEMBERS: ReadonlySet<string> = new Set(['after', 'before', 'ijt']);

/** A partial match keeps a fact after its interval has ended, and pairs it with a later one. */
export const staleInput: Rule = {
  code: 'stale-input',
  severity: 'warning',
  *check(study) {
    const { survey, source } = study;
    for (const { code } of survey.instantiations) {
      const program = programOf(survey, code);
      if (program === undefined || program.inputs.length < 2 || program.inputs.length > MOST_INPUTS) continue;
      const [, , run, scope, isVolatile] = code.members;
      if (run === false || (scope instanceof Duration && scope.us > 0 && scope.us < study.frameUs)) continue;
      // A volatile match drops a fact when its view ends, which is enough for an author who does not ask for its times.
      const timed = inputsOf(survey, program).filter(
        (input) => input.cls.isFact && (isVolatile === false || timesOf(input).length > 0),
      );
      const [first, ...others] = timed.filter((input) => isPassing(study, input));
      const stray = first && unrelatedTo(first, others, study, program);
      if (first === undefined || stray === undefined) continue;
      yield {
        at: source.of(program.definition, stray),
        message: `No guard relates the time of this input to that of the first, so ${nameOf(program.code)} also pairs a fact with one from an earlier frame.`,
        related: [first, ...others]
          .filter((input) => input !== stray)
          .map((input) => ({ at: source.of(program.definition, input), message: 'This input has a time too.' })),
        fixes: [requireOverlap(study, program, first, stray)],
      };
    }
  },
};

/** Whether the input can be a fact that ends. */
function isPassing({ flow, survey }: Study, input: Expression): boolean {
  return flow.supplies.some(shapeOf(input, survey), ({ shape, placement, isPredicted }) => {
    const before = partsOf(shape)[2];
    const lasts =
      placement?.view[ViewMember.SYNC] === Sync.AXIOM || (before instanceof Timestamp && before.us >= LASTING_US);
    return !lasts && isPredicted !== true;
  });
}

/** The variables at the ends of the intervals in a skeleton, whether it binds them or compares with them. */
function timesOf(skeleton: Value): Variable[] {
  const value = skeleton instanceof Labelled ? skeleton.value : skeleton;
  if (value instanceof ObjectValue) return [];
  return partsOf(value).flatMap((member, index) => {
    const variable = member instanceof Binder ? member.variable : member;
    return variable instanceof Variable && value instanceof Expression && isTiming(value, index)
      ? variable
      : timesOf(member);
  });
}

/** The first of `others` that no chain of guards and shared variables ties to the time of `first`. */
function unrelatedTo(
  first: Expression,
  others: readonly Expression[],
  { survey }: Study,
  program: ProgramCode,
): Expression | undefined {
  const inputs = inputsOf(survey, program);
  const guards = [
    ...program.inputs.flatMap(({ members }) => membersOf(members[1])),
    ...membersOf(program.code.members[2]),
  ];
  if (guards.some((guard) => comparesCounter(guard, program))) return undefined;
  const inputTies = inputs.map((input): Value[] => [input, ...timesOf(input)]);
  const ties = [...inputTies, ...guards.map((guard) => timesRead(guard, (root) => survey.resolve(root)))];
  const times = new Set(inputTies.flat());
  const labels = new Set<Value>(guards.filter((guard) => guard instanceof Labelled).map(({ variable }) => variable));
  const tied = new Set<Value>([first]);
  for (let size = 0; size < tied.size;) {
    size = tied.size;
    for (const tie of ties.filter((each) => each.some((value) => tied.has(value)))) {
      for (const value of tie) if (times.has(value) || labels.has(value) || value === NOW) tied.add(value);
    }
  }
  return others.find((input) => !tied.has(input));
}

/** `(= N M)` where the program goes on to N + 1: it numbers its frames itself, and has no need of their times. */
function comparesCounter(guard: Value, { code }: ProgramCode): boolean {
  const operands = guard instanceof Expression && guard.cls.name === 'equ' ? guard.members : [];
  const isAdvanced = (variable: Variable): boolean =>
    placesOf(variable, code.members[3] ?? null).some(
      ([sum]) => sum instanceof Expression && sum.cls.name === 'add' && sum.members.includes(1),
    );
  return operands.every((operand) => operand instanceof Variable) && operands.some(isAdvanced);
}

/** The variables of a guard, and the inputs whose times it reads by a path. `now` ties all who are compared with it. */
function timesRead(code: Value, resolve: (root: Variable) => Value): Value[] {
  if (code instanceof Variable) return [code];
  if (code instanceof Expression && code.cls.name === NOW) return [NOW];
  if (code instanceof Labelled) return [code.variable, ...timesRead(code.value, resolve)];
  if (code instanceof Path) {
    const step = code.steps.at(-1);
    return code.root instanceof Variable && step?.kind === 'member' && TIME_MEMBERS.has(step.name)
      ? [resolve(code.root)]
      : [];
  }
  return code instanceof ObjectValue ? [] : partsOf(code).flatMap((part) => timesRead(part, resolve));
}

function requireOverlap(
  { source, survey }: Study,
  { definition, code }: ProgramCode,
  first: Expression,
  second: Expression,
): Fix | undefined {
  const [a, b] = [first, second].map((input) => {
    const isWrapped =
      hasRole(survey.resolve(input.members[0]), 'goal') || hasRole(survey.resolve(input.members[0]), 'pred');
    // The interval that counts for a goal or a prediction is that of its target, which comes first.
    const names = timesOf(input).map(({ name }) => name);
    return isWrapped ? names.slice(0, 2) : names.slice(-2);
  });
  const guards = membersOf(code.members[2]);
  if (a?.length !== 2 || b?.length !== 2 || new Set([...a, ...b]).size < 4) return undefined;
  const overlap = [`(< ${b[0]} ${a[1]})`, `(> ${b[1]} ${a[0]})`];
  return fix('Require the intervals to overlap', [insertInto(source.of(definition, guards), guards.length, overlap)]);
}
