import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arrange, type Arrangement } from './arrange.ts';
import { draw, grown, overlaps, type Drawing, type Point } from './drawing.ts';
import { graphOf, isNaming, type Graph } from './graph.ts';
import { NO_PINS, printPins, readPins } from './pins.ts';
import { isPlain, routeOf } from './routes.ts';
import { wrap } from './svg.ts';
import { graphOfText, HAND, keysOf, linksOf, program, skill } from './test-support.ts';
import { focusOn, fold, viewOf, VIEWS, type View } from './views.ts';

const skills = (count: number): string => Array.from({ length: count }, (_, index) => skill(`s${index}`)).join('');
const WORLD = ['drives', 'stdout', 'drives'].map((group, index) => program(`p${index}`, '(ent :)', '', group)).join('');

function drawn(
  graph: Graph,
  view: View = 'assemblies',
  previous?: Arrangement,
  pins = new Map<string, Point>(),
): Drawing {
  return draw(graph, arrange(graph, previous), view, pins);
}

function clashesIn({ cards, frames }: Drawing): string[] {
  const all = [...cards.values()];
  return [
    ...all.flatMap((a) => all.filter((b) => a !== b && overlaps(a, b)).map((b) => `${a.node.key} on ${b.node.key}`)),
    ...frames.flatMap((frame) =>
      all
        .filter((card) => card.node.group !== frame.group && overlaps(frame, card))
        .map(({ node }) => `${node.key} in ${frame.group}`),
    ),
  ];
}

function placesIn({ cards }: Drawing): Record<string, Point> {
  return Object.fromEntries([...cards].map(([key, { x, y }]) => [key, { x, y }]));
}

/** Points along a path of M, V and C. */
function pointsOf(path: string): Point[] {
  let last = { x: 0, y: 0 };
  return [...path.matchAll(/([MVC])([^MVC]+)/g)].flatMap(([, command, text]) => {
    const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = text!.split(/[ ,]/).map(Number);
    const from = last;
    last = command === 'M' ? { x: a, y: b } : command === 'V' ? { x: from.x, y: a } : { x: e, y: f };
    const cubic = (t: number, p: number, q: number, r: number, s: number): number =>
      (1 - t) ** 3 * p + 3 * t * (1 - t) * ((1 - t) * q + t * r) + t ** 3 * s;
    return [0.2, 0.4, 0.6, 0.8].map((t) => {
      if (command === 'C') return { x: cubic(t, from.x, a, c, e), y: cubic(t, from.y, b, d, f) };
      return command === 'V' ? { x: from.x, y: from.y + t * (a - from.y) } : last;
    });
  });
}

test.for(VIEWS.flatMap((view) => [0, 3, 20].map((count) => ({ view, count }))))(
  'in $view with $count more skills, nothing overlaps and no edge runs through a card',
  ({ view, count }) => {
    const graph = viewOf(graphOfText(HAND + WORLD + skills(count)), view);
    const drawing = drawn(graph, view);
    expect(drawing.cards.size).toBe(graph.nodes.length);
    expect(clashesIn(drawing)).toEqual([]);
    const insides = [...drawing.cards.values()].map((card) => grown(card, -1));
    const isInCard = ({ x, y }: Point): boolean => insides.some((box) => overlaps(box, { x, y, width: 0, height: 0 }));
    expect(graph.edges.filter((edge) => pointsOf(routeOf(drawing, edge)).some(isInCard))).toEqual([]);
    expect(graph.edges.filter((edge) => isNaming(edge) && !isPlain(drawing, edge))).toEqual([]);
  },
);

test('assemblies run down from senses to commands, and a hierarchy has its model on top', () => {
  const graph = graphOfText(HAND);
  const order = (view: View, keys: string[]): string[] => {
    const { cards } = drawn(viewOf(graph, view), view);
    return keys.toSorted().toSorted((a, b) => cards.get(a)!.y - cards.get(b)!.y);
  };
  const flow = ['position', 'at', 'may_go', 'go', 'act', 'command move'];
  expect(order('assemblies', flow)).toEqual(flow);
  const tree = ['heats', 'go', 'may_go', 'at'];
  expect(order('hierarchy', tree)).toEqual(tree);
});

test.for([1, 30])('among %i skills, adding, renaming and deleting one moves no other node', (count) => {
  const text = HAND + skills(count);
  const first = arrange(graphOfText(text));
  const before = placesIn(drawn(graphOfText(text)));
  expect(placesIn(drawn(graphOfText(skill('added') + text), 'assemblies', first))).toMatchObject(before);
  const { s0_at: place, ...others } = before;
  const renamed = graphOfText(text.replaceAll('s0_at', 'here'));
  expect(placesIn(drawn(renamed, 'assemblies', first))).toEqual({ ...others, here: place });
  expect(before).toMatchObject(placesIn(drawn(graphOfText(text.replace(skill('s0'), '')), 'assemblies', first)));
});

test('however nodes come and go, nothing overlaps', () => {
  const { nodes, edges } = graphOfText(HAND + WORLD + skills(4));
  const property = fc.property(fc.array(fc.subarray([...nodes]), { minLength: 2, maxLength: 5 }), (versions) => {
    let arrangement: Arrangement = [];
    for (const version of versions) {
      const graph = graphOf(version, edges);
      arrangement = arrange(graph, arrangement);
      const drawing = draw(graph, arrangement, 'assemblies', new Map());
      expect([drawing.cards.size, ...clashesIn(drawing)]).toEqual([version.length]);
    }
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test('a pinned node stays where it was put, and what it would cover steps aside', () => {
  const graph = viewOf(graphOfText(HAND), 'hierarchy');
  const { go: place } = placesIn(drawn(graph, 'hierarchy'));
  const drawing = drawn(
    graph,
    'hierarchy',
    [],
    new Map([
      ['at', place!],
      ['gone', place!],
    ]),
  );
  expect([placesIn(drawing).at, clashesIn(drawing)]).toEqual([place, []]);
});

test('folds keep the links of what is in them', () => {
  const graph = graphOfText(HAND);
  const groups = fold(graph, { by: 'group', open: new Set() });
  expect(keysOf(groups)).toEqual(['group stdin', 'group primary', 'command move']);
  expect(linksOf(groups)).toContain('group primary issues command move');
  expect(groups.nodes[0]).toMatchObject({ name: 'stdin', reading: '4 senses and 1 program' });
  expect(keysOf(fold(graph, { by: 'group', open: new Set(['group stdin']) }))).toContain('feel');
  expect(keysOf(fold(graph, { by: 'file', open: new Set() })).slice(4)).toEqual(['file seed', 'command move']);
  // `at` is also a member of another state, so it is not the model's alone.
  const trees = fold(viewOf(graphOfText(HAND + skill('turn')), 'hierarchy'), { by: 'hierarchy', open: new Set() });
  expect(trees.nodes.map(({ key, folded = 0 }) => `${key}+${folded}`).join()).toBe(
    'at+0,ready_at+0,go+2,heats+0,wish+0,turn+2',
  );
});

test('a focus holds a model with its hierarchy and its neighbours', () => {
  const focused = focusOn(graphOfText(skills(20)), 's3');
  expect(keysOf(focused)).toEqual(['s3_level', 's3_at', 's3', 's3_works', 'command rotate']);
});

test('pins are written in order, and read back as users save them', () => {
  const pins = {
    ...NO_PINS,
    hierarchy: new Map([
      ['é "b"', { x: -1, y: 2 }],
      ['a', { x: 3, y: 4 }],
    ]),
  };
  const text = printPins(pins);
  expect(text).toBe('{\n  "assemblies": {},\n  "hierarchy": {\n    "a": [3, 4],\n    "é \\"b\\"": [-1, 2]\n  }\n}\n');
  expect(readPins(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual({ pins, isDamaged: false });
});

test.each([
  ['{"hierarchy": {"a": [3, 4], "b": [1', 1],
  ['{"hierarchy": {"b": [1e99, 0], "c": "x", "a": [3, 4]}}', 1],
  ['{"assemblies": 3, "hierarchy": {"a": [3, 4]}}', 1],
  ['{"notes": "mine", "hierarchy": {"a": [3, 4]}}', 1],
  ['null', 0],
  ['['.repeat(100_000), 0],
])('a damaged file of pins gives what can be read: %#', (text, count) => {
  const { pins, isDamaged } = readPins(text);
  expect([pins.hierarchy.size, isDamaged]).toEqual([count, true]);
});

test('a long name is broken between its words, and a short one is kept whole', () => {
  expect(wrap('When hand_holding_cube_position holds', 20, 3)).toEqual(['When hand_holding_', 'cube_position holds']);
  expect(wrap('It updates emulator_state', 20, 3)).toEqual(['It updates', 'emulator_state']);
  expect(wrap('When at holds, sailing can apply', 20, 1)).toEqual(['When at holds,…']);
});
