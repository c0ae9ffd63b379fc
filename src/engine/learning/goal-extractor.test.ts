import { describe, expect, test } from 'vitest';
import { did, driveFor, event, focusWith, HANDS_OFF, play, see, trial, want } from './test-support.ts';

const LIT = '(mk.val lamp flame lit 1)';

describe('a goal that is met though nothing predicted it', () => {
  const lesson = [want(1, 4, LIT), did(1, 'snuff [lamp]'), did(2, 'press [lamp]'), see(3, 'lamp flame lit')];

  test('is put down to the latest cause alone, which is then used to meet it again', () => {
    const agent = play([lesson, want(8, 8, LIT), want(9, 10, LIT)], { goal_extractor: true });
    expect(agent.learned).toEqual(['3 press_makes_flame_lit']);
    expect(agent.run.lessons()[0]?.extractor).toBe('GTPX');
    expect(agent.commands.at(-1)).toContain('(cmd press [lamp])');
    expect(agent.commands.length).toBeGreaterThan(2);
  });

  test('teaches nothing without goal_extractor', () => {
    expect(play(lesson).learned).toEqual([]);
  });

  test('finds no cause beyond tpx_time_horizon', () => {
    const { learned, reasons } = play(lesson, { goal_extractor: true, tpx_time_horizon: 50_000 });
    expect({ learned, reasons }).toEqual({ learned: [], reasons: ['no-cause'] });
  });

  test('is put down to a new state if several inputs came together', () => {
    const together = (frame: number) => [event(frame, 'lamp fuel 7'), event(frame, 'lamp damper open')];
    const agent = play([want(1, 4, LIT), together(2), see(3, 'lamp flame lit')], { goal_extractor: true });
    const [state, model] = agent.of('learned');
    expect(state?.text).toMatch(/^\(cst.*damper open.*fuel/);
    expect(model?.text).toContain(`(icst ${state?.name}`);
  });

  test('passes over an input that made another model predict', () => {
    const known = [trial(1, 'north heat', 1, 'stoke [north 5]', 6), see(6, 'north heat 9')];
    const lit = [want(5, 8, '(mk.val north flame lit 1)'), did(5, 'press [north]'), did(6, 'stoke [north 2]')];
    const { knows } = play([known, lit, see(7, 'north heat 11'), see(7, 'north flame lit')], { goal_extractor: true });
    expect(knows.filter((name) => name.endsWith('flame_lit'))).toEqual(['press_makes_flame_lit']);
  });

  test('passes over readings that have not changed', () => {
    const steady = [0, 1, 2].map((frame) => see(frame, 'lamp fuel 7'));
    const tape = [want(1, 4, LIT), steady, did(1, 'press [lamp]'), see(3, 'lamp flame lit')];
    expect(play(tape, { goal_extractor: true }).learned).toEqual(['3 press_makes_flame_lit']);
  });

  test('teaches nothing if what was wanted held already', () => {
    const tape = [see(1, 'lamp flame lit'), want(1, 4, LIT), did(1, 'press [lamp]'), see(2, 'lamp flame lit')];
    expect(play(tape, { goal_extractor: true }).learned).toEqual([]);
  });
});

describe('an effect with a value that its cause lacks', () => {
  const delivery = (frame: number, fuel: number) => [
    event(frame, `bell fuel ${fuel}`),
    did(frame + 1, 'press [lamp]'),
    see(frame + 2, `lamp heat ${fuel}`),
  ];
  const goal = want(1, 4, '(mk.val lamp heat 42 1)');

  test('gets a requirement that supplies it from an earlier input', () => {
    const agent = play([goal, delivery(1, 42), delivery(8, 17)], { goal_extractor: true });
    expect(agent.learned).toEqual(['3 press_changes_heat', '3 press_works_given_fuel']);
    expect(agent.held).toEqual([10]);
  });

  test('gets no model if no input has that value', () => {
    const { learned, reasons } = play([goal, delivery(1, 42).slice(1)], { goal_extractor: true });
    expect({ learned, reasons }).toEqual({ learned: [], reasons: ['unbound-effect'] });
  });
});

test('of several values that the cause lacks, each comes from its own link of the chain', () => {
  const delivery = (frame: number, a: number, b: number) => [
    [event(frame, `bell fuel ${a}`), event(frame + 1, `bell inflow ${b}`)],
    [did(frame + 2, 'press [lamp]'), see(frame + 3, `lamp heat [${a} ${b}]`)],
  ];
  const tape = [want(1, 5, '(mk.val lamp heat [4 5] 1)'), delivery(1, 4, 5), delivery(8, 6, 7)];
  const agent = play(tape, { goal_extractor: true, tpx_time_horizon: 400_000 });
  expect(agent.learned).toHaveLength(3);
  expect(agent.held).toEqual([11]);
});

test('a plan that foresaw a change does not keep it from being learned', () => {
  const first = trial(1, 'north heat', 1, 'stoke [north 5]', 6);
  const second = trial(6, 'north heat', 9, 'magnify [north 2]', 18);
  const agent = play([first, second, HANDS_OFF], driveFor('north heat 50', 6, 6));
  expect(agent.of('predicted').some(({ footing }) => footing === 'simulated')).toBe(true);
  expect(agent.knows).toContain('magnify_changes_heat');
});

describe('an anti-goal that a predicted change meets', () => {
  const escape = (command: string) => [
    trial(1, 'north heat', 1, command, 6),
    want(6, 7, '(mk.val north heat 20 1)', '|fact'),
    trial(6, 'north heat', 20, command, 25),
    HANDS_OFF,
  ];

  test.each(['stoke [north 5]', 'stoke [5 north]'])('teaches that %s leaves a value behind', (command) => {
    const agent = play(escape(command));
    expect(agent.learned.slice(3)).toEqual(['7 stoke_makes_not_heat', '7 stoke_works_given_heat']);
    expect(agent.textOf('stoke_makes_not_heat')).toContain('Amount:(id 5)');
  });

  test('measures the delay', () => {
    const slow = (frame: number, heat: number) => [
      [see(frame, `north heat ${heat}`), did(frame, 'stoke [north 5]')],
      see(frame + 2, `north heat ${heat + 5}`),
    ];
    const goal = want(6, 8, '(mk.val north heat 20 1)', '|fact').replaceAll('700ms', '800ms');
    const agent = play([slow(1, 1), goal, slow(6, 20), HANDS_OFF]);
    expect(agent.textOf('stoke_makes_not_heat')).toContain('EffectAfter:(add After 200ms)');
  });

  test('teaches nothing if the auto-focus has its GTPX flag off', () => {
    expect(play(escape('stoke [north 5]'), focusWith('true true false true')).learned).toHaveLength(3);
  });
});
