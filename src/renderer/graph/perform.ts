/** Turns a gesture into one step of the text, and has the selection follow. */
import type { Declaration, Gesture, Ref } from '../../engine/analysis/authoring/gesture.ts';
import type { Point } from '../../engine/analysis/graph/drawing.ts';
import { commandKey, type GraphNode, type NodeKey } from '../../engine/analysis/graph/graph.ts';
import { messageOf } from '../../protocol/rpc.ts';
import { check, useAnalysis } from '../analysis/analysis.ts';
import { askOfSeed } from '../analysis/ask.ts';
import { reveal } from '../editor/editor.ts';
import { applyChanges, textState } from '../editor/language/apply-changes.ts';
import { placeName } from '../editor/place-link.tsx';
import { notify } from '../shell/notices.ts';
import { copySettled } from '../workspace/example-copy.ts';
import { uncover } from './gestures.ts';
import { useOutlook } from './outlook.ts';
import { pin, usePins } from './pins.ts';
import { currentScene } from './scene.ts';
import { useSelection } from './selection.ts';

export interface Circumstances {
  /** Where the new node is pinned. */
  readonly at?: Point;
  readonly declarations?: readonly Declaration[];
}

/** These may be the very way to mend an error. */
const MENDING: readonly Gesture['kind'][] = ['set-part', 'add-part', 'remove-part', 'delete'];
export const NO_MASTERPLAN = 'Open a Masterplan first, or make one with New File.';

let lastGesture: Promise<unknown> = Promise.resolve();

export function nodeAt(key: NodeKey | null): GraphNode | undefined {
  return useAnalysis.getState().graph?.nodes.find((node) => node.key === key);
}

/** A key with a space in it is no label. */
export function refOf({ key, kind, name, location }: GraphNode): Ref {
  return kind === 'command' || !key.includes(' ') || location === null ? name : location;
}

export function isPromotable({ learned }: GraphNode): boolean {
  return learned !== undefined && learned !== 'failed';
}

/** Why the text has nothing to change for this node. */
export function whyFixed({ kind, name, learned }: GraphNode): string | undefined {
  if (kind === 'fold') return 'Open the fold first.';
  return learned && `"${name}" was learned, and is not in the text. Promote it first.`;
}

/** Why nothing can be built on the text as it stands. */
export function whyBlocked({ checked } = useAnalysis.getState()): string | undefined {
  if (checked === null) return NO_MASTERPLAN;
  const error = checked.graph === null ? checked.diagnostics.find(({ severity }) => severity === 'error') : undefined;
  return error && `Mend the error at ${placeName(error)} first. ${error.message}`;
}

/** Each gesture is worked out on the text that the last one left. @returns why it was not done */
export function perform(gesture: Gesture, circumstances: Circumstances = {}): Promise<string | undefined> {
  const result = lastGesture.then(() => performNow(gesture, circumstances)).catch(messageOf);
  lastGesture = result;
  return result;
}

/** Undo and redo count a gesture that is still being worked out as made. */
export function afterGestures(step: () => void): Promise<void> {
  return lastGesture.then(step);
}

/** For a gesture with no form in which to show a refusal. */
export async function performOrSay(gesture: Gesture): Promise<void> {
  const refusal = await perform(gesture);
  if (refusal !== undefined) notify('info', refusal);
}

async function performNow(gesture: Gesture, { at, declarations }: Circumstances): Promise<string | undefined> {
  await check();
  const blocked = MENDING.includes(gesture.kind) ? undefined : whyBlocked();
  if (blocked !== undefined) return blocked;
  const state = textState();
  const outcome = await askOfSeed('author', gesture, declarations);
  if (outcome === undefined) return NO_MASTERPLAN;
  if ('refusal' in outcome) return outcome.refusal;
  if (!(await applyChanges(outcome.changes, state))) return 'Nothing was changed. Try again.';
  const selected = useSelection.getState().key;
  const isCommand = gesture.kind === 'command' || (gesture.kind === 'rename' && nodeAt(selected)?.kind === 'command');
  const name = gesture.kind === 'initial-value' ? gesture.attribute.trim() : outcome.name;
  const key = name !== undefined && isCommand ? commandKey(name) : name;
  const { view } = useOutlook.getState();
  // The old name keeps its pin too, for the rename may be undone.
  const place = gesture.kind === 'rename' ? usePins.getState().pins[view].get(selected ?? '') : at;
  if (key !== undefined && place !== undefined && gesture.kind !== 'initial-value') pin(view, key, place);
  await copySettled();
  await check();
  if (gesture.kind === 'delete') useSelection.setState({ key: null });
  // The author may have moved on, by the very click that ended an edit in the inspector.
  else if (key !== undefined && !('section' in gesture)) show(key);
  const change = outcome.changes.at(-1);
  if (gesture.kind === 'initial-value' && change) await reveal(change, false);
  return undefined;
}

/** Selects it, in a view that has it. */
export function show(key: NodeKey): void {
  if (nodeAt(key) === undefined) return useSelection.setState({ key });
  if (!currentScene().graph.nodes.some((node) => node.key === key)) useOutlook.setState({ view: 'assemblies' });
  uncover(key);
}
