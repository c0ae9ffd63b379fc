import { stepsOf } from './steps.ts';
import { once } from 'es-toolkit';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { KINDS, ponds, type KindName } from '../../bench/workloads/kinds.ts';
import { learned } from '../../bench/workloads/long-lives.ts';
import type { SeedWriter } from '../../bench/workloads/seed-writer.ts';
import { RUN_LIMITS } from '../../src/engine/settings/run-limits.ts';
import { PatternIndex } from '../../src/engine/terms/pattern-index.ts';
import { Wildcard } from '../../src/engine/terms/value.ts';
import { start } from './start.ts';

afterEach(() => vi.restoreAllMocks());

const stepsOfWhole = (compose: (writer: SeedWriter) => number): number => stepsOf(() => start(compose).finish());
const stepsOfLibrary = once(() => stepsOfWhole(() => 1));

/** Of compiling and running, without the standard library's share, which would flatter the smaller size. */
function growthOf(kind: KindName, size: number): number {
  const stepsAt = (each: number): number =>
    stepsOfWhole((writer) => KINDS[kind].write(writer, each)) - stepsOfLibrary();
  return stepsAt(10 * size) / stepsAt(size);
}

function stepsOfFrames(irrelevant: number): number {
  const { until, finish } = start((writer) => learned(writer, irrelevant, 15, 20));
  until(15);
  return stepsOf(finish);
}

function withoutIndex(): void {
  // oxlint-disable-next-line typescript/unbound-method -- it is called on the index below
  const { add } = PatternIndex.prototype;
  vi.spyOn(PatternIndex.prototype, 'add').mockImplementation(function (this: PatternIndex<never>, _, item) {
    return add.call(this, Wildcard.ONE, item);
  });
}

// The models are only loaded. Planning and learning are quadratic tasks, but at these sizes far from wholly so.
test.for([
  ['programs', 12, 11],
  ['models', 10, 2],
  ['entities', 2, 11],
  ['plan', 2, 15],
  ['learn', 2, 25],
  ['soak', 1, 11],
  ['compile', 420, 11],
] as const)('%s at ten times the size %i takes under %i times the steps', ([kind, size, most]) => {
  const growth = growthOf(kind, size);
  expect(growth).toBeGreaterThan(1);
  expect(growth).toBeLessThan(most);
});

test('irrelevant models add no steps to a frame', () => {
  expect(stepsOfFrames(400) / stepsOfFrames(0)).toBeLessThan(1.05);
});

test('without the index, the steps do grow', () => {
  withoutIndex();
  expect(growthOf('entities', 2)).toBeGreaterThan(11);
  expect(stepsOfFrames(10) / stepsOfFrames(0)).toBeGreaterThan(1.1);
});

test('late in a long life, frames take as many steps and leave as many objects alive as early on', () => {
  const { run, until } = start((writer) => KINDS.soak.write(writer, 15), { goal_pred_success_resilience: 10 });
  const [early, late] = [40, 120].map((frame) => {
    until(frame);
    return { steps: stepsOf(() => until(frame + 20)), objects: run.agent.executive.objects.living().length };
  });
  expect(late?.objects).toBe(early?.objects);
  expect(late!.steps / early!.steps).toBeCloseTo(1, 1);
});

test('debug keeps outcomes only up to its limit', () => {
  const livingAfter = (frames: number, debug = true): number => {
    const { run, finish } = start((writer) => ponds(writer, writer.clockedWorld(), 5, frames), { debug });
    finish();
    return run.agent.executive.objects.living().length;
  };
  expect(livingAfter(15)).toBe(livingAfter(15, false) + 5 * 14);
  const { keptForDebug } = RUN_LIMITS;
  onTestFinished(() => void Object.assign(RUN_LIMITS, { keptForDebug }));
  Object.assign(RUN_LIMITS, { keptForDebug: 20 });
  expect(livingAfter(15)).toBe(livingAfter(15, false) + 20);
});

test('a dump takes steps in proportion to its length', () => {
  const [short = 0, long = 0] = [1, 5].map((seconds) => {
    const { run, finish } = start((writer) => KINDS.soak.write(writer, seconds), {}, { keepInvalidatedObjects: true });
    finish();
    let length = 0;
    return stepsOf(() => (length = [...run.dump()].join('').length)) / length;
  });
  expect(long / short).toBeLessThan(1.2);
});
