/** Derives the backward guards that a model lacks from its forward ones. */
import type { Compilation } from '../../language/compile.ts';
import type { Variable } from '../../terms/value.ts';
import type { Fix } from '../edits.ts';
import { Inverter } from './study/inversion.ts';
import { assignmentsIn, givenBy, modelsOf, unassigned, type ModelParts } from './study/models.ts';
import { fix } from './text/editing.ts';
import { Source } from './text/source.ts';

/** The fix that adds the backward guards missing from the model at an offset of a file, if any can be derived. */
export function deriveBackwardGuards(compilation: Compilation, file: string, offset: number): Fix | undefined {
  const source = new Source(compilation);
  const model = (compilation.program ? modelsOf(compilation.program) : []).find(({ definition }) => {
    const { tree, start, end } = source.definition(definition);
    return tree.file === file && start <= offset && offset <= end;
  });
  return model && backwardGuardsFix(source, model, []);
}

/** Nothing, unless it gives a value to all of `needed`. */
export function backwardGuardsFix(source: Source, model: ModelParts, needed: readonly Variable[]): Fix | undefined {
  const { left, right, template, forward, backward } = model;
  const inverter = new Inverter(source, model);
  const assigned = assignmentsIn(backward).map(({ variable }) => variable);
  const missing = unassigned(model, right, [...left.variables, ...left.timings]);
  const causes = inverter.solve(forward, missing, [...givenBy(model, right), ...assigned]);
  const isSolved = (variable: Variable): boolean => causes.some((guard) => guard.variable === variable);
  const timings = missing.filter((variable) => left.timings.includes(variable) && !isSolved(variable));
  // A template variable that follows from the right side alone tells the requirements what to bring about.
  const conditions = inverter.solve(forward, template, [...right.variables, ...right.timings]);
  const added = [
    ...causes,
    ...timings.flatMap((timing) => inverter.leftTiming(timing) ?? []),
    ...conditions.filter(({ variable }) => !assigned.includes(variable)),
  ];
  if (!needed.every((variable) => added.some((guard) => guard.variable === variable))) return undefined;
  const title = added.length === 1 ? `Add the backward guard ${added[0]!.text}` : 'Derive the backward guards';
  return fix(title, inverter.insert(backward, added));
}
