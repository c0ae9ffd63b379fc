import { Binder, Expression, isSet, Labelled, ObjectValue, Path, Variable, type Value } from './value.ts';

/** The variables in some code, declared or used, in order of first appearance. References are not followed. */
export function variablesOf(code: Value, found: Variable[] = []): Variable[] {
  if (typeof code !== 'object' || code === null || code instanceof ObjectValue) return found;
  if (code instanceof Variable) {
    if (!found.includes(code)) found.push(code);
  } else if (code instanceof Expression || isSet(code)) {
    const parts = isSet(code) ? code : code.members;
    for (let i = 0; i < parts.length; i++) variablesOf(parts[i] ?? null, found);
  } else if (code instanceof Binder) {
    variablesOf(code.variable, found);
  } else if (code instanceof Labelled) {
    variablesOf(code.value, variablesOf(code.variable, found));
  } else if (code instanceof Path && code.root !== 'this') {
    variablesOf(code.root, found);
  }
  return found;
}

/**
 * A copy of `code` in which `replace` may stand in for any node, outermost first.
 * References are not followed, and parts in which nothing was replaced are shared.
 */
export function rewrite(code: Value, replace: (node: Value) => Value | undefined): Value {
  const replacement = replace(code);
  if (replacement !== undefined) return replacement;
  if (isSet(code)) return rewriteMembers(code, replace) ?? code;
  if (code instanceof Labelled) return new Labelled(code.variable, rewrite(code.value, replace));
  if (!(code instanceof Expression) || code instanceof ObjectValue) return code;
  const members = rewriteMembers(code.members, replace);
  return members === undefined ? code : new Expression(code.cls, members, code.site);
}

/** The objects that an expression names, as often as it does. */
export function referencesOf({ members }: Expression): ObjectValue[] {
  const found: ObjectValue[] = [];
  rewrite(members, (node) => {
    if (node instanceof ObjectValue) found.push(node);
    return undefined;
  });
  return found;
}

function rewriteMembers(members: readonly Value[], replace: (node: Value) => Value | undefined): Value[] | undefined {
  let copy: Value[] | undefined;
  for (let i = 0; i < members.length; i++) {
    const member = members[i] ?? null;
    const rewritten = rewrite(member, replace);
    if (rewritten !== member) (copy ??= members.slice())[i] = rewritten;
  }
  return copy;
}
