/** What the menu offers for a node, and for the empty canvas. */
import type { Point } from '../../engine/analysis/graph/drawing.ts';
import { isSchema, KIND_NAMES, type GraphNode } from '../../engine/analysis/graph/graph.ts';
import { COMMANDS, type CommandId } from '../../protocol/commands.ts';
import { commandItem } from '../commands/command-item.ts';
import type { Item } from '../shell/menu.tsx';
import { theCamera } from './camera.ts';
import { showCreationForm } from './forms.tsx';
import { GRAPH_KEYS } from './keys.ts';
import { menuAt } from './menu.tsx';
import { isPromotable, whyFixed } from './perform.ts';
import { RECIPE_KINDS, RECIPES } from './recipes.ts';

export function itemOf(command: CommandId, title = COMMANDS[command].title): Item {
  return { ...commandItem(command, GRAPH_KEYS[command]), title };
}

/** The node must be the selection. */
export function showNodeMenu(node: GraphNode, point: Point): void {
  const acts = isSchema(node) || node.kind === 'program';
  const isWritten = whyFixed(node) === undefined;
  const when = (holds: boolean, ...items: Item[]): Item[] => (holds ? items : []);
  menuAt(point, `${KIND_NAMES[node.kind]} ${node.name}`, [
    when(node.kind === 'fold', itemOf('toggleFold', 'Unfold')),
    when(isPromotable(node), itemOf('promoteNode', 'Promote…')),
    when(node.kind !== 'fold', itemOf('showInspector', 'Inspect')),
    when(
      isWritten,
      itemOf('connectNode', 'Connect to…'),
      itemOf('renameNode', 'Rename…'),
      ...when(node.kind !== 'command', itemOf('duplicateNode', 'Duplicate')),
      ...when(acts, itemOf('moveNode', 'Move to a Group…')),
      itemOf('deleteNode', 'Delete…'),
    ),
    when(acts || node.kind === 'command', itemOf('why', 'Why?'), itemOf('whyNot', 'Why Not?')),
    when(acts && isWritten, itemOf('toggleBreakpoint')),
  ]);
}

/** With `isPlace`, what is made goes to that point. */
export function showCreationMenu(point: Point, isPlace: boolean): void {
  const at = isPlace ? theCamera()?.placeFor(point) : undefined;
  menuAt(point, 'New', [
    RECIPE_KINDS.map((kind) => ({ title: RECIPES[kind].title, act: () => showCreationForm(kind, at) })),
  ]);
}
