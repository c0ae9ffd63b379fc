/**
 * Keeps every `icst` and `imdl` in step with the parameters of its state or model.
 *
 * Invariant: an argument stays with its variable, wherever that moves to. Guarded by test/authoring.
 */
import { groupBy, isEqual, memoize } from 'es-toolkit';
import { isExpression, isSetNode, NodeKind, type SyntaxNode } from '../../language/syntax/tree.ts';
import { printValue } from '../../terms/print.ts';
import type { ObjectValue, Value } from '../../terms/value.ts';
import { labelOf, type Analysis } from '../editor/analysis.ts';
import { localsOf } from '../editor/locals.ts';
import { firstWord, pathDown, type Written } from '../editor/syntax.ts';
import type { TextEdit } from '../edits.ts';
import { parametersOf, timingsOf } from './leaves.ts';
import { revisedObject } from './needs.ts';
import { replacing } from './replacing.ts';
import { mapWords, VariableNames } from './words.ts';

interface Instance extends Written {
  readonly owner: Written;
  readonly target: string;
}

interface Revision {
  readonly before: ObjectValue;
  readonly after: ObjectValue;
}

/** The edits to other definitions that `edits` to `item` call for. Those may change what the others expose in turn. */
export function keepInStep(analysis: Analysis, item: Written, edits: readonly TextEdit[]): TextEdit[] {
  const instances = instancesIn(analysis);
  const targets = new Set(instances.map(({ target }) => target));
  const revisions = new Map<string, Revision>();
  const note = (revised: Written, own: readonly TextEdit[]): void => {
    const [label, before] = [labelOf(revised), analysis.objectOf(revised)];
    if (label === undefined || !targets.has(label) || own.length === 0 || !before?.cls.isSchema) return;
    const after = revisedObject(analysis, revised, own);
    if (after?.cls.isSchema && !isEqual(keysOf(before), keysOf(after))) revisions.set(label, { before, after });
  };
  note(item, edits);
  if (revisions.size === 0) return [];
  const byOwner = groupBy(instances, ({ owner }) => `at ${owner.tree.site(owner.node)}`);
  return Object.values(byOwner).flatMap((own) => {
    const { owner } = own[0]!;
    const stale = own.filter(({ target }) => revisions.has(target));
    if (stale.length === 0) return [];
    const names = new VariableNames(analysis, localsOf(owner).keys());
    const mended = stale.flatMap((instance) => mend(analysis, instance, revisions.get(instance.target)!, names));
    note(owner, mended);
    return mended;
  });
}

function instancesIn({ names }: Analysis): Instance[] {
  const found: Instance[] = [];
  for (const owner of names.items) {
    const { tree } = owner;
    for (let node = owner.node; node < tree.after(owner.node); node++) {
      const head = isExpression(tree.kind(node)) ? firstWord({ tree, node }) : undefined;
      if ((head === 'icst' || head === 'imdl') && tree.after(node) > node + 2)
        found.push({ tree, node, owner, target: tree.word(node + 2).text });
    }
  }
  return found;
}

function keysOf(schema: ObjectValue): string[][] {
  return parametersOf(schema).map((list) => list.map((parameter) => printValue(parameter)));
}

function mend(analysis: Analysis, instance: Instance, { before, after }: Revision, names: VariableNames): TextEdit[] {
  const { tree, owner } = instance;
  const lists = tree.children(instance.node).slice(2, 4);
  const [old, now] = [keysOf(before), keysOf(after)];
  const written = (list: SyntaxNode): SyntaxNode[] => (isSetNode(tree.kind(list)) ? tree.children(list) : []);
  const given = new Map(
    lists.flatMap((list, index) =>
      written(list).flatMap((node, at) =>
        tree.kind(node) === NodeKind.Rest ? [] : [[old[index]![at], tree.source(node)] as const],
      ),
    ),
  );
  // In a program a new variable would go unused, and where an instance is built there is no value to give.
  const isInSchema = analysis.objectOf(owner)?.cls.isSchema === true;
  const isPattern = pathDown(tree, owner.node, instance.node).some((node) =>
    firstWord({ tree, node })?.endsWith('ptn'),
  );
  const timings = new Set([...timingsOf(after)].map(({ name }) => name));
  const nameFor = memoize((name: string) => (timings.has(name) ? names.take(name) : name));
  const fresh = (parameter: Value): string => {
    if (!isInSchema) return isPattern ? ':' : 'nil';
    const text = printValue(parameter, { declaring: true });
    return mapWords(text, (word, isVariable) => (isVariable ? nameFor(word) : word));
  };
  return lists.flatMap((list, index) => {
    if (!isSetNode(tree.kind(list)) || isEqual(old[index], now[index])) return [];
    const texts = parametersOf(after)[index]!.map((parameter, at) => {
      const [key, former] = [now[index]![at]!, old[index]![at]];
      const isRenamed = former !== undefined && !old.flat().includes(key) && !now.flat().includes(former);
      return given.get(isRenamed ? former : key) ?? fresh(parameter);
    });
    return replacing({ tree, node: list }, `[${texts.join(' ')}]`);
  });
}
