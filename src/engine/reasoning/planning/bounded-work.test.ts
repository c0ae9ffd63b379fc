/** Each test is one way in which a simulation could feed on its own results, or on those of another. */
import { expect, test } from 'vitest';
import { programOf } from '../../language/test-support.ts';
import { createRun } from '../../run/create-run.ts';
import { DEFAULT_SETTINGS } from '../../settings/settings.ts';
import { commandsIn, Seed, timeline } from '../test-support.ts';

function climbing(seed: Seed, climber: string) {
  const guards = { forward: ['New:(+ Old 1)'], backward: ['Old:(- New 1)'] };
  const action = {
    command: `climb ${climber}`,
    needs: [`${climber} rung Old`],
    gives: [`${climber} rung New`],
    ...guards,
  };
  return seed.action(`climbing_${climber}`, action).facts(100, [`${climber} rung 0`]);
}

function ladder(topRung: number, byMs = 2000) {
  return climbing(new Seed(300), 'ann').drive('top', `ann rung ${topRung}`, { atMs: [110], byMs });
}

test('a simulated entry does not fire the model on a real input again', () => {
  const run = ladder(4).facts(105, ['do climb ann']).disobedient().run();
  expect(run.of('required').filter(({ footing }) => footing === 'simulated').length).toBeGreaterThan(0);
  expect(timeline(run.of('predicted').filter(({ footing }) => footing !== 'simulated'))).toEqual(['105 ann rung 1']);
});

test("one simulation does not wake another's goals", () => {
  const run = climbing(ladder(3), 'bob')
    .drive('summit', 'bob rung 3', { atMs: [110] })
    .run();
  expect(timeline(run.of('branch-opened'))).toEqual(['160 climb ann', '160 climb bob']);
  expect(run.of('step')).toHaveLength(6);
  expect(commandsIn(run)).toEqual(['160 climb ann', '160 climb bob']);
});

test('a model predicts and is rated once, though its own prediction brings it another entry', () => {
  const run = new Seed(300)
    .model('warming', 'K fuel peat', 'K heat 700', { delayMs: 0 })
    .requirement('drawing', 'K flue clear', '(imdl warming [] [K U0 U1] : :)')
    .requirement('glowing', 'K heat 700', '(imdl warming [] [K U0 U1] : :)')
    .facts(100, ['kiln fuel peat', 'kiln flue clear'])
    .facts(100, ['kiln heat 700'])
    .run();
  expect(run.of('required', 'glowing').length).toBeGreaterThan(0);
  expect(run.of('predicted').filter(({ silent }) => !silent)).toHaveLength(1);
  expect(run.of('rated', 'warming')).toHaveLength(1);
});

test('nothing of a simulation lives on to join later inputs', () => {
  const seed = ladder(3).state('watched', ['do climb ann', 'bob gaze up']).facts(170, ['bob gaze up']);
  const run = seed.disobedient().run();
  expect(timeline(run.of('step'))).toContain('160 climb ann');
  expect(run.of('state-matched', 'watched')).toEqual([]);
});

test('goals that call for the same first command share one branch', () => {
  const run = ladder(5).run();
  expect(run.of('subgoal', 'climbing_ann').length).toBeGreaterThan(1);
  expect(timeline(run.of('branch-opened'))).toEqual(['160 climb ann']);
});

test('a situation that is reached in several ways is followed once', () => {
  const run = new Seed(200)
    .action('switching', { command: 'switch L To', needs: ['L glow From', 'From other To'], gives: ['L glow To'] })
    .action('sealing', {
      command: 'seal',
      needs: ['a glow on', 'b glow on', 'vault key held'],
      gives: ['vault door sealed'],
    })
    .facts(100, ['a glow off', 'b glow off', 'on other off', 'off other on'])
    .drive('secure', 'vault door sealed', { withinMs: 5000 })
    .run();
  expect([run.of('no-plan').length, run.of('problem')]).toEqual([1, []]);
});

test('a branch stops at its solution, however far the deadline', () => {
  const run = ladder(2, 1_000_000_000).run();
  expect(timeline(run.of('step'))).toEqual(['160 climb ann', '160 climb ann']);
  expect(run.of('problem')).toEqual([]);
});

test('nothing counts that starts at or after the deadline', () => {
  expect(commandsIn(ladder(4, 600).run())).toEqual(['160 climb ann']);
  expect(commandsIn(ladder(4, 500).run())).toEqual([]);
});

test('without a trace, simulated objects are built only for the programs that could match them', () => {
  function untraced(seed: Seed) {
    const probes: string[] = [];
    const onReport = (report: { kind: string }) => probes.push(report.kind);
    const run = createRun(programOf(seed.text), { ...DEFAULT_SETTINGS, run_time: 170 }, { onReport });
    while (run.nowUs < 160_000) run.advance(1);
    run.advance(20);
    return { probes, dump: [...run.dump()].join('') };
  }
  const watch = ['(fact (pred (fact (mk.val ann rung 3 :) ::) ::) ::)'];
  expect(untraced(ladder(3)).dump).not.toContain('ann rung 2');
  expect(untraced(ladder(3).program(watch, [], ['(prb [1 "print" "foreseen" []])'], 'primary')).probes).toEqual([
    'probe',
  ]);
});
