import type { AUTHORING_COMMANDS } from '../../protocol/authoring-commands.ts';
import { redoLatest, undoLatest } from '../editor/language/history.ts';
import { startLine } from '../graph/connecting.ts';
import { showCreationForm } from '../graph/forms.tsx';
import { withSelection } from '../graph/gestures.ts';
import { askToDelete, askToMove, askToRename, type Subject } from '../graph/node-dialogs.tsx';
import { afterGestures, nodeAt, performOrSay, refOf, whyFixed } from '../graph/perform.ts';
import type { RecipeKind } from '../graph/recipes.ts';
import { useSelection } from '../graph/selection.ts';
import { promoteLearned } from '../learned/promote.tsx';
import { focusPanel, showPanel } from '../shell/layout.ts';
import { notify } from '../shell/notices.ts';

function creating(kind: RecipeKind): () => void {
  return () => {
    showPanel('graph');
    showCreationForm(kind);
  };
}

/** The selection may be a label that has no node, such as that of a group. */
function onSelection(action: (subject: Subject) => unknown): () => unknown {
  return () => {
    const { key } = useSelection.getState();
    const node = nodeAt(key);
    if (key === null || (node === undefined && key.includes(' ')))
      return notify('info', 'Select one node of the graph first, or put the cursor in a definition.');
    const refusal = node && whyFixed(node);
    if (refusal !== undefined) return notify('info', refusal);
    return action({ target: node ? refOf(node) : key, name: node?.name ?? key });
  };
}

export const AUTHORING_ACTIONS: Readonly<Record<keyof typeof AUTHORING_COMMANDS, () => unknown>> = {
  showInspector: () => focusPanel('inspector'),
  newEntity: creating('entity'),
  newAttribute: creating('attribute'),
  newCommand: creating('command'),
  newState: creating('state'),
  newModel: creating('model'),
  newProgram: creating('program'),
  newDrive: creating('drive'),
  newInitialValue: creating('initial-value'),
  newEffect: creating('effect'),
  newGroup: creating('group'),
  connectNode: () => withSelection(({ node }) => startLine(node) && focusPanel('graph')),
  renameNode: onSelection(askToRename),
  duplicateNode: onSelection(({ target }) => performOrSay({ kind: 'duplicate', target })),
  moveNode: onSelection(askToMove),
  deleteNode: onSelection(askToDelete),
  promoteNode: () =>
    withSelection(({ node }) =>
      node.learned ? void promoteLearned([node.key]) : notify('info', `"${node.name}" is in the Masterplan already.`),
    ),
  undoLatest: () => afterGestures(undoLatest),
  redoLatest: () => afterGestures(redoLatest),
};
