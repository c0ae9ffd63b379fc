import { expect, test } from 'vitest';
import { treadmill } from '../meta/test-support.ts';
import { Seed } from '../reasoning/test-support.ts';
import { live } from '../run/control/test-support.ts';
import { runText } from '../run/test-support.ts';
import { DEFAULT_SETTINGS, type Settings } from '../settings/settings.ts';

const BUDGETED = { clock: 'budgeted', perf_sampling_period: 100_000, io_device: 'none' } as const;

function errand(): Seed {
  return new Seed()
    .action('step', { command: 'step', needs: ['cart at dock'], gives: ['cart at ramp'] })
    .action('climb', { command: 'climb', needs: ['cart at ramp'], gives: ['cart at top'] })
    .world(['cart at dock'])
    .drive('arrive', 'cart at top', { byMs: 500, atMs: [110, 210] });
}

test('with ample capacity the times are those of the instant clock', () => {
  const { commands } = errand().run();
  expect(commands).toHaveLength(2);
  expect(errand().run(BUDGETED).commands).toEqual(commands);
});

test('with too little, jobs run late and the deadline is missed', () => {
  expect(errand().run(BUDGETED).run.summary().drives).toMatchObject([{ met: 2, missed: 0 }]);
  const summary = errand()
    .run({ ...BUDGETED, capacity: 3000 })
    .run.summary();
  expect(summary.drives).toMatchObject([{ met: 0 }]);
  expect(summary.drives[0]!.missed).toBeGreaterThan(0);
  expect(summary.worstLatenessUs).toBeGreaterThan(100_000);
});

test('a prediction whose reading was missed expires, but costs its model nothing', () => {
  const seed = new Seed(3000).model('drift', 'tide level L', 'tide level L');
  seed.add(`read:(pgm [] [] [] [(inj [Level:(mk.val tide level 1 1) []])
    (inj [(fact Level now (+ now 100ms) 1 1) [SYNC_PERIODIC now 1 1 senses nil]])] 1) |[]
(ipgm read [] RUN_ALWAYS 100ms VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever script nil 1]]`);
  seed.add(treadmill(100, 2000));
  const { of, run } = seed.run({ ...BUDGETED, capacity: 5000 });
  const expired = of('outcome').filter((event) => !event.success && event.from.length === 0);
  expect(expired.length).toBeGreaterThan(0);
  expect(run.summary().predictions.failed).toBe(expired.length);
  expect(of('rated').filter(({ sr }) => sr < 1)).toEqual([]);
});

test('an overloaded run is the same however it is sliced', () => {
  const settings: Partial<Settings> = { ...BUDGETED, capacity: 6000, meta_controller: ['horizon', 'drives'] };
  const { events, of } = runText(errand().text, settings);
  expect(of('countermeasure')).not.toEqual([]);
  for (const slice of [1, 7]) expect(runText(errand().text, settings, slice).events).toEqual(events);
});

test('an overloaded run that was changed by hand replays from its log', () => {
  const settings = { ...DEFAULT_SETTINGS, ...BUDGETED, capacity: 6000 };
  const first = live(errand().text, {}, settings);
  first.run.advance(Infinity, 150_000);
  expect(first.run.apply({ kind: 'countermeasure', name: 'horizon', level: 2 }).status).toBe('applied');
  first.run.advance(Infinity);
  const again = live(errand().text, { inputs: first.inputs }, settings);
  while (again.run.advance(3) === 'running');
  expect(again.events).toEqual(first.events);
});

test('sustained overload keeps memory level, and the agent is on time once it is over', () => {
  const { of, status } = runText(treadmill(20, 200_000), { ...BUDGETED, capacity: 1000, run_time: 220_000 });
  const during = (fromS: number, toS: number) =>
    of('sampled').filter(({ atUs }) => atUs > fromS * 1e6 && atUs < toS * 1e6);
  const mostMemory = (fromS: number, toS: number) => Math.max(...during(fromS, toS).map(({ memory }) => memory));
  expect(status).toBe('finished');
  expect(of('problem')).toEqual([]);
  expect(Math.min(...during(20, 200).map(({ load }) => load))).toBeGreaterThan(0.95);
  expect(during(100, 200).length).toBeGreaterThan(10);
  expect(mostMemory(100, 200)).toBeLessThan(1.2 * mostMemory(0, 100));
  expect(Math.max(...during(215, 220).map(({ worstLatencyUs }) => worstLatencyUs))).toBeLessThan(100_000);
  expect(during(215, 220).length).toBeGreaterThan(45);
});
