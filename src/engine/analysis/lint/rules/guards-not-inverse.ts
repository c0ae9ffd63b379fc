/**
 * A backward guard does not undo the forward guards. The real guards are tried on sample values: forward to an effect,
 * backward to a cause, and forward again, which must give the same effect. That also holds for a model with a limit,
 * where the cause that comes back need not be the one that went in.
 */
import { quote } from '../../../language/wording.ts';
import { compileCode, type Bindings, type Evaluate, type Surroundings } from '../../../terms/evaluate.ts';
import { Duration, SECOND_US, Timestamp } from '../../../terms/time.ts';
import {
  Expression,
  hasRole,
  Labelled,
  membersOf,
  ObjectValue,
  type Value,
  type Variable,
} from '../../../terms/value.ts';
import { variablesOf } from '../../../terms/variables.ts';
import type { Fix } from '../../edits.ts';
import type { Report, Rule } from '../rule.ts';
import { Inverter } from '../study/inversion.ts';
import { assignmentsIn, givenBy, type ModelParts } from '../study/models.ts';
import { shiftOf, shiftTo } from '../study/shifts.ts';
import { fix, replace } from '../text/editing.ts';
import type { Source } from '../text/source.ts';
import { nameOf, shown } from '../text/words.ts';

interface Assignment {
  readonly guard: Labelled;
  readonly operands: readonly Variable[];
  readonly evaluate: Evaluate;
}

const SURROUNDINGS: Surroundings = { nowUs: 0, random: () => 0 };
const SCALES = [1, -0.37, 41];
/** A learned factor and its inverse are each rounded to a few digits. */
const RELATIVE_TOLERANCE = 1e-3;
const MOST_GUARDS = 64;

export const guardsNotInverse: Rule = {
  code: 'guards-not-inverse',
  severity: 'warning',
  *check({ models, source, mismatches }) {
    const unitless = new Set<Value>(
      mismatches.flatMap((each) => (each.topic === 'unitless' && each.kind === 'operands' ? each.code : [])),
    );
    for (const model of models) {
      const fault = firstFault(model);
      // A delay that lacks its unit is reported as that.
      if (fault && !fault.some(({ value }) => unitless.has(value))) yield reportOn(source, model, ...fault);
    }
  },
};

function reportOn(source: Source, model: ModelParts, forward: Labelled, backward: Labelled): Report {
  const { definition, object } = model;
  const culprit = oddOneOut(model, forward, backward);
  const [shownGuard, other] = culprit === forward ? [forward, backward] : [backward, forward];
  const at = source.of(definition, shownGuard);
  const mend = (wrong: Labelled, right: Labelled, title: string): Fix | undefined => {
    const inverse = new Inverter(source, model).isolate(right, wrong.variable);
    return inverse === undefined
      ? undefined
      : fix(`${title} ${inverse}`, [replace(source.of(definition, wrong), inverse)]);
  };
  const fixes = culprit
    ? [mend(culprit, other, 'Change to')]
    : [
        mend(backward, forward, 'Change the backward guard to'),
        mend(forward, backward, 'Change the forward guard to'),
      ].map((each) => each && { ...each, isChoice: true });
  const result = `a plan through ${nameOf(object)} picks a value of ${quote(backward.variable.name)} that misses its goal`;
  const direction = other === forward ? 'forward' : 'backward';
  const doubt = culprit === undefined ? ' Either may be the wrong one.' : '';
  return {
    at,
    message: `${shown(shownGuard)} does not undo the ${direction} guard ${shown(other)}, so ${result}.${doubt}`,
    related: [{ at: source.of(definition, other), message: `This is the ${direction} guard.` }],
    fixes,
  };
}

/** Two guards alone cannot tell which is wrong. For a time, the two at the other end of the interval can. */
function oddOneOut(model: ModelParts, forward: Labelled, backward: Labelled): Labelled | undefined {
  const { timings } = model.right;
  if (!timings.includes(forward.variable)) return undefined;
  const witness = shiftTo(
    timings.find((timing) => timing !== forward.variable),
    model.forward,
  );
  if (!witness || witness.us < 0 || shiftTo(witness.from, model.backward)?.us !== -witness.us) return undefined;
  if (shiftOf(forward)?.us === witness.us) return backward;
  return shiftOf(backward)?.us === -witness.us ? forward : undefined;
}

function firstFault(model: ModelParts): readonly [forward: Labelled, backward: Labelled] | undefined {
  const { template, left } = model;
  if (model.backward.length === 0 || model.forward.length + model.backward.length > MOST_GUARDS) return undefined;
  const forward = assignmentsIn(model.forward).map(compileAssignment);
  if (forward.some(({ guard }) => template.includes(guard.variable))) return undefined;
  const causes = givenBy(model, left);
  const times = [
    ...left.timings,
    ...variablesOf(membersOf(model.object.members[0]).filter((each) => hasRole(each, 'ti'))),
  ];
  for (const guard of assignmentsIn(model.backward)) {
    if (!causes.includes(guard.variable) || isInexact(guard.value)) continue;
    const backward = compileAssignment(guard);
    const undone = forward.find(
      (each) => backward.operands.includes(each.guard.variable) && dependsOn(each, guard.variable, forward),
    );
    if (undone === undefined || isInexact(undone.guard.value, /^(rnd|_now)$/)) continue;
    const misses = (scale: number): boolean =>
      missesEffect(sample(causes, times, undone, scale), forward, backward, undone.guard.variable);
    if (SCALES.every(misses)) return [undone.guard, guard];
  }
  return undefined;
}

function compileAssignment(guard: Labelled): Assignment {
  return { guard, operands: variablesOf(guard.value), evaluate: compileCode(guard) };
}

/** A backward guard with a limit takes a step towards the goal on purpose. */
function isInexact(code: Value, operators: RegExp = /^(min|max|dis|rnd|_now)$/): boolean {
  if (!(code instanceof Expression) || code instanceof ObjectValue) return false;
  return operators.test(code.cls.name) || code.members.some((member) => isInexact(member, operators));
}

function dependsOn(effect: Assignment, cause: Variable, forward: readonly Assignment[]): boolean {
  const affected = [cause];
  for (const { guard, operands } of forward) {
    if (operands.some((operand) => affected.includes(operand))) affected.push(guard.variable);
  }
  return effect.guard.variable !== cause && affected.includes(effect.guard.variable);
}

/** A template may hold its times without a `ti`. They show by being shifted by a duration. */
function sample(
  causes: readonly Variable[],
  times: readonly Variable[],
  { guard }: Assignment,
  scale: number,
): Bindings {
  const shifted =
    guard.value instanceof Expression && /^(add|sub)$/.test(guard.value.cls.name) ? guard.value.members : [];
  const hasDelay = shifted.some((operand) => operand instanceof Duration);
  const values: Bindings = [];
  for (const [order, variable] of causes.entries()) {
    const isTime = times.includes(variable) || (hasDelay && shifted.includes(variable));
    values[variable.index] = isTime ? new Timestamp(SECOND_US * (order + 1) ** 2) : scale * (1.7 + order * 0.61);
  }
  return values;
}

function missesEffect(
  values: Bindings,
  forward: readonly Assignment[],
  backward: Assignment,
  effect: Variable,
): boolean {
  const scope = { values, surroundings: SURROUNDINGS, failure: undefined };
  for (const { evaluate } of forward) evaluate(scope);
  const wanted = values[effect.index];
  if (backward.evaluate(scope) === undefined) return false;
  for (const { evaluate } of forward) evaluate(scope);
  const reached = values[effect.index];
  if (wanted instanceof Timestamp && reached instanceof Timestamp) return Math.abs(wanted.us - reached.us) > 1;
  if (typeof wanted !== 'number' || typeof reached !== 'number') return false;
  return Math.abs(wanted - reached) > RELATIVE_TOLERANCE * Math.max(Math.abs(wanted), Math.abs(reached));
}
