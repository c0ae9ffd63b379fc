/** Every gesture of the graph as changes to the text, which stays the only truth. */
import type { SyntaxTree } from '../../language/syntax/tree.ts';
import { isWorldFile } from '../../language/file-kinds.ts';
import type { Analysis } from '../editor/analysis.ts';
import type { Change, Refusal } from '../editor/changes.ts';
import { rename } from '../editor/rename.ts';
import { objectNode } from '../editor/syntax.ts';
import { deriveBackwardGuards } from '../lint/backward-guards.ts';
import { changePart } from './change-part.ts';
import { connect } from './connect.ts';
import { create } from './create.ts';
import { deleteSubject } from './delete.ts';
import { Editing } from './editing.ts';
import type { Declaration, Gesture } from './gesture.ts';
import { DRAFT, excerptFor, revisedText } from './needs.ts';
import { duplicate, moveToGroup } from './rearrange.ts';
import { orRefusal, refuse } from './refusal.ts';
import { editable, subjectOf, titleOf, type Subject } from './subjects.ts';
import { WorldFile } from './world-file.ts';
import { World } from './world.ts';

export interface Authored {
  readonly changes: readonly Change[];
  /** What was made or changed, for the selection to follow. */
  readonly name?: string;
}

/** New definitions go to `tree`, unless the project keeps their kind in another file. */
export function author(
  analysis: Analysis,
  tree: SyntaxTree,
  gesture: Gesture,
  declarations: readonly Declaration[] = [],
): Authored | Refusal {
  return orRefusal(() => {
    if (gesture.kind === 'rename')
      return renameSubject(analysis, subjectOf(analysis, gesture.target), gesture.name.trim());
    const editing = new Editing(
      analysis,
      isWorldFile(tree.file) ? (analysis.tree(analysis.request.seed) ?? tree) : tree,
    );
    for (const declaration of declarations) create(editing, declaration);
    const name = perform(editing, gesture);
    return { changes: editing.finish(gesture.kind === 'delete' && gesture.dependents === 'keep'), name };
  });
}

function perform(editing: Editing, gesture: Exclude<Gesture, { kind: 'rename' }>): string | undefined {
  if (gesture.kind === 'connect') return connect(editing, gesture);
  const world = editing.analysis.names.world ? new WorldFile(editing) : new World(editing);
  if (gesture.kind === 'effect') return world.addEffect(gesture);
  if (gesture.kind === 'initial-value') {
    world.setInitialValue(gesture);
    return undefined;
  }
  if (!('target' in gesture)) return create(editing, gesture);
  const subject = subjectOf(editing.analysis, gesture.target);
  if (gesture.kind === 'duplicate') return duplicate(editing, subject, gesture.name);
  if (gesture.kind === 'move') return moveToGroup(editing, subject, subjectOf(editing.analysis, gesture.group));
  if (gesture.kind === 'delete') deleteSubject(editing, subject, gesture.dependents);
  else if (gesture.kind === 'derive-guards') deriveGuards(editing, editable(subject));
  else changePart(editing, subject, gesture);
  return gesture.kind === 'delete' ? undefined : subject.name;
}

function deriveGuards(editing: Editing, subject: Subject): void {
  const { tree, node } = subject;
  const start = tree.start(objectNode(subject) ?? node);
  const excerpt = excerptFor(editing.analysis, revisedText(subject, []));
  if (excerpt.compilation.program === undefined) refuse('Mend the errors first.');
  const fix = deriveBackwardGuards(excerpt.compilation, DRAFT, 0);
  if (fix === undefined) refuse(`No backward guard is missing that the forward guards of ${titleOf(subject)} imply.`);
  const edits = fix.edits.map((edit) => ({
    ...edit,
    file: tree.file,
    start: start + edit.start,
    end: start + edit.end,
  }));
  editing.revise(subject, edits);
}

/** A definition with no label is given one. */
function renameSubject(analysis: Analysis, subject: Subject, name: string): Authored | Refusal {
  const { tree, node, kind } = subject;
  if (subject.name !== undefined) {
    const outcome = rename(analysis, tree, tree.start(node + (kind === 'command' ? 2 : 1)), name);
    return 'refusal' in outcome ? outcome : { ...outcome, name };
  }
  const editing = new Editing(analysis, tree);
  const start = tree.start(editable(subject).node);
  editing.revise(subject, [{ file: tree.file, start, end: start, text: `${editing.chosen(name)}:` }]);
  return { changes: editing.finish(), name };
}
