import { Duration } from '../../../terms/time.ts';
import { Binder, Expression, Variable, type Value } from '../../../terms/value.ts';
import type { Rule } from '../rule.ts';
import { inputsOf } from '../study/shortages.ts';
import { ViewMember, type Survey } from '../study/survey.ts';
import { fix, replace } from '../text/editing.ts';
import { nameOf } from '../text/words.ts';

/** The times that a program knows, in microseconds from the start of the frame in which it runs. */
interface Clock {
  readonly survey: Survey;
  readonly known: ReadonlyMap<Variable, number>;
}

const DEEPEST_SUM = 8;

/** A drive whose interval does not overlap the facts of the frame in which it is raised. */
export const driveStartsNextFrame: Rule = {
  code: 'drive-starts-next-frame',
  severity: 'warning',
  *check({ goals, survey, source, frameUs }) {
    for (const { drive, target, placement } of goals) {
      const { injector, definition, view } = placement;
      if (drive === undefined || injector === undefined) continue;
      const facts = inputsOf(survey, injector).filter(({ cls }) => cls.isFact);
      const clock = { survey, known: new Map([...timesAt(facts, 1, 0), ...timesAt(facts, 2, frameUs)]) };
      const startUs = timeOf(target.members[1], clock);
      const raisedUs = timeOf(view[ViewMember.TIME], clock);
      if (startUs === undefined || raisedUs === undefined) continue;
      if (Math.floor(startUs / frameUs) <= Math.floor(raisedUs / frameUs)) continue;
      const at = source.member(definition, target, 1);
      const start = raisedUs < frameUs ? (timesAt(facts, 1, 0)[0]?.[0].name ?? 'now') : undefined;
      const isLabelled =
        survey.resolve(target.members[1]) !== target.members[1] && !(target.members[1] instanceof Variable);
      yield {
        at,
        message: `The interval of the drive ${nameOf(drive)} starts after the frame in which it is raised, so its subgoals miss the facts of that frame.`,
        fixes: [isLabelled ? undefined : fix(`Start the interval at ${start}`, [replace(at, start)])],
      };
    }
  },
};

function timesAt(facts: readonly Expression[], member: number, us: number): [Variable, number][] {
  const binders = facts.map(({ members }) => members[member]).filter((value) => value instanceof Binder);
  return binders.map(({ variable }) => [variable, us]);
}

function timeOf(written: Value | undefined, clock: Clock, depth: number = 0): number | undefined {
  const value = clock.survey.resolve(written);
  if (value instanceof Duration) return value.us;
  if (value instanceof Variable) return clock.known.get(value);
  if (!(value instanceof Expression) || depth > DEEPEST_SUM) return undefined;
  const { name } = value.cls;
  if (name !== 'add' && name !== 'sub') return name === '_now' ? 0 : undefined;
  const [a, b] = value.members.map((operand) => timeOf(operand, clock, depth + 1));
  return a === undefined || b === undefined ? undefined : name === 'add' ? a + b : a - b;
}
