import { expect, test } from 'vitest';
import { startOfFile } from '../../engine/language/sources.ts';
import type { Graph } from './graph.ts';
import { keyedGraph, partAround } from './graph.ts';

function graphOf(names: readonly string[], pairs: readonly (readonly [number, number])[], firstId = 0): Graph {
  const location = startOfFile('seed');
  return keyedGraph({
    nodes: names.map((name, index) => ({ id: firstId + index, kind: 'model', name, reading: '', location })),
    edges: pairs.map(([source, target]) => ({ source: firstId + source, target: firstId + target, kind: 'feeds' })),
  });
}

const keysOf = ({ nodes }: Graph): string[] => nodes.map(({ key }) => key);

test('keys are distinct, and stay when the ids shift', () => {
  const graph = graphOf(['a', 'mdl', 'mdl'], [[0, 2]]);
  expect(new Set(keysOf(graph)).size).toBe(3);
  expect(graphOf(['a', 'mdl', 'mdl'], [[0, 2]], 40).edges).toEqual(graph.edges);
});

test('a part holds the surroundings of its anchor first, and no loose edge', () => {
  const graph = graphOf('a b c d e'.split(' '), [
    [0, 1],
    [2, 4],
  ]);
  expect(keysOf(partAround(graph, null, 2))).toEqual(['a', 'b']);
  const part = partAround(graph, 'e', 3);
  expect(keysOf(part)).toEqual(['a', 'c', 'e']);
  expect(part.edges).toMatchObject([{ source: 'c', target: 'e' }]);
});
