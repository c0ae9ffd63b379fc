import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { crowdOf, CROWDS } from '../../bench/context-memory/crowd.ts';
import { playBoxes } from '../../bench/context-memory/trial.ts';
import { command, eventsOf } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';

const EXAMPLE = path.join(import.meta.dirname, '../../resources/examples/context-memory');

test('direct links cannot hold what the context nodes do', async () => {
  const [nodes, links] = [await playBoxes('context nodes', 2, 200), await playBoxes('direct links', 2, 200)];
  expect(nodes).toMatchObject({ nodes: 24, right: nodes.judged, isAllKept: true });
  expect(Math.min(nodes.judged, links.judged)).toBeGreaterThan(80);
  expect(links.right / links.judged).toBeLessThan(0.97);
  expect(links.isAllKept).toBe(false);
});

test('with no classes given, it widens its own over the positions', async () => {
  const { nodes, right, judged } = await playBoxes('own classes', 2, 100);
  expect(nodes).toBeGreaterThan(24);
  expect(nodes).toBeLessThan(30);
  expect(right / judged).toBeGreaterThan(0.95);
});

test('a lookup among 10,000 nodes visits only those of its goal and class', () => {
  let visited = 0;
  const [nodes, context] = crowdOf(CROWDS['given classes, in 10 worlds with 10 goals'], 10_000, (n) => (visited += n));
  expect([nodes.all.size, nodes.recall(context).length, visited]).toEqual([10_000, 10, 10]);
});

test('loaded with its nodes, it errs only before it knows the world', async () => {
  const file = scratch()('learned.replicode');
  const learning = await command('run', EXAMPLE, '--for', '12s', '--seed', '3', '--models', file, '--json');
  // So the worlds are told apart by models that lie dormant, too.
  expect(learning.stdout).toContain('phased-out');
  expect(readFileSync(file, 'utf8').match(/"(filling|emptying)"/g)).toHaveLength(24);
  const { stdout } = await command('run', EXAMPLE, '--for', '3500ms', '--seed', '5', '--load', file, '--json');
  const outcomes = eventsOf(stdout).flatMap((each) => (each.kind === 'outcome' && each.of === 'drive' ? each : []));
  expect(outcomes).toHaveLength(34);
  expect(outcomes.slice(1).filter(({ success }) => !success)).toEqual([]);
});

test('why leads through it, why not ends at it, and the profiler names it', async () => {
  const explain = async (...question: string[]) =>
    (await command('explain', EXAMPLE, '--for', '500ms', ...question)).stdout;
  expect(await explain('--why', 'filling')).toMatch(/drive filling[^]*memory raised a goal for move[^]*position/);
  expect(await explain('--why-not', 'filling')).toMatch(
    /memory was running, but did not meet it.*For filling, ".+" is tried by lot.*too unsure/,
  );
  expect((await command('profile', EXAMPLE, '--for', '500ms')).stdout).toMatch(/^memory +\d/m);
});
