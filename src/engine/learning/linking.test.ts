import { expect, test } from 'vitest';
import { did, play, see, type Tape } from './test-support.ts';

const LINKING = { linking_states: true };

/** The tug takes the barge in tow, which lies where it does. `extra` is sensed besides, in both frames. */
function hitching(frame: number, place: number, extra: readonly string[] = []): Tape {
  const standing = [`tug heat ${place}`, `barge heat ${place}`, ...extra];
  return [
    [frame, frame + 1].map((each) => standing.map((reading) => see(each, reading))),
    see(frame, 'tug hitched quiet'),
    did(frame, 'tow [tug]'),
    see(frame + 1, 'tug hitched barge'),
  ];
}

test('a requirement asks for what links the effect to the cause, and holds whatever else is so', () => {
  const tape = [hitching(1, 40, ['barge flame lit', 'tug fuel 7']), hitching(6, 90, ['barge flame dark'])];
  const agent = play(tape, LINKING);
  const state = agent.textOf('heat_and_hitched_quiet_and_kind_boat');
  expect(state?.match(/mk\.val \w+ \w+/g)?.map((member) => member.split(' ')[2])).toEqual(
    'hitched heat heat kind kind'.split(' '),
  );
  expect(agent.held).toEqual([7]);
  expect(play(tape).held).toEqual([]);
});

test('a change to a thing that nothing links to the cause is taken for a coincidence', () => {
  const tape = [see(1, 'north flame dark'), did(1, 'light [south lamp]'), see(2, 'north flame lamp')];
  expect(play(tape, LINKING)).toMatchObject({ learned: [], reasons: ['no-state'] });
  expect(play(tape).learned).toContain('2 light_changes_flame');
});

test('one reading is enough for a requirement', () => {
  const tape = [1, 5].map((at) => [see(at, 'lamp flame dark'), did(at, 'light [lamp]'), see(at + 1, 'lamp flame lit')]);
  const knows = ['light_makes_flame_lit', 'light_works_given_flame_dark'];
  expect(play(tape, LINKING)).toMatchObject({ knows, held: [6] });
});

test('what comes along with a known effect is put down to its model, and not to the command as well', () => {
  const towed = (frame: number, berth: string): Tape => [
    see(frame, `tug inflow ${berth}`),
    see(frame, `barge inflow ${berth}`),
    see(frame, 'tug hitched barge'),
  ];
  const alone = [see(1, 'tug inflow north'), did(1, 'tow [tug south]'), see(2, 'tug inflow south')];
  const agent = play([alone, towed(5, 'south'), did(5, 'tow [tug pit]'), towed(6, 'pit')], LINKING);
  expect(agent.learned.filter((name) => name.includes('changes'))).toEqual([
    '2 tow_changes_inflow',
    '6 tow_also_changes_inflow',
  ]);
  expect(agent.knows).toContain('tow_works_given_hitched');
});
