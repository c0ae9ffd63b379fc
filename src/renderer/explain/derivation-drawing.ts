/** Lays a derivation out with the subject on top, and each step below all that rest on it. */
import { meanBy } from 'es-toolkit';
import { nearestFree, PITCH, type Slot } from '../../engine/analysis/graph/arrange.ts';
import { draw, type Drawing } from '../../engine/analysis/graph/drawing.ts';
import { graphOf, neighboursOf, type GraphEdge, type GraphNode } from '../../engine/analysis/graph/graph.ts';
import type { Explanation } from '../../engine/run/why/explanation.ts';

/** To the graph's drawing, each step is a card of the tallest kind. Edges go from cause to effect. */
const CARD = { kind: 'fold', name: '', reading: '', group: null, id: null, location: null } as const;

export function drawDerivation({ steps }: Explanation): Drawing {
  const nodes = steps.map(({ key }): GraphNode => ({ ...CARD, key }));
  const edges = steps.flatMap(({ key, causes }) =>
    causes.map(({ to, relation }): GraphEdge => ({
      source: to,
      target: key,
      kind: relation === 'for' ? 'goal' : 'feeds',
    })),
  );
  const effects = neighboursOf(edges, 'out');
  const depths = new Map<string, number>();
  const rows: string[][] = [];
  for (const { key } of steps.toReversed()) {
    const depth = Math.max(-1, ...(effects.get(key) ?? []).map((effect) => depths.get(effect) ?? 0)) + 1;
    depths.set(key, depth);
    (rows[depth] ??= []).push(key);
  }
  // A slot cannot be left of 0, so the subject starts with room on both sides.
  const middle = steps.length * PITCH;
  const xs = new Map<string, number>();
  const wishOf = (key: string): number => meanBy(effects.get(key) ?? [key], (effect) => xs.get(effect) ?? middle);
  const arrangement = rows.map((keys) => {
    const row: Slot[] = [];
    // Those nearest to the middle choose first, which keeps the picture narrow.
    for (const key of keys.toSorted((a, b) => Math.abs(wishOf(a) - middle) - Math.abs(wishOf(b) - middle))) {
      xs.set(key, nearestFree(Math.round(wishOf(key) / PITCH) * PITCH, row));
      row.push({ key, kind: CARD.kind, band: '', x: xs.get(key) ?? middle });
    }
    return row;
  });
  return draw(graphOf(nodes, edges), arrangement, 'assemblies', new Map());
}
