/** What becomes of a learned model: its ranges, probation, a change of context, and the retirement of extractors. */
import { describe, expect, test } from 'vitest';
import { NEW_PROJECT_SETTINGS } from '../settings/settings.ts';
import { driveFor, Kiln, live, play, see, trial, want, did, focusWith, type Setup } from './test-support.ts';

/** With no PTPX, a failure counts against the model itself. */
const WITHOUT_BLOCKS = focusWith('true true true false');

const stoke = (frame: number, heat: number, amount: number, thing = 'north', after = heat + amount) =>
  trial(frame, `${thing} heat`, heat, `stoke [${thing} ${amount}]`, after);

describe('ranges', () => {
  const widening = [stoke(1, 10, 2), stoke(5, 90, 8), stoke(9, 50, 5)];

  test('a silent success outside them widens them to all values in between', () => {
    expect(play(widening, { model_ranges: true }).held).toEqual([10]);
    expect(play(widening).held).toEqual([6, 10]);
  });

  test('a failure outside them is not held against the model, and does not widen them', () => {
    const tape = [stoke(1, 10, 2), stoke(5, 90, 8, 'north', 90), stoke(9, 50, 5)];
    const agent = play(tape, { model_ranges: true });
    expect(agent.framesOf('rated', 'stoke_changes_heat')).toEqual([10]);
    expect([agent.held, agent.failed, agent.knows.length]).toEqual([[], [], 3]);
    expect(play(tape).failed).toEqual([6]);
  });

  test('another thing is tried in silence first', () => {
    const tape = [stoke(1, 10, 2), stoke(5, 10, 2, 'south'), stoke(9, 10, 2, 'south')];
    expect(play(tape, { model_ranges: true }).held).toEqual([10]);
  });

  test('plans stay within them', () => {
    const commandsFor = (goal: number, model_ranges: boolean) => {
      const drive = driveFor(`north heat ${goal}`, 14, 14);
      return play([widening, see(14, 'north heat 50')], { ...drive, model_ranges }).commands.slice(3);
    };
    expect(commandsFor(57, true)).toEqual([expect.stringContaining('stoke [north 7]')]);
    expect(commandsFor(500, true)).toEqual([]);
    expect(commandsFor(500, false)).toEqual([expect.stringContaining('stoke [north 450]')]);
  });
});

const trials = (outcomes: string) =>
  Array.from(outcomes, (sign, i) => stoke(1 + 5 * i, 50 + i, 3, 'north', 50 + i + (sign === '+' ? 3 : 0)));

describe('a weak model that falls under the threshold', () => {
  const after = (outcomes: string, weak_model_probation: boolean) =>
    play(trials(outcomes), { ...WITHOUT_BLOCKS, weak_model_probation });

  test('is deleted at once without weak_model_probation', () => {
    expect(after('+--++', false).framesOf('deleted', 'stoke_changes_heat')).toEqual([12]);
  });

  test('comes back from probation if it is right in silence', () => {
    const agent = after('+--++', true);
    expect(agent.framesOf('phased-out', 'stoke_changes_heat')).toEqual([12]);
    expect(agent.framesOf('phased-in', 'stoke_changes_heat')).toEqual([17]);
    expect(agent.held).toEqual([22]);
  });

  test('is deleted if it goes on failing', () => {
    const agent = after('+---', true);
    expect(agent.framesOf('deleted', 'stoke_changes_heat')).toEqual([17]);
    expect(agent.failed).toEqual([7, 12]);
  });

  test('is deleted in the end even if it is a block', () => {
    const agent = play(trials('++-+++'), { weak_model_probation: true });
    expect(agent.framesOf('phased-out', 'stoke_fails_given_heat')).toEqual([22]);
    expect(agent.framesOf('deleted', 'stoke_fails_given_heat')).toEqual([27]);
  });
});

describe('a strong learned model, in a world that stops obeying it from frame 30 to 60', () => {
  const through = (setup: Setup, meanwhile = (heat: number, _amount: number) => heat) => {
    const law = (heat: number, amount: number, frame: number) =>
      frame >= 30 && frame < 60 ? meanwhile(heat, amount) : heat + amount;
    return live(new Kiln(100, law, (frame) => 1 + ((7 * frame) % 11)), { ...setup, frames: 90 });
  };
  const lastFrames = Array.from({ length: 21 }, (_, i) => 70 + i);

  test('is phased out with its requirement, and both return', () => {
    const agent = through(WITHOUT_BLOCKS);
    for (const name of ['stoke_changes_heat', 'stoke_works_given_heat']) {
      expect(agent.framesOf('phased-out', name)).toEqual([
        expect.toSatisfy((frame: number) => frame > 30 && frame < 40),
      ]);
      expect(agent.framesOf('phased-in', name)).toEqual([61]);
    }
    expect(agent.learned).toHaveLength(3);
    expect(agent.held).toEqual(expect.arrayContaining(lastFrames));
  });

  test('would go on predicting wrongly if it had not become strong', () => {
    expect(through({ ...WITHOUT_BLOCKS, mdl_inertia_cnt_thr: 1000 }).failed).toHaveLength(30);
  });

  test.each([
    ['the usual extractors', {}],
    ['the settings of a new project', NEW_PROJECT_SETTINGS],
  ])('falls silent at once and returns, with %s', (_, settings) => {
    const agent = through(settings);
    expect(agent.failed.length).toBeLessThanOrEqual(2);
    expect(agent.framesOf('learned', 'stoke_changes_heat')).toEqual([1]);
    expect(agent.held).toEqual(expect.arrayContaining(lastFrames));
  });

  test('gives way to a model of the other context, and takes over again', () => {
    const agent = through(NEW_PROJECT_SETTINGS, (heat, amount) => heat - amount);
    expect(agent.framesOf('learned', 'stoke_changes_heat')).toHaveLength(2);
    expect(agent.held.filter((frame) => frame > 40 && frame <= 60)).toHaveLength(20);
    expect(agent.held).toEqual(expect.arrayContaining(lastFrames));
    expect(agent.failed.filter((frame) => frame >= 70)).toEqual([]);
  });
});

test('with unblock_on_return, one success after a change of context is enough to plan again', () => {
  const heatAfter = (change: number, unblock_on_return: boolean) => {
    const back = change + 12;
    const law = (heat: number, amount: number, frame: number) =>
      frame >= change && frame < back ? heat - amount : heat + amount;
    const kiln = new Kiln(100, law, (frame) =>
      frame < change || frame === back + 4 ? 3 : frame < back ? 4 : undefined,
    );
    const drive = driveFor('north heat 500', back + 8, back + 12);
    live(kiln, { ...NEW_PROJECT_SETTINGS, unblock_on_return, ...drive, frames: back + 16 });
    return kiln.heat;
  };
  // A strong model restarts its count every five outcomes, and is phased out only if it fails right after a restart.
  const changes = [11, 12, 13, 14, 15];
  expect(changes.map((change) => heatAfter(change, true))).toEqual([500, 500, 500, 500, 500]);
  expect(heatAfter(11, false)).not.toBe(500);
});

describe('target_rating', () => {
  const stalling = (stalls: number[], target_rating: boolean) => {
    const law = (heat: number, amount: number, frame: number) => (stalls.includes(frame) ? heat : heat + amount);
    return live(new Kiln(100, law, (frame) => 1 + (frame % 7)), { target_rating, frames: 210 });
  };

  test('retires the extractor for predictions that hold steadily, so that a glitch teaches nothing', () => {
    const agent = stalling([200], true);
    expect(agent.learned).toHaveLength(3);
    expect(agent.reasons).toEqual(['retired']);
    expect(stalling([200], false).learned.length).toBeGreaterThan(3);
  });

  test('takes up learning again at the second failure, however long the record', () => {
    expect(stalling([200, 201], true).framesOf('learned', 'stoke_fails_given_heat')).toContain(202);
  });

  test('does not retire it before there is a record', () => {
    expect(stalling([3], true).framesOf('learned', 'stoke_fails_given_heat')).toContain(4);
  });

  test('retires the extractor for goals that are met steadily', () => {
    const met = (frame: number) => [
      want(frame, frame + 2, '(mk.val lamp flame lit 1)'),
      see(frame + 1, 'lamp flame lit'),
    ];
    const tape = [[1, 6, 11, 16, 21, 26, 31].map(met), did(31, 'press [lamp]')];
    const learned = (target_rating: boolean) => play(tape, { goal_extractor: true, target_rating, frames: 35 }).learned;
    expect(learned(true)).toEqual([]);
    expect(learned(false)).toEqual(['32 press_makes_flame_lit']);
  });
});
