/** Fixes for the compiler's own diagnostics. There may be no program, so they work on the syntax alone. */
import type { Compilation } from '../../language/compile.ts';
import type { Diagnostic, Remedy } from '../../language/diagnostic.ts';
import { isSetNode, NodeKind, type SyntaxTree } from '../../language/syntax/tree.ts';
import { quote } from '../../language/wording.ts';
import { itemAt } from '../editor/syntax.ts';
import type { Fix } from '../edits.ts';
import type { Finding } from './finding.ts';
import { fix, insertInto, replace } from './text/editing.ts';
import { textOf, writtenAt, type Written } from './text/source.ts';
import { viewOrderFix } from './text/view-order.ts';
import { NewNames } from './text/words.ts';

interface Fault {
  readonly remedy: Remedy | undefined;
  readonly at: Written;
  /** The nodes around it, the innermost first. */
  readonly around: readonly Written[];
  readonly names: NewNames;
}

const FIXERS: ReadonlyMap<string, (fault: Fault) => (Fix | undefined)[]> = new Map([
  ['unknown-name', respell],
  ['unknown-class', respell],
  ['unknown-function', respell],
  ['member-count', appendThreshold],
  ['duplicate-label', rename],
  ['wrong-type', reorderView],
  ['not-a-group', reorderView],
]);

export function compilerFindings({ diagnostics, trees }: Compilation): Finding[] {
  const names = new NewNames(trees);
  const reorderings = new Set<string>();
  return diagnostics.flatMap(({ remedy, ...diagnostic }) => {
    const fixer = FIXERS.get(diagnostic.code);
    const tree = fixer && trees.find(({ file }) => file === diagnostic.file);
    if (!fixer || !tree) return { ...diagnostic, fixes: [] };
    const [at, ...around] = nodesAt(tree, diagnostic);
    const fixes = at ? fixer({ remedy, at, around, names }).filter((each) => each !== undefined) : [];
    // Several members of one view that are out of order are one mistake.
    const key = fixer === reorderView && fixes.length > 0 ? JSON.stringify(fixes) : undefined;
    if (key !== undefined && reorderings.has(key)) return [];
    if (key !== undefined) reorderings.add(key);
    return { ...diagnostic, fixes };
  });
}

/** The node that the diagnostic points at, then those around it. */
function nodesAt(tree: SyntaxTree, { line, column, endLine, endColumn }: Diagnostic): Written[] {
  const [start, end] = [tree.offset(line, column), tree.offset(endLine, endColumn)];
  const path: Written[] = [];
  let node = itemAt(tree, start);
  while (node !== undefined) {
    path.unshift(writtenAt(tree, node));
    node = tree.children(node).find((child) => tree.start(child) <= start && end <= tree.end(child));
  }
  return path[0]?.start === start && path[0].end === end ? path : [];
}

/** A name from the body of a macro is reported at the use of the macro, whose text is not the name. */
function respell({ remedy, at }: Fault): (Fix | undefined)[] {
  if (remedy?.kind !== 'respell' || remedy.written !== textOf(at)) return [];
  return [fix(`Change to ${quote(remedy.meant)}`, [replace(at, remedy.meant)])];
}

function appendThreshold({ remedy, at, around }: Fault): (Fix | undefined)[] {
  if (remedy?.kind !== 'append-threshold') return [];
  const { tree, node } = at;
  const children = tree.children(node);
  // What a macro has made is not written here member for member.
  if (children.length !== remedy.given + 1 || tree.word(node + 1).text !== remedy.className) return [];
  const isPattern = around.some(
    (outer) => /^(\|?ptn|cst|mdl)$/.test(tree.word(outer.node + 1).text) && tree.kind(outer.node + 1) === NodeKind.Word,
  );
  const text = isPattern ? ':' : '1';
  return [fix(`Append ${text} for psln_thr`, [insertInto(at, children.length, [text])])];
}

/** Whoever defines a label again most likely means the new object from there on. */
function rename({ at, around: [definition], names }: Fault): (Fix | undefined)[] {
  const { tree, node } = at;
  const word = tree.word(node);
  const name = names.after(word.text);
  const label = replace({ ...at, end: at.start + word.text.length }, name);
  const uses: Written[] = [];
  for (let each = tree.after(definition?.node ?? node); each < tree.size; each++) {
    if (tree.word(each) !== word) continue;
    if (tree.kind(each) !== NodeKind.Word) break;
    uses.push(writtenAt(tree, each));
  }
  const alone = fix(`Rename to ${quote(name)}`, [label]);
  if (uses.length === 0) return [alone];
  return [fix(`Rename to ${quote(name)}, here and below`, [label, ...uses.map((use) => replace(use, name))]), alone];
}

function reorderView({ around: [view, list, definition] }: Fault): (Fix | undefined)[] {
  const isView =
    view &&
    list &&
    isSetNode(view.tree.kind(view.node)) &&
    definition?.tree.kind(definition.node) === NodeKind.Definition;
  return isView && isSetNode(list.tree.kind(list.node)) ? [viewOrderFix(view)] : [];
}
