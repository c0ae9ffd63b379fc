import { readFileSync } from 'node:fs';
import { parseXml } from '@rgrove/parse-xml';
import { expect, test } from 'vitest';
import { COLOURS } from '../../src/engine/analysis/graph/palette.ts';
import { fact, HAND, state } from '../../src/engine/analysis/graph/test-support.ts';
import { command } from './harness.ts';
import { scratch, workIn } from './scratch.ts';

const FERRY = 'resources/examples/ferry';
const MARKUP = state('odd', fact('(mk.val self color "<b>&amp;\\N</svg>" :)'));

async function json(
  ...args: string[]
): Promise<{ nodes: Record<string, unknown>[]; edges: object[]; groups: object[] }> {
  return JSON.parse((await command('graph', ...args)).stdout);
}

test('JSON has the nodes with their places, the edges and the groups', async () => {
  const { nodes, edges, groups } = await json(FERRY);
  expect(nodes.find(({ key }) => key === 'sailing')).toMatchObject({
    kind: 'model',
    group: 'primary',
    reading: 'After sail(ferry, To), ferry’s berth becomes To, 100 ms later',
    location: { file: expect.stringMatching(/^resources.*ferry\.replicode$/) },
    x: expect.any(Number),
  });
  expect(edges).toContainEqual({ source: 'sailing_grounds', target: 'sailing', kind: 'blocks' });
  expect(groups).toMatchObject(['stdin', 'primary', 'drives', 'harbour'].map((group) => ({ group })));
  const kinds = new Set((await json(FERRY, '--view', 'hierarchy')).nodes.map(({ kind }) => kind));
  expect([...kinds]).toEqual(['state', 'model', 'requirement', 'anti-requirement', 'drive']);
});

test('what the author wrote stays text in SVG and in dot', async () => {
  workIn(scratch({ 'a&b.replicode': MARKUP })());
  const svg = parseXml((await command('graph', 'a&b.replicode', '--format', 'svg')).stdout).root!;
  expect(svg.text).toContain('self’s color is "<b>&amp;\\N</svg>"');
  const { stdout: dot } = await command('graph', 'a&b.replicode', '--format', 'dot');
  expect(dot).toContain(String.raw`\"<b>&amp;amp;\\N</svg>\"`);
  expect(dot).toContain('"color" -> "odd"');
});

test('an export has the colours of the light theme', () => {
  const theme = readFileSync('src/renderer/styles/theme.css', 'utf8');
  for (const [name, colour] of Object.entries(COLOURS)) expect(theme).toContain(`--${name}: light-dark(${colour},`);
});

test('with errors it prints what still parses, and fails', async () => {
  workIn(scratch({ 'a.replicode': `${HAND}bad:(cst [] [(fact` })());
  const { exitCode, stdout, stderr } = await command('graph', 'a.replicode', '--format', 'dot');
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/^a\.replicode:14:\d+: error/)]);
  expect(stdout).toContain('"may_go" -> "go"');
});

test('pinned positions are used, as far as they can be read', async () => {
  workIn(scratch({ 'a.replicode': HAND, 'a.layout.json': '{"assemblies": {"go": [-500, 70], "at": [' })());
  expect(await command('graph', 'a.replicode')).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('a.layout.json: warning'),
  });
  expect((await json('a.replicode')).nodes.find(({ key }) => key === 'go')).toMatchObject({ x: -500, y: 70 });
});

test.for([
  { args: [FERRY, '--format', 'png'], says: 'json, dot, svg' },
  { args: [FERRY, '--view', 'tree'], says: 'assemblies, hierarchy' },
  { args: ['nowhere.replicode'], says: 'Cannot read nowhere.replicode' },
])('$args is wrong usage', async ({ args, says }) => {
  expect(await command('graph', ...args)).toEqual({ exitCode: 2, stdout: '', stderr: expect.stringContaining(says) });
});
