/** The variables and local labels of one definition or macro, and the types that paths from them start with. */
import { THIS_TYPE } from '../../language/check/names.ts';
import { takeStep, type TakenStep } from '../../language/check/paths.ts';
import { NodeKind, type SyntaxNode } from '../../language/syntax/tree.ts';
import { ANY, type Type } from '../../language/types.ts';
import type { Analysis } from './analysis.ts';
import { classOfTerm } from './macro-syntax.ts';
import { Slots } from './slots.ts';
import { descendants, objectNode, type Written } from './syntax.ts';

/** `x#vec3` as its name and class. */
export function splitCast(text: string): [name: string, cast?: string] {
  const hash = text.indexOf('#', 1);
  return hash < 0 ? [text] : [text.slice(0, hash), text.slice(hash + 1)];
}

/** Each name with the first `x:` that declares it. */
export function localsOf(item: Written): Map<string, SyntaxNode> {
  const { tree } = item;
  const locals = new Map<string, SyntaxNode>();
  for (const node of descendants(item)) {
    if (tree.kind(node) !== NodeKind.Variable && tree.kind(node) !== NodeKind.Label) continue;
    const [name] = splitCast(tree.word(node).text);
    if (!locals.has(name)) locals.set(name, node);
  }
  return locals;
}

export function typeOfLocal(analysis: Analysis, declared: Written): Type {
  const { tree, node } = declared;
  const [, cast] = splitCast(tree.word(node).text);
  if (cast !== undefined) return analysis.head(cast)?.result ?? ANY;
  if (tree.kind(node) === NodeKind.Label) return classOfTerm(analysis, { tree, node: node + 1 })?.result ?? ANY;
  const { type } = new Slots(analysis).of(declared);
  return type.kind === 'xpr' ? ANY : type;
}

export function typeOfLabel(analysis: Analysis, definition: Written): Type {
  const node = objectNode(definition);
  return (node === undefined ? undefined : classOfTerm(analysis, { ...definition, node })?.result) ?? ANY;
}

/** The type that a path in `item` starts with, if its root is known. */
export function typeOfRoot(analysis: Analysis, item: Written, root: string): Type | undefined {
  if (root === 'this') return THIS_TYPE;
  const node = localsOf(item).get(root);
  if (node !== undefined) return typeOfLocal(analysis, { ...item, node });
  const definition = analysis.labels.get(root);
  return definition && typeOfLabel(analysis, definition);
}

/** As many of the steps as lead somewhere. */
export function takeSteps({ names }: Analysis, from: Type | undefined, steps: readonly string[]): TakenStep[] {
  const taken: TakenStep[] = [];
  for (const name of steps) {
    const next = from && takeStep(names.declarations, taken.at(-1)?.type ?? from, name);
    if (next === undefined) break;
    taken.push(next);
  }
  return taken;
}
