import { expect, test } from 'vitest';
import { seededRandom } from '../run/random.ts';
import { event, live, play, type World } from './test-support.ts';

const alarm = (frame: number, isFollowed = true) => [
  event(frame, 'bell sound ringing'),
  isFollowed ? event(frame + 2, 'lamp flame lit') : [],
];
const alarms = (outcomes: string) => Array.from(outcomes, (sign, i) => alarm(1 + 6 * i, sign === '+'));

test('a light that has followed an alarm three times is predicted from the fourth', () => {
  const agent = play(alarms('++++'), { cross_extractor: true });
  expect(agent.learned).toEqual(['15 sound_ringing_makes_flame_lit']);
  expect(agent.run.lessons()[0]?.extractor).toBe('XPX');
  expect(agent.reasons).toEqual(['needs-more-samples', 'needs-more-samples']);
  expect(agent.held).toEqual([21]);
});

test('without cross_extractor the two are never linked', () => {
  expect(play(alarms('++++')).learned).toEqual([]);
});

test('an alarm that was not always followed needs a longer record', () => {
  expect(play(alarms('+-+++++'), { cross_extractor: true, frames: 45 }).learned).toEqual([
    '39 sound_ringing_makes_flame_lit',
  ]);
});

test('a cause beyond xpx_time_horizon is not seen', () => {
  expect(play(alarms('++++'), { cross_extractor: true, xpx_time_horizon: 150_000 }).learned).toEqual([]);
});

test('the link is found among periodic readings, past a sensor that changes in every frame', () => {
  const random = seededRandom(3);
  const rings = new Set([2, 9, 17, 23, 32, 38]);
  const world: World = {
    tick(frame, senses) {
      senses.see('bell', 'sound', rings.has(frame) ? 'ringing' : 'quiet');
      senses.see('lamp', 'flame', rings.has(frame - 2) ? 'lit' : 'dark');
      senses.see('north', 'heat', random());
    },
  };
  const agent = live(world, { cross_extractor: true, frames: 42 });
  expect(agent.framesOf('learned', 'sound_ringing_makes_flame_lit')).toEqual([19]);
  expect(agent.knows.filter((name) => name.includes('heat'))).toEqual([]);
  expect(agent.failed).toEqual([]);
});
