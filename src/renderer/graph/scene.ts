/** What the graph shows: the analysis, seen with the author's outlook and laid out. The canvas and the commands share it. */
import { useSyncExternalStore } from 'react';
import { arrange, type Arrangement } from '../../engine/analysis/graph/arrange.ts';
import { draw, type Card, type Drawing, type Point } from '../../engine/analysis/graph/drawing.ts';
import type { Graph, NodeKey } from '../../engine/analysis/graph/graph.ts';
import { focusOn, fold, foldsOf, viewOf } from '../../engine/analysis/graph/views.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { useLearned, withStandings } from '../analysis/learned.ts';
import { currentPath } from '../workspace/workspace.ts';
import { useOutlook } from './outlook.ts';
import { usePins } from './pins.ts';

export interface Scene {
  /** All of the view, whatever is folded or out of focus. */
  readonly graph: Graph;
  readonly drawing: Drawing;
  /** The fold that each node is in, or would be in if that were closed. */
  readonly folds: ReadonlyMap<NodeKey, NodeKey>;
  /** Nothing is folded or out of focus. Pins hold only then, since any other picture is laid out differently. */
  readonly isWhole: boolean;
  /** The same across edits. It changes when the picture is another one. */
  readonly subject: string;
}

const NO_GRAPH: Graph = { nodes: [], edges: [] };
const NOTHING_PINNED: ReadonlyMap<NodeKey, Point> = new Map();

let latest: { readonly inputs: readonly unknown[]; readonly scene: Scene } | undefined;
let masterplan = '';
/** For each whole view, and for the last partial picture. */
const arrangements = new Map<string, { readonly subject: string; readonly arrangement: Arrangement }>();

export function currentScene(): Scene {
  const { graph: analysed, seed } = useAnalysis.getState();
  const { view, folding, focus, layouts } = useOutlook.getState();
  const { byName } = useLearned.getState();
  const { pins } = usePins.getState();
  const inputs = [analysed, view, folding, focus, layouts, byName, pins];
  if (latest?.inputs.every((input, index) => input === inputs[index])) return latest.scene;
  // The copy of an example is the same Masterplan under another path.
  if (currentPath(masterplan) !== currentPath(seed)) masterplan = seed;

  const graph = viewOf(withStandings(analysed ?? NO_GRAPH, byName), view);
  const isFocused = graph.nodes.some(({ key }) => key === focus);
  const shown = isFocused ? focusOn(graph, focus!) : folding ? fold(graph, folding) : graph;
  const isWhole = shown === graph;
  const subject = JSON.stringify([
    masterplan,
    view,
    layouts,
    isFocused ? focus : folding && [folding.by, ...folding.open],
  ]);
  const drawing = draw(
    shown,
    arranged(shown, isWhole ? view : '', subject),
    view,
    isWhole ? pins[view] : NOTHING_PINNED,
  );
  const folds = folding && !isFocused ? foldsOf(graph, folding.by) : new Map<NodeKey, NodeKey>();
  latest = { inputs, scene: { graph, drawing, folds, isWhole, subject } };
  return latest.scene;
}

function arranged(graph: Graph, slot: string, subject: string): Arrangement {
  const previous = arrangements.get(slot);
  const arrangement = arrange(graph, previous?.subject === subject ? previous.arrangement : []);
  arrangements.set(slot, { subject, arrangement });
  return arrangement;
}

function subscribe(listener: () => void): () => void {
  const ends = [useAnalysis, useOutlook, useLearned, usePins].map((store) => store.subscribe(listener));
  return () => ends.forEach((end) => end());
}

export function useScene(): Scene {
  return useSyncExternalStore(subscribe, currentScene);
}

/** The node's own card, or that of the fold which hides it. */
export function cardOf({ drawing: { cards }, folds }: Scene, key: NodeKey | null): Card | undefined {
  return key === null ? undefined : (cards.get(key) ?? cards.get(folds.get(key) ?? ''));
}
