import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Nodes } from './nodes.ts';

function memory() {
  const nodes = new Nodes({ reach: 10, patience: 2 }, [], () => undefined);
  const at = (x: number) => ({ classes: ['gauge'], point: [x] });
  const learn = (x: number, isRewarded = true, policy = 'up', world = 'a') =>
    nodes.learn({ world, goal: 'g', percept: at(x), policy, isRewarded });
  const recall = (x: number, inWorld = 1, wanted = 1) =>
    nodes
      .recall({ worlds: new Map([['a', inWorld]]), goals: new Map([['g', wanted]]), percept: at(x) })
      .map(({ policy, activation }) => `${policy} ${activation}`);
  const boxes = () => nodes.save().map((row) => row[6].join('…'));
  return { nodes, learn, recall, boxes };
}

test('a node is made on reward only, and its activation is the product of its inputs', () => {
  const { learn, recall } = memory();
  learn(0, false);
  expect(recall(0)).toEqual([]);
  learn(0);
  expect([recall(0), recall(5, 0.5, 0.5), recall(10)]).toEqual([['up 1'], ['up 0.125'], []]);
});

test('a second policy that is rewarded where a node covers makes none', () => {
  const { learn, recall } = memory();
  learn(0);
  learn(0, true, 'down');
  expect(recall(0)).toEqual(['up 1']);
});

test('a node is widened within reach, for the same policy and world', () => {
  const { learn, boxes } = memory();
  for (const x of [0, 8, 4, 15]) learn(x);
  expect(boxes()).toEqual(['0…15']);
  learn(30);
  learn(16, true, 'down');
  learn(17, true, 'up', 'b');
  expect(boxes()).toEqual(['0…15', '30…30', '16…16', '17…17']);
});

test('a node is not tried beyond a failure, nor widened over it', () => {
  const { learn, recall, boxes } = memory();
  learn(0);
  learn(4, false);
  expect([recall(1), recall(3)]).toEqual([['up 0.9'], []]);
  learn(8);
  expect(boxes()).toEqual(['0…0', '8…8']);
});

test('a node is dropped only by failures in a row', () => {
  const { learn, recall } = memory();
  for (const isRewarded of [true, false, true, false]) learn(0, isRewarded);
  expect(recall(0)).toEqual(['up 1']);
  learn(0, false);
  expect(recall(0)).toEqual([]);
});

test('nothing that happens in another world changes a node, and all that is saved is loaded', () => {
  const episodes = fc.array(fc.tuple(fc.integer({ min: -30, max: 30 }), fc.boolean(), fc.constantFrom('up', 'down')));
  const property = fc.property(episodes, (others) => {
    const { nodes, learn } = memory();
    learn(0);
    const [before] = nodes.save();
    for (const episode of others) learn(...episode, 'b');
    expect(nodes.save()[0]).toEqual(before);
    expect(new Nodes({ reach: 10, patience: 2 }, nodes.save(), () => undefined).save()).toEqual(nodes.save());
  });
  fc.assert(property, { seed: 1 });
});
