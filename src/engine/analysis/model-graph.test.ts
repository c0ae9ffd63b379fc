import { expect, test } from 'vitest';
import { programOf } from '../language/test-support.ts';
import { MOST_FED } from './input-index.ts';
import { modelGraph, type ModelGraph } from './model-graph.ts';

const fact = (payload: string): string => `(fact ${payload} T0: T1: : :)`;
const state = (label: string, members: string, guards = ''): string =>
  `${label}:(cst [] [${members}] [${guards}] [] [] 1) |[]\n`;
const model = (label: string, sides: string, guards = '', template = ''): string =>
  `${label && `${label}:`}(mdl [${template}] [${sides}] [${guards}] [] [] 1 1 1 1 1) |[]\n`;

const HAND = [
  state('at', fact('(mk.val H: position P: :)') + '(|fact (mk.val H: essence cube :) ::)', '(> P -5)'),
  state('ready_at', fact('(icst at [] [H: 0] : :)')),
  model(
    'go',
    fact('(cmd move [H: D:] :)') + '(fact (mk.val H: position P1: :) T2: ::)',
    'P1:(+ P0 (* 2 D)) T2:(+ T0 100ms)',
    'P0:',
  ),
  model('may_go', fact('(icst at [] [H: P:] : :)') + fact('(imdl go [P:] [H:] : :)')),
  model('', fact('(mk.val : holding [] :)') + '(|fact (imdl go ::) ::)'),
  model('heats', fact('(imdl go ::)') + fact('(mk.val self color "red" :)')),
  model('wish', fact('(mk.val self position 15 :)') + fact('run')),
].join('');

function edgesOf({ nodes, edges }: ModelGraph): string[] {
  const names = new Map(nodes.map(({ id, name }) => [id, name]));
  return edges.map(({ source, kind, target }) => `${names.get(source)} ${kind} ${names.get(target)}`);
}

test('each state and model is a node that reads in words', () => {
  const { nodes } = modelGraph(programOf(HAND));
  expect(nodes.map(({ kind, name, reading }) => `${kind} ${name}: ${reading}`)).toEqual([
    'state at: H’s position is P and H’s essence is not cube, if P > −5',
    'state ready_at: at(H, 0) holds',
    'model go: After move(H, D), H’s position becomes P0 + (2 × D), 100 ms later',
    'requirement may_go: When at(H, P) holds, go can apply',
    'anti-requirement anti-requirement at line 5: When anything’s holding is [], go cannot apply',
    'model heats: When go applies, self’s color is "red"',
    'drive wish: run is met when self’s position is 15',
  ]);
  expect(nodes[2]?.location).toMatchObject({ file: 'seed', line: 3, column: 1 });
});

test('edges follow the flow of facts', () => {
  expect(edgesOf(modelGraph(programOf(HAND)))).toEqual([
    'at member ready_at',
    'go feeds at',
    'go feeds wish',
    'at condition may_go',
    'may_go enables go',
    'anti-requirement at line 5 blocks go',
    'go reuses heats',
  ]);
});

test.each([
  ['(fact (mk.val self color [1 X:] :) ::)', true],
  ['(fact (mk.val X: A: [: 2] :) ::)', true],
  ['(fact (mk.val self ::) ::)', true],
  ['(fact (mk.val cube color X: :) ::)', false],
  ['(fact (mk.val self role X: :) ::)', false],
  ['(fact (mk.val self color [1 3] :) ::)', false],
  ['(fact (mk.val self color [1] :) ::)', false],
  ['(|fact (mk.val self color X: :) ::)', false],
])('a right side feeds %s: %s', (member, feeds) => {
  const text = model('m', fact('(cmd tick [] :)') + fact('(mk.val self color [1 2] :)')) + state('s', member);
  expect(edgesOf(modelGraph(programOf(text)))).toEqual(feeds ? ['m feeds s'] : []);
});

test('among thousands of models, edges are bounded but specific ones are all found', () => {
  const count = 2000;
  const repeat = (line: (index: number) => string): string => Array.from({ length: count }, (_, i) => line(i)).join('');
  const general = repeat(() => model('', fact('(mk.val X: color A: :)') + fact('(mk.val X: color B: :)')));
  expect(modelGraph(programOf(general)).edges).toHaveLength(count * MOST_FED);

  const side = (index: number): string => fact(`(mk.val e${index % count} color V: :)`);
  const ring = repeat((i) => `e${i}:(ent 1) |[]\n`) + repeat((i) => model(`m${i}`, side(i) + side(i + 1)));
  const edges = edgesOf(modelGraph(programOf(ring)));
  expect([edges.length, edges.at(-1)]).toEqual([count, `m${count - 1} feeds m0`]);
});

test('patterns that are no facts, and long ones, still read', () => {
  const text =
    state('none', '') + model('odd', 'A: (ptn B: [])') + state('long', fact('(mk.val X: color V: :)').repeat(50));
  const readings = modelGraph(programOf(text)).nodes.map(({ reading }) => reading);
  expect(readings.slice(0, 2)).toEqual(['Never holds', 'When A holds, (ptn B []) holds']);
  expect(readings[2]).toMatch(/^.{100,139}…$/);
});
