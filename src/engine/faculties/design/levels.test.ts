import fc from 'fast-check';
import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import type { Features } from '../../language/faculties/design.ts';
import { AXES, Frame, vector, ZERO } from '../../terms/space.ts';
import { changeIn } from './changes.ts';
import { ahead, disc, freeRun, gapBetween, heading } from './footprint.ts';
import { Forecast } from './forecast.ts';
import type { Grounded } from './functions.ts';
import { covers, induce } from './induction.ts';
import { Knowledge, type Occasion } from './knowledge.ts';
import { pushesOf, wordsFor, type Piece } from './layout.ts';
import { Planner } from './planner.ts';
import { arbitraryAction, experiment } from './selection.ts';
import { elementOf, joined, surfacesIn } from './surfaces.ts';

const SEEDED = { seed: 1, numRuns: 200 };

function piece(id: number, shape: string, x: number, more: Partial<Piece> = {}): Piece {
  const traits = { shape, form: 'squat', bulk: 'small', colour: 'grey' } as const;
  return {
    ...disc(vector(x, 0, 0), 0.1),
    id,
    name: shape,
    traits,
    top: 0.2,
    tiedTo: undefined,
    rest: undefined,
    ...more,
  };
}

const pushOn = (it: Piece, tie: Occasion['tie'] = 'none'): Occasion => ({
  stimulus: 'push',
  piece: it,
  by: 'hand',
  tie,
});

test('a footprint that slides as far as it is free to never enters the other', () => {
  const [coordinate, angle] = [fc.integer({ min: -100, max: 100 }), fc.integer({ min: 0, max: 62 })];
  const footprint = fc.tuple(coordinate, coordinate, angle, fc.boolean()).map(([x, y, turn, isRound]) => {
    return { centre: vector(x / 100, y / 100, 0), axis: heading(turn / 10), half: vector(0.2, 0.1, 0), isRound };
  });
  const property = fc.property(footprint, footprint, angle, (mover, other, turn) => {
    fc.pre(gapBetween(mover, other) > 0);
    const run = Math.min(3, freeRun(mover, heading(turn / 10), other));
    const stops = range(21).map((step) => ahead(mover.centre, heading(turn / 10), (run * step) / 20));
    return stops.every((centre) => gapBetween({ ...mover, centre }, other) > -0.04);
  });
  fc.assert(property, SEEDED);
});

test('views are joined into surfaces up to an edge, and to those of another look by a move', () => {
  const view = (normal = AXES[0] as (typeof AXES)[number]) =>
    elementOf([0, 0], { place: vector(1, 0, 0.9), normal }, new Frame(ZERO, 0));
  const front = vector(-1, 0, 0);
  expect(view(front)).toMatchObject({ distance: 1, alpha: 0, beta: 0 });
  const first = surfacesIn(range(27).map((cell) => (cell % 9 === 8 ? undefined : view(cell < 9 ? AXES[2] : front))));
  expect(first.map(({ elements, links }) => [elements.length, links.length])).toEqual([
    [8, 7],
    [16, 22],
  ]);
  const both = joined(first, surfacesIn([view(front), view(AXES[1])]));
  expect(both.map(({ links }) => links.filter(({ action }) => action === 'move').length)).toEqual([0, 1, 0]);
});

test('a swing has a rate though it is seen four times in a period, and a rebound is no swing', () => {
  const trail = (x: (t: number) => number) =>
    range(40).map((frame) => {
      const t = frame / 10;
      return { place: vector(x(t), 0, 0), motion: vector((x(t + 1e-5) - x(t)) / 1e-5, 0, 0) };
    });
  expect(changeIn(trail((t) => 0.3 * Math.exp(-1.5 * t) * Math.cos(15 * t))).swing?.rate).toSatisfy(
    (rate) => Math.abs(rate - 15) < 3,
  );
  expect(changeIn(trail((t) => (t < 1 ? t : Math.max(0.5, 2 - t))))).toEqual({
    travel: 0.5,
    excursion: 1,
    swing: undefined,
  });
});

test('one concept covers any features, and it is right about every example that nothing contradicts', () => {
  const word = fc.constantFrom('a', 'b', 'c');
  const features: fc.Arbitrary<Features> = fc.tuple(word, word, word, word, word, word);
  const example = fc.record({
    features,
    behaviour: fc.constantFrom('impeded', 'unimpeded', 'oscillating'),
    count: fc.constant(1),
  });
  const examples = fc.uniqueArray(example, { minLength: 1, selector: (each) => each.features.join() });
  const property = fc.property(examples, features, (all, unseen) => {
    const covering = (them: Features) => induce(all).filter((concept) => covers(concept, them));
    expect(covering(unseen)).toHaveLength(1);
    expect(covering(all[0]!.features)).toMatchObject([{ behaviour: all[0]!.behaviour }]);
  });
  fc.assert(property, { ...SEEDED, numRuns: 50 });
});

test('a failed prediction splits a concept, and what a thing did itself counts only in its environment', () => {
  const knowledge = new Knowledge([1, []]);
  const [ball, box, twin] = [piece(1, 'sphere', 0), piece(2, 'box', 1), piece(3, 'sphere', 2)];
  expect(knowledge.expect(pushOn(ball))).toBeUndefined();
  for (const _ of range(2)) knowledge.learn(pushOn(ball), { behaviour: 'unimpeded', measure: 0.5 });
  expect(knowledge.expect(pushOn(box))?.behaviour).toBe('unimpeded');
  for (const it of [box, twin]) knowledge.learn(pushOn(it), { behaviour: 'impeded', measure: 0 });
  const expected = () => [ball, box, twin].map((it) => knowledge.expect(pushOn(it))?.behaviour);
  expect(expected()).toEqual(['unimpeded', 'impeded', 'impeded']);
  knowledge.leaveEnvironment();
  expect(expected()).toEqual(['unimpeded', 'impeded', 'unimpeded']);
  expect(new Knowledge(knowledge.save()).save()).toEqual(knowledge.save());
});

test('an impeded thing is forecast to stop at its blocker, and a free one to go on', () => {
  const knowledge = new Knowledge([1, []]);
  const [ball, wall] = [piece(1, 'sphere', 0), piece(2, 'box', 0.4)];
  knowledge.learn(pushOn(ball), { behaviour: 'unimpeded', measure: 0.5 });
  knowledge.learn(pushOn(wall), { behaviour: 'impeded', measure: 0 });
  const travel = (turn: number) =>
    new Forecast([ball, wall], { kind: 'push', piece: ball, direction: heading(turn) }, 0.3, knowledge).effectOn(1)
      .travel;
  expect([travel(0), travel(Math.PI)]).toEqual([expect.closeTo(0.2), expect.closeTo(0.8)]);
});

test('with no experience any push may be chosen, and later only what is least known', () => {
  const knowledge = new Knowledge([1, []]);
  const layout = [piece(1, 'sphere', 0), piece(2, 'sphere', 1), piece(3, 'box', 2)];
  const pushes = layout.flatMap((each) => pushesOf(each, layout));
  const shares = fc.sample(fc.noBias(fc.integer({ min: 0, max: 999 })), { seed: 1, numRuns: 2000 });
  const random = () => shares.pop()! / 1000;
  const chosen = () => new Set(range(30).map(() => experiment(pushes, layout, knowledge, () => 0, random)?.piece.id));
  expect(chosen()).toEqual(new Set([1, 2, 3]));
  knowledge.learn(pushOn(layout[0]!), { behaviour: 'unimpeded', measure: 0 });
  expect(chosen()).toEqual(new Set([3]));
  knowledge.learn(pushOn(layout[2]!), { behaviour: 'unimpeded', measure: 0, isCutShort: true });
  expect(chosen()).toEqual(new Set([2, 3]));
  const lots = range(60).map(() => arbitraryAction(layout, random)!);
  expect(new Set(lots.map((each) => `${each.kind} ${each.piece.id}`)).size).toBe(6);
});

test('the planner clears the way to a spring, cocks it, and ranks the designs by their closeness', () => {
  const knowledge = new Knowledge([1, []]);
  const tied = (id: number, shape: string, x: number, tiedTo: number) =>
    piece(id, shape, x, { isRound: false, tiedTo, rest: vector(x, 0, 0) });
  const [post, plate] = [tied(1, 'post', -0.8, 2), tied(2, 'plate', 0, 1)];
  const [stopper, ball, crate] = [piece(3, 'stopper', -3), piece(4, 'ball', -4), piece(5, 'crate', 0.3)];
  for (const it of [post, plate]) knowledge.learn(pushOn(it, 'across'), { behaviour: 'impeded', measure: 0 });
  knowledge.learn(pushOn(post, 'along'), { behaviour: 'impeded', measure: 0 });
  knowledge.learn(pushOn(plate, 'along'), { behaviour: 'oscillating', measure: 15 });
  for (const it of [stopper, ball, crate])
    knowledge.learn(pushOn(it), { behaviour: 'unimpeded', measure: it === ball ? 0.3 : 0 });
  const percepts = [
    { id: 4, percept: { kind: 'moves', least: 1.5 } },
    { id: 1, percept: { kind: 'stays' } },
  ];
  const launch = { given: { name: { label: 'launch' } }, pushed: 3, percepts } as unknown as Grounded;
  const planner = new Planner(
    knowledge,
    0.35,
    () => false,
    () => undefined,
  );
  expect(planner.plan([post, plate, stopper, ball, crate], [launch])?.steps.map(wordsFor)).toEqual([
    expect.stringContaining('put the crate well off'),
    'put the stopper against the plate',
    'push the stopper',
    expect.stringContaining('put the ball'),
  ]);
  const ranks = planner.ranking.map(({ closeness }) => closeness);
  expect([ranks[0]! >= 1, ranks]).toEqual([true, ranks.toSorted((a, b) => b - a)]);
});
