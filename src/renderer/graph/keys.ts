/** The keys that hold while the graph has the keyboard. */
import type { KeyboardEvent } from 'react';
import type { Point } from '../../engine/analysis/graph/drawing.ts';
import { COMMAND_IDS, type CommandId } from '../../protocol/commands.ts';
import { execute } from '../commands/commands.ts';
import { choose, nudge, open, step, withSelection } from './gestures.ts';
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
};

const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const SPELLINGS: Readonly<Record<string, string>> = { ' ': 'Space', '=': '+' };

export function onGraphKey(event: KeyboardEvent): void {
  const action = event.target === event.currentTarget ? actionOf(event) : undefined;
  if (action === undefined) return;
  event.preventDefault();
  action();
}

function actionOf({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => void) | undefined {
  if (ctrlKey || metaKey || altKey) return key === 'f' && !altKey ? () => execute('findNode') : undefined;
  const arrow = ARROWS[key];
  if (arrow !== undefined) return () => (shiftKey ? nudge(arrow) : step(arrow));
  if (key === 'Enter') return () => withSelection(({ node }) => open(node.key));
  if (key === 'Escape') return () => (useOutlook.getState().focus === null ? choose(null) : execute('toggleFocus'));
  const command = COMMAND_IDS.find((id) => GRAPH_KEYS[id] === (SPELLINGS[key] ?? key.toUpperCase()));
  return command && (() => execute(command));
}
