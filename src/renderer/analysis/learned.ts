/** The learned states and models that the graph shows among the Masterplan's own. */
import { create } from 'zustand';
import type { Graph, LearnedState, NodeRating } from '../../engine/analysis/graph/graph.ts';
import { currentPath } from '../workspace/workspace.ts';

export interface Learned {
  /** Its label in `text`, and its key in the graph and the selection. */
  readonly name: string;
  /** A whole definition, with its view. Only a change of text has the overlay compiled again. */
  readonly text: string;
  /** In place of the numbers in `text`. */
  readonly rating?: NodeRating;
  readonly state: LearnedState;
}

interface Overlay {
  readonly seed: string;
  readonly byName: ReadonlyMap<string, Learned>;
  readonly text: string;
}

export const useLearned = create<Overlay>(() => ({ seed: '', byName: new Map(), text: '' }));

/** Replaces the overlay of the Masterplan with this `seed`. Each definition comes after those that it names. */
export function showLearned(seed: string, learned: readonly Learned[]): void {
  const byName = new Map(learned.map((each) => [each.name, each]));
  useLearned.setState({ seed, byName, text: learned.map(({ text }) => `${text}\n`).join('') });
}

export function learnedTextFor(seed: string): string {
  const overlay = useLearned.getState();
  return currentPath(overlay.seed) === currentPath(seed) ? overlay.text : '';
}

export function withStandings(graph: Graph, byName: Overlay['byName']): Graph {
  if (byName.size === 0) return graph;
  const nodes = graph.nodes.map((node) => {
    const learned = node.learned && byName.get(node.key);
    return learned ? { ...node, learned: learned.state, rating: learned.rating ?? node.rating } : node;
  });
  return { nodes, edges: graph.edges };
}
