/** The keys that hold while the graph has the keyboard. */
import type { KeyboardEvent } from 'react';
import { COMMAND_IDS, type CommandId } from '../../protocol/commands.ts';
import { execute } from '../commands/commands.ts';
import { isTypedIn } from '../inspector/drafts.ts';
import { ARROWS } from '../shell/arrows.ts';
import { cancelLine, endLine, useLine } from './connecting.ts';
import { showCreationMenu } from './context-menu.ts';
import { choose, nudge, open, step, withSelection } from './gestures.ts';
import { placeOfCard } from './menu.tsx';
import { useOutlook } from './outlook.ts';

export const GRAPH_KEYS: Readonly<Partial<Record<CommandId, string>>> = {
  showAssemblies: 'A',
  showHierarchy: 'H',
  toggleGoals: 'G',
  findNode: '/',
  toggleFocus: 'F',
  toggleFold: 'Space',
  zoomGraphIn: '+',
  zoomGraphOut: '-',
  fitGraph: '0',
  unpin: 'U',
  showInspector: 'I',
  connectNode: 'C',
  renameNode: 'F2',
  duplicateNode: 'D',
  promoteNode: 'P',
  moveNode: 'M',
  deleteNode: 'Delete',
};

const SPELLINGS: Readonly<Record<string, string>> = { ' ': 'Space', '=': '+', Delete: 'Delete', Backspace: 'Delete' };

export function onGraphKey(event: KeyboardEvent): void {
  const action = event.target === event.currentTarget ? actionOf(event) : undefined;
  if (action === undefined) return;
  event.preventDefault();
  action();
}

/** A field in which something has been typed undoes that itself. */
export function onUndoKey(event: KeyboardEvent): void {
  const { ctrlKey, metaKey, shiftKey, altKey, target } = event;
  const key = event.key.toLowerCase();
  if (!(ctrlKey || metaKey) || altKey || isTypedIn(target) || (key !== 'z' && key !== 'y')) return;
  event.preventDefault();
  execute(key === 'z' && !shiftKey ? 'undoLatest' : 'redoLatest');
}

function actionOf({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => void) | undefined {
  if (ctrlKey || metaKey || altKey) return key === 'f' && !altKey ? () => execute('findNode') : undefined;
  const arrow = ARROWS[key];
  if (arrow !== undefined) return () => (shiftKey ? nudge(arrow) : step(arrow));
  const isConnecting = useLine.getState().source !== null;
  if (key === 'Enter' && isConnecting) return () => withSelection(({ node }) => void endLine(node.key));
  if (key === 'Escape' && isConnecting) return cancelLine;
  if (key.toUpperCase() === 'N') return () => showCreationMenu(placeOfCard(null), false);
  if (key === 'Enter') return () => withSelection(({ node }) => open(node.key));
  if (key === 'Escape') return () => (useOutlook.getState().focus === null ? choose(null) : execute('toggleFocus'));
  const command = COMMAND_IDS.find((id) => GRAPH_KEYS[id] === (SPELLINGS[key] ?? key.toUpperCase()));
  return command && (() => execute(command));
}
