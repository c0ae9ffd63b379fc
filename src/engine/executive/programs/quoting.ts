/** Code that one program writes for another to run. */
import { compileCode, type Dialect, type Evaluate } from '../../terms/evaluate.ts';
import { Expression, Path, Variable, type Value } from '../../terms/value.ts';
import { rewrite, variablesOf } from '../../terms/variables.ts';
import { compilePath } from './paths.ts';
import type { ProgramScope } from './scope.ts';

/** `(\ x)`: x as it is written, with the values of this program's variables filled in. */
export function compileQuotation(code: Value): Evaluate<ProgramScope> {
  return (scope) => quote(code, scope);
}

function quote(code: Value, scope: ProgramScope): Value {
  return rewrite(code, (node) => {
    if (node instanceof Variable) return scope.values[node.index];
    return node instanceof Path && node.root instanceof Variable ? compilePath(node)(scope) : undefined;
  });
}

/**
 * A program, state or model written in a production. An operator in it is evaluated now if it can be. One that needs
 * the new object's own variables, or stands under `\`, is left for that object to evaluate.
 */
export function compileNestedCode(code: Expression, dialect: Dialect<ProgramScope>): Evaluate<ProgramScope> {
  const evaluateNow = (node: Value, scope: ProgramScope): Value | undefined => {
    const isOperator = node instanceof Expression && node.cls.kind === 'operator';
    if (!isOperator && !(node instanceof Variable) && !(node instanceof Path)) return undefined;
    const isQuotation = isOperator && node.cls.name === 'syn';
    const isReady = isQuotation || variablesOf(node).every(({ index }) => scope.values[index] !== undefined);
    return isReady ? compileCode(node, dialect)(scope) : undefined;
  };
  return (scope) => rewrite(code, (node) => evaluateNow(node, scope));
}
