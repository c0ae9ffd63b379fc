/** Programs in `meta_system` watch the rest of the agent, and steer it with nothing but Replicode. */
import { expect, test } from 'vitest';
import { Seed } from '../reasoning/test-support.ts';
import { program } from '../reasoning/test-text.ts';
import { runText } from '../run/test-support.ts';
import { chores } from './test-support.ts';

const LIBRARY = '!load meta.replicode\n';

function moments(events: readonly { atUs: number }[]): number[] {
  return events.map(({ atUs }) => atUs / 1000);
}

test('a meta-system stops the programs of a group that overloads the agent', () => {
  const load = '(fact (mk.val self workload Load: :) ::)';
  const steward = program('steward', [load], ['(> Load 0.9)'], ['(set [yard.act_thr 1])'], 'meta_system');
  const settings = { clock: 'budgeted', capacity: 4000, perf_sampling_period: 100_000, run_time: 2000 } as const;
  const lastSample = (more: string) =>
    runText(LIBRARY + chores(60, 3000) + more, settings)
      .of('sampled')
      .at(-1)!;
  const [alone, steered] = [lastSample(''), lastSample(steward)];
  expect(alone.load).toBeGreaterThan(0.9);
  expect(alone.aheadUs).toBeLessThan(0);
  expect(steered.load).toBeLessThan(0.9);
  expect(steered.aheadUs).toBeGreaterThan(0);
});

test('a meta-system puts a model to sleep for what it saw it predict', () => {
  const kiln = () =>
    new Seed(600)
      .add(LIBRARY)
      .model('warming', 'kiln fuel F', 'kiln smoke F')
      .model('airing', 'kiln door ajar', 'kiln draught strong')
      .steady(['kiln door ajar', 'kiln draught strong'])
      .facts(100, ['kiln fuel peat'])
      .facts(300, ['kiln fuel tar'])
      .facts(500, ['kiln fuel peat']);
  const step = '(mk.rdx Model: : [(fact (pred (fact (mk.val kiln smoke tar :) ::) ::) ::)] :)';
  const sleep = ['(inj [(val View:(fvw Model primary) 1) []])', '(set [View.act 0])'];
  const run = (seed: Seed) => seed.facts(200, ['kiln smoke peat']).run();
  const [alone, steered] = [run(kiln()), run(kiln().program([step], [], sleep, 'meta_system'))];
  expect(moments(alone.of('predicted', 'warming'))).toEqual([100, 300, 500]);
  expect(moments(steered.of('predicted', 'warming'))).toEqual([100, 300]);
  expect(moments(steered.of('predicted', 'airing'))).toEqual([100, 200, 300, 400, 500]);
});

test('no countermeasure touches the meta-system, even if models live there', () => {
  const predictionsIn = (host: string) => {
    const { text } = new Seed(400)
      .model('hunch', 'sky is grey', 'road is wet', { rating: '0 9 0.5', activation: 0.5 })
      .facts(200, ['sky is grey']);
    const moved = text.replace('primary nil 0.5', `${host} nil 0.5`).replace('1 3 senses', `1 3 ${host}`);
    return runText(LIBRARY + moved, { countermeasures: { activation: 4, saliency: 4 } }).of('predicted');
  };
  expect(predictionsIn('meta_system')).toHaveLength(1);
  expect(predictionsIn('primary')).toEqual([]);
});
