import { expect, test } from 'vitest';
import { Project } from './project.ts';
import { buildGraph } from '../../src/engine/analysis/graph/build.ts';
import { looseNodes } from '../../src/engine/analysis/graph/loose.ts';

function keysOf({ analysis }: Project): string[] {
  const plain = new Set(buildGraph(analysis.compilation).nodes.map(({ key }) => key));
  const all = buildGraph(analysis.compilation, looseNodes(analysis)).nodes.map(({ key }) => key);
  return all.filter((key) => !plain.has(key)).sort();
}

test('an entity keeps its card, and another name has one until it is connected', async () => {
  const project = await Project.from('empty');
  expect(keysOf(project)).toEqual([]);
  project.do(
    { kind: 'entity', name: 'door' },
    { kind: 'attribute', name: 'status' },
    { kind: 'attribute', name: 'shut' },
  );
  expect(keysOf(project)).toEqual(['door', 'shut', 'status']);
  const fact = { object: 'door', attribute: 'status', value: 'shut' };
  expect(keysOf(project.do({ kind: 'initial-value', ...fact }))).toEqual(['door', 'status']);
  expect(keysOf(project.do({ kind: 'state', name: 'is_shut', members: [fact] }))).toEqual(['door']);
  expect(keysOf(project.do({ kind: 'drive', name: 'quiet', goal: fact }))).toEqual(['door']);
  const more = ['gate', 'hatch', 'lid', 'window'];
  expect(keysOf(project.do(...more.map((name) => ({ kind: 'entity' as const, name }))))).toEqual(more);
});
