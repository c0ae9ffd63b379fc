import { expect, test } from 'vitest';
import { at } from '../analysis/editor/test-support.ts';
import { Seed } from '../reasoning/test-support.ts';
import { program } from '../reasoning/test-text.ts';
import { live } from '../run/control/test-support.ts';
import { runText } from '../run/test-support.ts';
import { DEFAULT_SETTINGS } from '../settings/settings.ts';
import { chores } from './test-support.ts';

const LOADED = { clock: 'budgeted', capacity: 5000, perf_sampling_period: 100_000, run_time: 2000 } as const;
const LIBRARY = '!load meta.replicode\n';
const print = (...values: string[]): string[] => [`(prb [1 "print" "saw" [${values.join(' ')}]])`];
const numbers = (probes: readonly string[]): number[][] => probes.map((line) => line.split(' ').slice(2).map(Number));
const PERF = program('watch', ['(fact (perf A: B: C: D: :) ::)'], [], print('A', 'B', 'C', 'D'), 'stdin');

test('perf holds the latencies of each sample, and their changes', () => {
  const { of, probes } = runText(chores(30, 1000) + PERF, LOADED);
  const [first, second] = of('sampled');
  expect(second!.reductionLatencyUs).toBeGreaterThan(0);
  expect(numbers(probes)[1]).toEqual([
    second!.reductionLatencyUs,
    second!.reductionLatencyUs - first!.reductionLatencyUs,
    second!.eventLatencyUs,
    second!.eventLatencyUs - first!.eventLatencyUs,
  ]);
});

test('an agent with time to spare is ahead, and one without is behind', () => {
  const sampleAt = (capacity: number) => runText(chores(30, 2000), { ...LOADED, capacity }).of('sampled')[3]!;
  const [easy, hard] = [sampleAt(1_000_000), sampleAt(2000)];
  expect(easy.aheadUs).toBeGreaterThan(99_000);
  expect(easy.load).toBeLessThan(0.01);
  expect(easy.queueDepth).toBe(30);
  expect(hard.aheadUs).toBeLessThan(0);
  expect(hard.load).toBeCloseTo(1, 1);
});

test('on the real clock the samples tell of its jumps', () => {
  const { run, events } = live(chores(30, 1000), {}, { ...DEFAULT_SETTINGS, ...LOADED, clock: 'real' });
  run.advance(Infinity, 100_000);
  run.readClock(260_000);
  run.advance(Infinity, 260_000);
  expect(events.filter(({ kind }) => kind === 'sampled')).toMatchObject([
    { worstLatencyUs: 0 },
    { worstLatencyUs: 60_000 },
  ]);
});

test('on the instant clock perf is 0 and there are no other samples', () => {
  const reader = program('reader', ['(fact (mk.val self workload Load: :) ::)'], [], print('Load'), 'primary');
  const { of, probes } = runText(`${LIBRARY}${chores(30, 1000)}${PERF}\n${reader}`, {
    run_time: 600,
    meta_controller: ['drives'],
  });
  expect(probes).toEqual(['250 saw 0 0 0 0', '500 saw 0 0 0 0']);
  expect(of('sampled')).toEqual([]);
  expect(of('problem')).toMatchObject([{ code: 'no-load' }]);
});

test.each([
  ['workload', 'load'],
  ['reduction_latency', 'reductionLatencyUs'],
  ['time_ahead', 'aheadUs'],
  ['queue_depth', 'queueDepth'],
  ['memory_size', 'memory'],
] as const)('a program and a model match each %s', (label, field) => {
  const reader = program('reader', [`(fact (mk.val self ${label} Value: :) ::)`], [], print('Value'), 'meta_system');
  const seed = new Seed(1000).add(LIBRARY + chores(10, 500) + reader);
  const { of, probes } = seed
    .model('forecast', `(mk.val self ${label} N :)`, 'sky holds N', { rating: '1 900 1' })
    .run({ ...LOADED, capacity: 50_000, run_time: 950 });
  const values = of('sampled').map((sample) => sample[field]);
  expect(values.length).toBeGreaterThan(5);
  expect(numbers(probes).flat()).toEqual(values);
  expect(of('predicted', 'forecast').map(({ fact }) => fact.payload)).toEqual(
    values.map((value) => `(mk.val sky holds ${value})`),
  );
});

test('models match, and the programs of the meta-system hear of, each execution and assembly', () => {
  const { of, probes } = new Seed(400)
    .add(LIBRARY)
    .state('hot', ['kiln heat 9', 'kiln door shut'])
    .model('cooling', 'kiln heat 9', 'kiln heat 8')
    .model('on_firing', '(imdl cooling [] [A B] : :)', 'log has firing')
    .model('on_assembly', '(icst hot [] [] : :)', 'log has assembly')
    .program(['(mk.rdx hot [(fact First: ::) :] : :)'], [], print('First'), 'meta_system')
    .program(['(mk.rdx cooling : [(fact (pred (fact Effect: ::) ::) ::)] :)'], [], print('Effect'), 'meta_system')
    .facts(100, ['kiln heat 9', 'kiln door shut'])
    .run();
  expect(of('predicted', 'on_firing')).toHaveLength(1);
  expect(of('predicted', 'on_assembly')).toHaveLength(1);
  expect(probes).toEqual([expect.stringContaining('kiln heat 8'), expect.stringContaining('kiln heat 9')]);
});

test('a meta-system sets a countermeasure by the load, and lint accepts it', () => {
  const rule = (name: string, guard: string, level: number): string =>
    program(
      name,
      ['(fact (mk.val self workload Load: :) ::)'],
      [guard],
      [`(cmd set_countermeasure [saliency_level ${level}] 1)`],
      'meta_system',
    );
  const text = `${LIBRARY}${chores(60, 1000)}${rule('tighten', '(> Load 0.8)', 3)}\n${rule('loosen', '(< Load 0.7)', 0)}\n`;
  const { of } = runText(text, { ...LOADED, capacity: 9000 });
  expect(of('countermeasure')).toMatchObject([
    { name: 'saliency', level: 3, source: 'program', from: [expect.any(Number)] },
    { name: 'saliency', level: 0, source: 'program' },
  ]);
  expect(at(text)[0].findings()).toEqual([]);
});

test('a command that names no countermeasure is refused with a warning', () => {
  const { of } = runText(LIBRARY + program('slip', [], [], ['(cmd set_countermeasure [workload 1] 1)'], 'meta_system'));
  expect(of('problem')).toMatchObject([{ code: 'bad-countermeasure' }]);
  expect(of('command-refused')).toHaveLength(1);
});
