import { describe, expect, test } from 'vitest';
import { Group } from '../executive/group.ts';
import { Seed } from '../reasoning/test-support.ts';
import { program } from '../reasoning/test-text.ts';
import { live } from '../run/control/test-support.ts';
import { runText } from '../run/test-support.ts';
import type { Countermeasure } from '../settings/countermeasures.ts';
import { DEFAULT_SETTINGS } from '../settings/settings.ts';

const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

/** With and without the countermeasure, which must at least halve the lateness and save a quarter of the work. */
function relieve(text: string, name: Countermeasure, level: number, capacity: number) {
  const [without, within] = [0, level].map((each) =>
    runText(text, { clock: 'budgeted', capacity, io_device: 'none', countermeasures: { [name]: each } }),
  );
  const [before, after] = [without!.run.summary(), within!.run.summary()];
  expect(after.work).toBeLessThan(0.75 * before.work);
  expect(after.meanLatenessUs).toBeLessThan(before.meanLatenessUs / 2);
  return { without: without!, within: within!, before, after };
}

describe('each countermeasure relieves a load, at a price', () => {
  test('activation: weak models no longer predict, even rightly', () => {
    const seed = new Seed().model('sure', 'sky is grey', 'road is wet').steady(['sky is grey', 'road is wet']);
    for (const i of range(30))
      seed.model(`hunch_${i}`, 'sky is grey', 'road is wet', { rating: '0 900 0.5', activation: 0.5 });
    const { before, after, within } = relieve(seed.text, 'activation', 1, 30_000);
    expect(after.predictions.held).toBe(8);
    expect(before.predictions.held).toBeGreaterThan(100);
    expect([...within.of('deleted'), ...within.of('phased-out')]).toEqual([]);
  });

  test('saliency: a chain of predictions no longer reaches its end', () => {
    const seed = new Seed().steady(['link_0 is taut']);
    for (const i of range(14))
      seed.model(`pull_${i}`, `link_${i} is taut`, `link_${i + 1} is taut`, { rating: '0 900 0.9', delayMs: 2000 });
    const { without, within } = relieve(seed.text, 'saliency', 3, 10_000);
    expect(without.of('predicted', 'pull_13')).not.toEqual([]);
    expect(within.of('predicted', 'pull_1')).not.toEqual([]);
    expect(within.of('predicted', 'pull_13')).toEqual([]);
  });

  test('horizon: a goal that needs a long plan gets none', () => {
    const seed = new Seed();
    for (const i of range(7)) {
      seed.action(`lift_${i}`, { command: `lift ${i}`, needs: [`bar_${i} is down`], gives: [`bar_${i} is up`] });
    }
    const bars = (state: string): string[] => range(7).map((i) => `bar_${i} is ${state}`);
    seed.action('open', { command: 'open', needs: bars('up'), gives: ['gate is wide'] });
    seed.world([...bars('down'), 'gate is shut']).drive('leave', 'gate is wide', { withinMs: 2000 });
    const { without, within } = relieve(seed.text, 'horizon', 4, 600_000);
    expect(without.commands.length).toBeGreaterThan(3);
    expect(within.commands).toEqual([]);
    expect(within.of('decided')[0]).toMatchObject({ result: 'no-plan' });
  });

  test('drives: those of low priority fail', () => {
    const seed = new Seed();
    for (const i of range(6)) seed.action(`dust_${i}`, { command: `dust ${i}`, gives: [`shelf_${i} is clean`] });
    seed.action('feed', { command: 'feed', gives: ['cat is fed'] }).drive('feeding', 'cat is fed', { withinMs: 200 });
    for (const i of range(6)) seed.drive(`dusting_${i}`, `shelf_${i} is clean`, { priority: 0.2, withinMs: 200 });
    const { without, within, after } = relieve(seed.text, 'drives', 1, 150_000);
    expect(without.commands.join()).toContain('dust');
    expect(new Set(within.commands.map((command) => command.split(' ').slice(1).join(' ')))).toEqual(
      new Set(['(cmd feed [])']),
    );
    expect(after.drives).toMatchObject([
      { priority: 1, shed: 0 },
      { priority: 0.2, met: 0, shed: 54 },
    ]);
  });

  test('learning: nothing is learned', () => {
    const things = range(8).map((i) => `thing_${i}`);
    const readings = (thing: string, i: number): string[] =>
      range(9).flatMap((frame) => {
        const [from, to] = [`(+ now ${frame * 100}ms)`, `(+ now ${frame * 100 + 100}ms)`];
        return [
          `(inj [Seen${frame}:(mk.val ${thing} position ${frame * frame * (i + 1)} 1) []])`,
          `(inj [(fact Seen${frame} ${from} ${to} 1 1) [SYNC_PERIODIC ${from} 1 1 stdin nil]])`,
          `(inj [Did${frame}:(cmd move [${thing} ${(2 * frame + 1) * (i + 1)}] 1) []])`,
          `(inj [(fact Did${frame} (+ ${from} 20ms) ${to} 1 1) [SYNC_ONCE (+ ${from} 20ms) 1 1 stdin nil]])`,
        ];
      });
    const text = things.map(
      (thing, i) => `${thing}:(ent 1) |[]\n${program(`script_${i}`, [], [], readings(thing, i), 'stdin')}\n`,
    );
    const { before, after, within } = relieve(text.join(''), 'learning', 4, 200_000);
    expect(before.modelsLearned).toBeGreaterThan(0);
    expect(after.modelsLearned).toBe(0);
    expect(within.of('rejected')[0]).toMatchObject({ reason: 'retired' });
  });
});

describe('by hand', () => {
  function steered(text = '') {
    const running = live(text || undefined, {}, { ...DEFAULT_SETTINGS, run_time: 2000 });
    const { run } = running;
    const primary = run.agent.executive.objects.labelled('primary');
    if (!(primary instanceof Group)) throw new Error('There is no primary group.');
    const set = (name: string, level: number) => run.apply({ kind: 'countermeasure', name, level });
    return { ...running, primary, set };
  }

  test('level 0 restores each threshold exactly', () => {
    const { run, primary, set } = steered();
    const before = [...primary.members];
    for (const level of [2, 4, 0]) {
      for (const name of ['activation', 'saliency']) set(name, level);
      run.advance(Infinity, run.nowUs + 200_000);
      expect(primary.slnThr > 0.5 && primary.get('act_thr') > 0.7).toBe(level > 0);
    }
    expect(primary.members).toEqual(before);
  });

  test('what the user and a program have set meanwhile holds afterwards', () => {
    const nudge = program('nudge', [], [], ['(mod [primary.act_thr 0.125])'], 'stdin');
    const { run, primary, set } = steered(nudge);
    for (const name of ['activation', 'saliency']) set(name, 3);
    run.apply({ kind: 'group-threshold', group: primary.id, name: 'sln_thr', value: 0.25 });
    run.advance(Infinity, 300_000);
    expect(primary.slnThr).toBeCloseTo(0.8);
    for (const name of ['activation', 'saliency']) set(name, 0);
    expect(primary.slnThr).toBe(0.25);
    expect(primary.get('act_thr')).toBeCloseTo(0.525);
  });

  test('a drive that was switched off is taken up again while there is time', () => {
    const seed = new Seed(2000)
      .action('feed', { command: 'feed', gives: ['cat is fed'] })
      .action('dust', { command: 'dust', needs: ['shelf is dusty'], gives: ['shelf is clean'] })
      .world(['shelf is dusty'])
      .drive('feeding', 'cat is fed', { atMs: [10], withinMs: 200 })
      .drive('dusting', 'shelf is clean', { priority: 0.2, atMs: [110], byMs: 1500 });
    const { run, set } = steered(seed.text);
    set('drives', 1);
    run.advance(Infinity, 500_000);
    expect(run.summary().drives[1]).toMatchObject({ shed: 1, met: 0, missed: 0 });
    set('drives', 0);
    run.advance(Infinity);
    expect(run.summary().drives[1]).toMatchObject({ raised: 1, met: 1 });
  });

  test('the controller never takes away from a level that was chosen', () => {
    const { run, set } = steered();
    const { countermeasures, executive } = run.agent;
    countermeasures.set('horizon', 3, { source: 'controller', from: [] });
    set('horizon', 2);
    expect(executive.levels.horizon).toBe(3);
    countermeasures.set('horizon', 0, { source: 'controller', from: [] });
    expect(executive.levels.horizon).toBe(2);
  });

  test.each([
    ['panic', 1, 'is not among the countermeasures'],
    ['drives', 5, 'must be a whole number from 0 to 4'],
  ])('%s at %d is refused', (name, level, message) => {
    expect(steered().set(name, level)).toMatchObject({ faults: [{ message: expect.stringContaining(message) }] });
  });
});
