/**
 * Reads the thresholds of groups from the text, and writes one back.
 *
 * Invariant: an edit changes that one number of that one group and nothing else, however many macros share its text.
 * Guarded by thresholds.test.ts.
 */
import type { Location } from '../../language/diagnostic.ts';
import { BUNDLED_CLASSES, BUNDLED_STANDARD } from '../../language/library.ts';
import type { Program } from '../../language/program.ts';
import { NodeKind, type SyntaxTree } from '../../language/syntax/tree.ts';
import { quote } from '../../language/wording.ts';
import { GROUP_THRESHOLDS } from '../../settings/live-settings.ts';
import { printValue } from '../../terms/print.ts';
import type { ObjectId, ObjectValue, Value } from '../../terms/value.ts';
import { isSafe } from '../editor/actions.ts';
import type { Analysis } from '../editor/analysis.ts';
import { changesOf, type Outcome } from '../editor/changes.ts';
import { loadedTree } from '../editor/navigation.ts';
import { withEdits } from '../editor/revision.ts';
import { isDirective, objectNode, topLevel, type Written } from '../editor/syntax.ts';
import type { TextEdit } from '../edits.ts';
import { lineEndOf } from '../lint/text/editing.ts';
import { isWritable } from './placement.ts';

export interface WrittenGroup {
  readonly label: string;
  readonly numbers: Readonly<Record<string, number>>;
  readonly location: Location;
}

/** A label cannot be defined twice, but a file of the project takes the place of a bundled one of its name. */
export interface LibraryCopy {
  readonly copies: readonly { readonly beside: string; readonly name: string; readonly text: string }[];
}

export function groupThresholds(analysis: Analysis, _tree: SyntaxTree): WrittenGroup[] {
  return analysis.names.definitions.flatMap(({ object: { cls, label, members, site } }) => {
    if (cls.role !== 'grp' || label === undefined) return [];
    const numbers = Object.keys(GROUP_THRESHOLDS).flatMap((name) => {
      const value = members[cls.memberNames.indexOf(name)];
      return typeof value === 'number' ? [[name, value] as const] : [];
    });
    const { tree, node } = analysis.writtenAt(site);
    return { label, numbers: Object.fromEntries(numbers), location: tree.locate(tree.start(node), tree.end(node)) };
  });
}

/** The ids that a run of this text gives to these labels. */
export function idsOf(analysis: Analysis, _tree: SyntaxTree, labels: readonly string[]): (ObjectId | null)[] {
  return labels.map((label) => analysis.objectNamed(label)?.id ?? null);
}

/** For a group of the bundled library, it first asks for the files that make the group the project's own. */
export function setThreshold(
  analysis: Analysis,
  _tree: SyntaxTree,
  { group, name, value }: { group: string; name: string; value: number },
): Outcome | LibraryCopy {
  const { program } = analysis.compilation;
  if (program === undefined) return { refusal: 'Mend the errors in the Masterplan first.' };
  const object = analysis.objectNamed(group);
  const at = object?.cls.role === 'grp' ? object.cls.memberNames.indexOf(name) : -1;
  if (object === undefined || at < 0) return { refusal: `The text has no group ${quote(group)} with ${name}.` };
  if (object.members[at] === value) return { changes: [] };
  if (!isWritable(analysis.writtenAt(object.site).tree)) return libraryCopy(analysis);
  const members = object.members.with(at, value);
  const wanted = meaningOf(program, (each) => (each === object ? members : each.members));
  const edits = candidates(analysis, object, members, at).find((each) => {
    const revised = each.every((edit) => isSafe(analysis, edit)) && withEdits(analysis, each).compilation.program;
    return revised && meaningOf(revised) === wanted;
  });
  if (edits) return { changes: changesOf(analysis, edits) };
  return { refusal: `${name} of ${quote(group)} cannot be written without changing something else.` };
}

/** The smallest edit first: where the number is written, where it is named, and then the group spelt out. */
function candidates(analysis: Analysis, object: ObjectValue, members: readonly Value[], at: number): TextEdit[][] {
  const replace = ({ tree, node }: Written, text: string): TextEdit => {
    return { file: tree.file, start: tree.start(node), end: tree.end(node), text };
  };
  const form = analysis.compilation.forms()[object.id]?.object.items[at + 1];
  const words = [form?.origin, form?.site]
    .flatMap((site) => (site ? analysis.writtenAt(site) : []))
    .filter(({ tree, node }) => tree.kind(node) === NodeKind.Word);
  const definition = analysis.writtenAt(object.site);
  const { tree } = definition;
  const use = { tree, node: objectNode(definition) ?? definition.node };
  const comments = (tree.source(use.node).match(/;[^\r\n]*/g) ?? []).map((line) => line + lineEndOf(tree));
  const start = tree.start(definition.node);
  const speltOut = replace(use, `(grp ${members.map((member) => printValue(member)).join(' ')})`);
  const above = tree.text.slice(start, speltOut.start);
  return [
    ...words.map((word) => [replace(word, printValue(members[at] ?? null))]),
    [{ ...speltOut, start, text: comments.join('') + above + speltOut.text }],
  ];
}

function meaningOf(
  { definitions }: Program,
  membersOf = (object: ObjectValue): readonly Value[] => object.members,
): string {
  return definitions.map(({ object, views }) => printValue([membersOf(object), views])).join('\n');
}

function libraryCopy(analysis: Analysis): LibraryCopy {
  const { trees, seed } = analysis.compilation;
  const loadsLibrary = (tree: SyntaxTree): boolean =>
    topLevel(tree).some(
      (node) =>
        isDirective({ tree, node }, 'load') &&
        loadedTree(analysis, { tree, node: node + 1 })?.file === BUNDLED_STANDARD,
    );
  const loader = trees.find(loadsLibrary);
  const copy = (file: string, beside: string, name: string): LibraryCopy['copies'][number] => {
    return { beside, name, text: analysis.tree(file)?.text ?? '' };
  };
  if (loader && isWritable(loader)) return { copies: [copy(BUNDLED_STANDARD, loader.file, 'std.replicode')] };
  // The bundled classes load only the bundled library. A project's classes file may load those classes in turn.
  const { classes } = analysis.request;
  const [beside, name] = classes === undefined ? [seed, 'classes.replicode'] : [classes, 'user.classes.replicode'];
  return { copies: [copy(BUNDLED_STANDARD, beside, 'std.replicode'), copy(BUNDLED_CLASSES, beside, name)] };
}
