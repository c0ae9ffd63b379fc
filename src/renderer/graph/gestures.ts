/** What the pointer, the keys and the commands do to the selection and the folds. */
import { minBy, xor } from 'es-toolkit';
import { centreOf, type Card, type Point } from '../../engine/analysis/graph/drawing.ts';
import type { NodeKey } from '../../engine/analysis/graph/graph.ts';
import { foldsOf, type FoldBy } from '../../engine/analysis/graph/views.ts';
import { reveal } from '../editor/editor.ts';
import { notify } from '../shell/notices.ts';
import { theCamera } from './camera.ts';
import { useOutlook } from './outlook.ts';
import { pin } from './pins.ts';
import { cardOf, currentScene } from './scene.ts';
import { useSelection } from './selection.ts';

const NUDGE = 20;
/** How much a step to the side counts against a card, compared with one in the direction of the arrow. */
const SIDEWAYS = { alongRow: 16, acrossRows: 0.5 };

export function selectedCard(): Card | undefined {
  return cardOf(currentScene(), useSelection.getState().key);
}

/** Does `action` to the selection, or says that there is none. */
export function withSelection(action: (card: Card) => void): void {
  const card = selectedCard();
  if (card === undefined) notify('info', 'Select a node of the graph first, or put the cursor in a definition.');
  else action(card);
}

/** Selects it, and has the editor show it. The keyboard stays where it is. */
export function choose(key: NodeKey | null): void {
  useSelection.setState({ key });
  const location = selectedCard()?.node.location;
  if (location) void reveal(location, false);
}

/** Unfolds a fold. For anything else, goes to its definition. */
export function open(key: NodeKey): void {
  const card = currentScene().drawing.cards.get(key);
  if (card?.node.folded !== undefined) toggleFold(card);
  else if (card?.node.location) void reveal(card.node.location);
}

/** Selects it, wherever it is hidden. */
export function uncover(key: NodeKey): void {
  if (!currentScene().drawing.cards.has(key)) useOutlook.setState({ focus: null });
  const hiding = cardOf(currentScene(), key);
  if (hiding !== undefined && hiding.node.key !== key) toggleFold(hiding);
  choose(key);
  const card = selectedCard();
  if (card) theCamera()?.approach(card);
}

export function foldBy(by: FoldBy): void {
  useOutlook.setState({ folding: { by, open: new Set() }, focus: null, ...(by === 'group' && { view: 'assemblies' }) });
}

/** With nothing folded yet, a state or model folds its hierarchy, and anything else its group. */
export function toggleFold({ node: { key } }: Card): void {
  const { graph } = currentScene();
  const { folding } = useOutlook.getState();
  const by = folding?.by ?? (foldsOf(graph, 'hierarchy').has(key) ? 'hierarchy' : 'group');
  const folds = foldsOf(graph, by);
  const opened = xor([...new Set(folding?.open ?? folds.values())], [folds.get(key) ?? key]);
  useOutlook.setState({ folding: { by, open: new Set(opened) }, focus: null });
}

export function toggleFocus(): void {
  if (useOutlook.getState().focus !== null) return useOutlook.setState({ focus: null });
  withSelection((card) =>
    card.node.kind === 'fold' ? toggleFold(card) : useOutlook.setState({ focus: card.node.key }),
  );
}

/** To the nearest card in that direction. */
export function step(direction: Point): void {
  const cards = [...currentScene().drawing.cards.values()];
  const from = selectedCard();
  if (from === undefined) return choose(cards[0]?.node.key ?? null);
  const start = centreOf(from);
  const offsetOf = (card: Card): { ahead: number; aside: number } => {
    const [x, y] = [centreOf(card).x - start.x, centreOf(card).y - start.y];
    return { ahead: x * direction.x + y * direction.y, aside: Math.abs(x * direction.y + y * direction.x) };
  };
  // Rows are closer than columns, so left and right keep to the row, and up and down take the next one.
  const weight = direction.x === 0 ? SIDEWAYS.acrossRows : SIDEWAYS.alongRow;
  const ahead = cards.filter((card) => offsetOf(card).ahead > 0);
  const next = minBy(ahead, (card) => offsetOf(card).ahead + weight * offsetOf(card).aside);
  if (next !== undefined) choose(next.node.key);
}

export function nudge(direction: Point): void {
  const card = selectedCard();
  if (card === undefined || !currentScene().isWhole) return;
  pin(useOutlook.getState().view, card.node.key, { x: card.x + direction.x * NUDGE, y: card.y + direction.y * NUDGE });
}
