import { describe, expect, test } from 'vitest';
import { driveFor, hold, Kiln, live, play, see, trial, type World } from './test-support.ts';

const AMOUNTS = [3, 8, 5, 11, 6];
const babbling = (frame: number) => AMOUNTS[frame - 1];

describe.each<[string, (heat: number, amount: number) => number, string, number]>([
  ['sets the value', (_, amount) => amount, '(id Amount)', 500],
  ['takes its argument away', (heat, amount) => heat - amount, '(add (mul Amount -1) OldHeat)', 500],
  ['adds twice its argument', (heat, amount) => heat + 2 * amount, '(add OldHeat (mul Amount 2))', 500],
  ['adds a·x + b', (heat, amount) => heat + 2.5 * amount - 4, '(add OldHeat (add (mul Amount 2.5) -4))', 500],
  ['sets a·x + b', (_, amount) => 3 * amount + 7, '(add (mul Amount 3) 7)', 307],
  ['adds a fixed step', (heat) => heat + 10, '(add OldHeat 10)', 180],
  ['halves the value', (heat) => heat / 2, '(mul OldHeat 0.5)', 100 / 2 ** 8],
])('a command that %s', (_, law, guard, goal) => {
  const tryIt = (linear_guards: boolean) => {
    const kiln = new Kiln(100, law, babbling);
    return { kiln, agent: live(kiln, { linear_guards, frames: 16, ...driveFor(`north heat ${goal}`, 8, 14) }) };
  };

  test('is learned once, and then planned with', () => {
    const { kiln, agent } = tryIt(true);
    expect(agent.learned).toHaveLength(3);
    expect(agent.textOf('stoke_changes_heat')).toContain(`NewHeat:${guard}`);
    expect(agent.failed).toEqual([]);
    expect(kiln.heat).toBe(goal);
  });

  test('teaches nothing without linear_guards', () => {
    const { kiln, agent } = tryIt(false);
    expect(agent.learned).toEqual([]);
    expect(new Set(agent.reasons)).toEqual(new Set(['no-guard']));
    expect(kiln.heat).not.toBe(goal);
  });
});

test('a and b may be other arguments, and then one observation is enough', () => {
  const tape = [
    trial(1, 'north heat', 100, 'stoke [north 3 7]', 121),
    trial(6, 'north heat', 9, 'stoke [north 2 4]', 17),
  ];
  expect(play(tape, { linear_guards: true }).held).toEqual([7]);
  expect(play(tape).held).toEqual([]);
});

test('a slope of a third keeps enough digits to hold far beyond its samples', () => {
  const kiln = new Kiln(
    100,
    (_, amount) => amount / 3 + 7,
    (frame) => AMOUNTS[frame - 1] ?? 1000 * frame,
  );
  const { failed, held, learned } = live(kiln, { linear_guards: true, frames: 12 });
  expect([failed, learned.length]).toEqual([[], 3]);
  expect(held).toContain(12);
});

const spaced = (...samples: [before: number, amount: number, after: number][]) =>
  samples.map(([before, amount, after], i) => trial(1 + 4 * i, 'north heat', before, `stoke [north ${amount}]`, after));

test('a fitted line waits for a third sample, and an outlier only delays it', () => {
  const tape = spaced([10, 1, 90], [20, 3, 26], [30, 4, 38], [40, 7, 54], [50, 9, 68]);
  const agent = play(tape, { linear_guards: true });
  expect(agent.framesOf('learned', 'stoke_changes_heat')).toEqual([14]);
  expect(agent.reasons).toEqual(['needs-more-samples', 'needs-more-samples', 'needs-more-samples']);
  expect(agent.held).toEqual([18]);
});

test('a sample that repeats another confirms nothing', () => {
  expect(play(spaced([10, 1, 90], [20, 3, 26], [10, 1, 90]), { linear_guards: true }).learned).toEqual([]);
});

test('a step that was only seen with one argument is not claimed for others', () => {
  const tape = spaced([10, 3, 16], [20, 3, 26], [30, 3, 36], [40, 3, 46], [50, 9, 68]);
  const { held, failed } = play(tape, { linear_guards: true });
  expect({ held, failed }).toEqual({ held: [14], failed: [] });
});

test('a command that resets the value is learned, and planned with only to reach that value', () => {
  const resets = spaced([10, 1, 70], [20, 3, 70], [30, 4, 70]);
  const commandsFor = (goal: number) => {
    const drive = driveFor(`north heat ${goal}`, 14, 14);
    return play([resets, see(14, 'north heat 5')], { ...drive, linear_guards: true }).commands.slice(3);
  };
  expect(commandsFor(70)).toEqual([expect.stringContaining('(cmd stoke [north 4])')]);
  expect(commandsFor(71)).toEqual([]);
});

test('a held cause gets one guess at a constant, not one for each change', () => {
  const tape = [1, 2, 3, 4, 5, 6].map((n) => [
    see(4 * n, `north heat ${n * n + 1}`),
    hold(4 * n, 'north inflow 7'),
    see(4 * n + 1, `north heat ${n * n + 4}`),
  ]);
  const guesses = (linear_guards: boolean) => play(tape, { linear_guards }).framesOf('learned', 'inflow_changes_heat');
  expect(guesses(true)).toEqual([5, 17]);
  expect(guesses(false).length).toBeGreaterThan(2);
});

describe('a number that drifts with no command', () => {
  const drifting = (next: (heat: number, inflow: number) => number, inflowIn?: (frame: number) => number): World => {
    let heat = 900;
    return {
      tick(frame, senses) {
        senses.see('north', 'heat', heat);
        if (inflowIn) senses.see('north', 'inflow', inflowIn(frame));
        heat = next(heat, inflowIn?.(frame) ?? 0);
      },
    };
  };
  const uneven = (frame: number) => 2 + ((frame * frame) % 7);

  test.each([
    ['cools toward its surroundings', () => drifting((heat) => 0.5 * heat + 10), 'heat_changes_heat'],
    ['rises at a steady pace', () => drifting((heat) => heat + 4), 'heat_changes_heat'],
    ['follows a rate per second', () => drifting((heat, inflow) => heat + inflow / 10, uneven), 'inflow_changes_heat'],
  ])('is predicted if it %s', (_, world, model) => {
    const agent = live(world(), { linear_guards: true, frames: 10 });
    expect(agent.framesOf('learned', model)).toEqual([3]);
    expect(agent.held).toEqual([4, 5, 6, 7, 8, 9, 10]);
    expect(live(world(), { frames: 10 }).learned).toEqual([]);
  });
});
