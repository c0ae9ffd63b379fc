import { equalValues } from '../terms/equality.ts';
import { Atom, Variable, type Value } from '../terms/value.ts';
import { rewrite, variablesOf } from '../terms/variables.ts';
import { isNegated, payloadOf } from './fact-pattern.ts';

/**
 * For each pattern of a state, the positions of all that differ from it only in variables that nothing else mentions,
 * its own included. Any facts that fill such patterns fill them in any order.
 */
export function interchangeablePatterns(patterns: readonly Value[], otherCode: Value): number[][] {
  const shapes = patterns.map((pattern, at) => {
    const shared = variablesOf([otherCode, patterns.toSpliced(at, 1)]);
    return [isNegated(pattern), anonymous(payloadOf(pattern), shared)];
  });
  return shapes.map((shape) => [...shapes.keys()].filter((at) => equalValues(shape, shapes[at] ?? null)));
}

/** With its own variables numbered in place of their names. */
function anonymous(payload: Value, shared: readonly Variable[]): Value {
  const own = variablesOf(payload).filter((variable) => !shared.includes(variable));
  return rewrite(payload, (node) =>
    node instanceof Variable && own.includes(node) ? new Atom('undefined', `${own.indexOf(node)}`) : undefined,
  );
}
