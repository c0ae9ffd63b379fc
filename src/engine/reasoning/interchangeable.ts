import { equalValues } from '../terms/equality.ts';
import { keyOf } from '../terms/matching.ts';
import { Atom, Variable, type Value } from '../terms/value.ts';
import { rewrite, variablesOf } from '../terms/variables.ts';
import { isNegated, payloadOf } from './fact-pattern.ts';

/**
 * For each pattern of a state, the positions of all that differ from it only in variables that nothing else mentions,
 * its own included. Any facts that fill such patterns fill them in any order.
 */
export function interchangeablePatterns(patterns: readonly Value[], otherCode: Value): number[][] {
  const mentions = new Map<Variable, number>();
  for (const variable of [otherCode, ...patterns].flatMap((code) => variablesOf(code))) {
    mentions.set(variable, (mentions.get(variable) ?? 0) + 1);
  }
  const kinds = new Map<string, { shape: Value; positions: number[] }[]>();
  return patterns.map((pattern, at) => {
    const shape = [isNegated(pattern), anonymous(payloadOf(pattern), mentions)];
    const key = keyOf(shape);
    const alike = kinds.get(key) ?? [];
    kinds.set(key, alike);
    let kind = alike.find((each) => equalValues(each.shape, shape));
    if (kind === undefined) alike.push((kind = { shape, positions: [] }));
    kind.positions.push(at);
    return kind.positions;
  });
}

/** With its own variables numbered in place of their names. */
function anonymous(payload: Value, mentions: ReadonlyMap<Variable, number>): Value {
  const own = variablesOf(payload).filter((variable) => mentions.get(variable) === 1);
  return rewrite(payload, (node) =>
    node instanceof Variable && own.includes(node) ? new Atom('undefined', `${own.indexOf(node)}`) : undefined,
  );
}
