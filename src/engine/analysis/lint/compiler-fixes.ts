/** Fixes for the compiler's own diagnostics. There may be no program, so they work on the syntax alone. */
import type { Compilation } from '../../language/compile.ts';
import type { Diagnostic } from '../../language/diagnostic.ts';
import { suggestionIn } from '../../language/spelling.ts';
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
  readonly message: string;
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
  return diagnostics.flatMap((diagnostic) => {
    const fixer = FIXERS.get(diagnostic.code);
    const tree = fixer && trees.find(({ file }) => file === diagnostic.file);
    if (!fixer || !tree) return { ...diagnostic, fixes: [] };
    const [at, ...around] = nodesAt(tree, diagnostic);
    const fixes = at
      ? fixer({ message: diagnostic.message, at, around, names }).filter((each) => each !== undefined)
      : [];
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
function respell({ message, at }: Fault): (Fix | undefined)[] {
  const name = suggestionIn(message);
  const isTheName = message.split(' Did you mean ')[0]!.includes(quote(textOf(at)));
  return name !== undefined && isTheName ? [fix(`Change to ${quote(name)}`, [replace(at, name)])] : [];
}

function appendThreshold({ message, at, around }: Fault): (Fix | undefined)[] {
  const { tree, node } = at;
  const [, head, taken, given] =
    /^"(.+)" takes (\d+) members? \(.*psln_thr\), but is given (\d+)\.$/.exec(message) ?? [];
  const children = tree.children(node);
  if (Number(given) !== Number(taken) - 1 || children.length !== Number(taken) || tree.word(node + 1).text !== head)
    return [];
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
