import { range, sum } from 'es-toolkit';
import { expect, test } from 'vitest';
import { seededRandom } from '../../run/random.ts';
import { dot, mix } from './algebra.ts';
import { Ccipca } from './ccipca.ts';

const lengthOf = (vector: Float64Array) => Math.sqrt(dot(vector, vector));
const cosine = (a: Float64Array, b: Float64Array) => Math.abs(dot(a, b)) / lengthOf(a) / lengthOf(b);

/** Samples about the point (5, 5, …), with these variances along random axes at right angles. */
function streamOf(variances: number[], count: number, seed: number) {
  const random = seededRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const axes = variances.map(() => Float64Array.from(variances, normal));
  for (const [at, axis] of axes.entries()) {
    for (const earlier of axes.slice(0, at)) mix(axis, 1, earlier, -dot(axis, earlier));
    mix(axis, 1 / lengthOf(axis), axis, 0);
  }
  return range(count).map(() => {
    const sample = new Float64Array(variances.length).fill(5);
    for (const [at, axis] of axes.entries()) mix(sample, 1, axis, Math.sqrt(variances[at]!) * normal());
    return sample;
  });
}

/** The right singular vectors of the centred samples, largest first, by Hestenes' rotations of the columns. */
function batchSvd(samples: Float64Array[]) {
  const columns = range(samples[0]!.length).map((at) => {
    const values = samples.map((sample) => sample[at]!);
    const mean = sum(values) / values.length;
    return {
      data: new Float64Array(values).map((value) => value - mean),
      axis: samples[0]!.map((_, each) => Number(each === at)),
    };
  });
  for (let sweep = 0; sweep < 6; sweep++) {
    for (const [at, a] of columns.entries()) {
      for (const b of columns.slice(at + 1)) {
        const angle = Math.atan2(2 * dot(a.data, b.data), dot(a.data, a.data) - dot(b.data, b.data)) / 2;
        for (const part of ['data', 'axis'] as const) {
          const old = a[part].slice();
          mix(a[part], Math.cos(angle), b[part], Math.sin(angle));
          mix(b[part], Math.cos(angle), old, -Math.sin(angle));
        }
      }
    }
  }
  const found = columns.map(({ data, axis }) => ({ axis, variance: dot(data, data) / samples.length }));
  return found.toSorted((a, b) => b.variance - a.variance);
}

function learned(
  samples: Float64Array[],
  components: number,
  memory = Infinity,
  spend: (products: number) => void = () => {},
) {
  const basis = new Ccipca(samples[0]!.length, components, memory, spend);
  for (const sample of samples) basis.learn(sample);
  return basis;
}

test.for([1, 2, 3])('the five leading components are those of a batch SVD, with seed %i', (seed) => {
  const spectrum = range(16).map((at) => 16 / 2 ** at);
  const samples = streamOf(spectrum, 5000, seed);
  const { vectors, variances } = learned(samples, 5);
  for (const [at, { axis, variance }] of batchSvd(samples).slice(0, 5).entries()) {
    expect(Math.abs(variance / spectrum[at]! - 1)).toBeLessThan(0.1);
    expect(cosine(vectors[at]!, axis)).toBeGreaterThanOrEqual(0.99);
    expect(Math.abs(variances[at]! / variance - 1)).toBeLessThan(0.1);
  }
});

test('with a short memory it follows a stream that changes', () => {
  const [before, after] = [streamOf([9, 1, 1, 1, 1, 1], 5000, 1), streamOf([9, 1, 1, 1, 1, 1], 400, 2)];
  const fit = (memory: number) =>
    cosine(learned([...before, ...after], 1, memory).vectors[0]!, batchSvd(after)[0]!.axis);
  expect(fit(50)).toBeGreaterThan(0.95);
  expect(fit(Infinity)).toBeLessThan(0.8);
});

test('it completes a sample from a part of it', () => {
  const [sample, ...samples] = streamOf([9, 4, 2, ...range(13).map(() => 0)], 2000, 1);
  const { values } = learned(samples, 4).complete(sample!.map((value, at) => (at % 2 === 0 ? value : NaN)));
  for (const [at, value] of values.entries()) expect(value).toBeCloseTo(sample![at]!, 0.7);
});

test('a constant stream, and none at all, complete to the mean', () => {
  const unknown = Float64Array.of(9, NaN);
  expect([
    ...learned(
      range(50).map(() => Float64Array.of(1, 2)),
      3,
    ).complete(unknown).values,
  ]).toEqual([1, 2]);
  expect([...new Ccipca(2, 3, 10, () => {}).complete(unknown).values]).toEqual([0, 0]);
});

test('the work of a step is linear in observables × components', () => {
  const productsPerWeight = (observables: number, components: number) => {
    const random = seededRandom(1);
    const samples = range(2 * components).map(() => Float64Array.from(range(observables), random));
    let products = 0;
    const basis = learned(samples, components, Infinity, (more) => (products += more));
    products = 0;
    basis.learn(samples[0]!);
    basis.complete(samples[1]!.fill(NaN, observables / 2));
    return products / (observables * components);
  };
  for (const [observables, components] of [
    [16, 4],
    [2048, 4],
    [128, 64],
    [512, 64],
  ] as const) {
    expect(productsPerWeight(observables, components)).toBeGreaterThanOrEqual(5);
    expect(productsPerWeight(observables, components)).toBeLessThanOrEqual(32);
  }
});
