import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { seededRandom } from '../../run/random.ts';
import { vector } from '../../terms/space.ts';
import { EFFECTS, featuresOf, ObjectConcepts } from './objects.ts';

const memory = (splitting: 'on' | 'off' = 'on') =>
  new ObjectConcepts({ latitude: 5, familiarity: 6, splitting }, [], () => {});
const thing = (shape: string, side: number, red: number) =>
  featuresOf({ shape, size: vector(side, side, side), color: vector(red, 0.5, 0.5) });

/** Red balls and dull boxes are food, whatever their size. */
function taught(splitting: 'on' | 'off', seed: number) {
  const [concepts, random] = [memory(splitting), seededRandom(seed)];
  const draw = () => {
    const [isBall, isRed] = [random() < 0.5, random() < 0.5];
    const features = thing(isBall ? 'sphere' : 'box', 0.08 * 4 ** random(), (isRed ? 0.8 : 0.2) + 0.1 * random());
    return [features, isBall === isRed ? 'hunger' : 'nothing'] as const;
  };
  for (const [features, goal] of range(48).map(draw)) concepts.learn(features, goal);
  const right = range(100)
    .map(draw)
    .filter(([features, goal]) => concepts.recognise(features, EFFECTS)?.concept.goal === goal);
  return { concepts, right: right.length };
}

test.for([1, 2, 3])(
  'a prototype that takes in a counter-example is split, and size comes not to count (%i)',
  (seed) => {
    const { concepts, right } = taught('on', seed);
    expect(right).toBeGreaterThanOrEqual(97);
    expect(concepts.all).toHaveLength(4);
    for (const { prototype } of concepts.all)
      expect(prototype.criteriality(2)).toBeGreaterThan(10 * prototype.criteriality(0));
    expect(taught('off', seed).right).toBeLessThan(75);
  },
);

test('a lone instance is taken back once its like has had an attested effect, and an unlike one stays', () => {
  const concepts = memory();
  for (const _ of range(6)) concepts.learn(thing('box', 0.1, 0.2), 'hunger');
  concepts.learn(thing('box', 0.1, 0.25), 'pain');
  concepts.learn(thing('sphere', 0.1, 0.2), 'nothing');
  expect(concepts.all.map(({ goal }) => goal)).toEqual(['hunger', 'pain', 'nothing']);
  concepts.learn(thing('box', 0.1, 0.2), 'hunger');
  expect(concepts.all.map(({ goal }) => goal)).toEqual(['hunger', 'nothing']);
});

test('a gradual change moves a prototype, and a sudden one makes a variant', () => {
  const [gradual, sudden] = [memory(), memory()];
  for (const step of range(100)) gradual.learn(thing('box', 0.1, step / 100), 'hunger');
  for (const step of range(12)) sudden.learn(thing('box', 0.1, step < 8 ? 0 : 1), 'hunger');
  expect(gradual.all.map(({ prototype }) => prototype.means[2])).toEqual([expect.closeTo(0.795)]);
  expect(sudden.all.map(({ prototype }) => prototype.means[2])).toEqual([0, 1]);
});

test('a goal retrieves its own concepts, and one thing can serve two goals', () => {
  const concepts = memory();
  concepts.learn(thing('sphere', 0.1, 1), 'hunger');
  concepts.learn(thing('sphere', 0.1, 1), 'throwing');
  const goalOf = (red: number, ...goals: string[]) =>
    concepts.recognise(thing('sphere', 0.1, red), goals)?.concept.goal;
  expect([goalOf(1, 'hunger'), goalOf(1, 'throwing'), goalOf(1, 'pain'), goalOf(0, 'hunger')]).toEqual([
    'hunger',
    'throwing',
    undefined,
    undefined,
  ]);
  const degreeOf = (red: number) => concepts.recognise(thing('sphere', 0.1, red), EFFECTS)!.degree;
  expect(degreeOf(1)).toBeCloseTo(1);
  expect(degreeOf(0.5)).toBeLessThan(0.6);
});

test('effects that contradict each other do not multiply the prototypes', () => {
  const concepts = memory();
  for (const step of range(60)) concepts.learn(thing('box', 0.1, 0.5 + step / 1000), EFFECTS[step % 3]!);
  expect(concepts.all).toHaveLength(3);
});
