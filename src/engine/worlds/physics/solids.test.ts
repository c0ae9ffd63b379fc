import fc from 'fast-check';
import { expect, test } from 'vitest';
import { entryOf, fromOwn, halfOf, nearestPoint, normalAt, samplesOf } from './solids.ts';
import { aimed, distance, dot, minus, plus, times, unit, vector } from '../../terms/space.ts';

const number = (least: number, most: number) => fc.integer({ min: least * 100, max: most * 100 }).map((n) => n / 100);
const vectors = (least: number, most: number) =>
  fc.tuple(number(least, most), number(least, most), number(least, most)).map((parts) => vector(...parts));
const solids = fc
  .tuple(fc.constantFrom('sphere', 'box', 'cylinder'), vectors(0.05, 3), vectors(-1, 1), number(-3, 3), number(-1, 1))
  .map(([shape, size, centre, heading, slope]) => ({
    shape,
    half: halfOf(shape, size),
    centre,
    rotation: aimed(heading, slope),
  }));

test('a ray to any sample of a solid enters it first, where the surface faces the ray', () => {
  const property = fc.property(solids, vectors(-9, 9), fc.nat(), (solid, eye, choice) => {
    const gapTo = (point: typeof eye) => distance(nearestPoint(solid, point), point);
    fc.pre(gapTo(eye) > 0.1);
    const samples = samplesOf(solid);
    const sample = fromOwn(solid, samples[choice % samples.length]!);
    const direction = unit(minus(sample, eye));
    const far = entryOf(solid, eye, direction);
    const at = (length: number) => plus(eye, times(direction, length));
    expect(far).toBeLessThan(distance(sample, eye));
    expect(gapTo(at(far))).toBeLessThan(1e-9);
    expect(gapTo(at(far - 0.01))).toBeGreaterThan(1e-9);
    expect(dot(normalAt(solid, at(far)), direction)).toBeLessThan(0);
    expect(entryOf(solid, eye, times(direction, -1))).toBe(Infinity);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
