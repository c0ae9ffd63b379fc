import { expect, test } from 'vitest';
import type { Change } from '../../trace/change.ts';
import { LAMP, live } from './test-support.ts';

const TOY = 'toy:(ent 1) |[]\n';
const act = (command: string): Change => ({ kind: 'act', command });
const disturb = (attribute: string, value: number | string): Change => ({
  kind: 'disturb',
  thing: 'toy',
  attribute,
  value,
});

function rolling() {
  const started = live(TOY);
  started.run.apply(act('(cmd ready ["ball" toy])'));
  started.run.advance(Infinity, 100_000);
  return started;
}

test('a command and a disturbance reach the device, and the log replays them', () => {
  const { run, events, inputs } = rolling();
  run.apply(act('(cmd set_velocity_y [toy 0.0002])'));
  run.apply(disturb('position_y', 50));
  expect(events.slice(-3).map(({ kind }) => kind)).toEqual(['changed', 'world', 'world']);
  run.advance(Infinity, 200_000);
  expect(events).toContainEqual(expect.objectContaining({ text: expect.stringContaining('toy position_y 70') }));

  const again = live(TOY, { inputs });
  again.run.advance(Infinity, 200_000);
  expect(again.events).toEqual(events);
});

test.each([
  [disturb('position_y', 'far'), 'toy’s position_y must be a number.'],
  [disturb('position_y', NaN), 'finite'],
  [disturb('colour', 1), 'does not hold toy’s colour'],
  [act('(mk.val toy position_y 1)'), 'Write one command'],
  [act('(cmd set_velocity_y [tyo 1])'), '"tyo"'],
])('%j is refused, and leaves no mark', (change, message) => {
  const { run, events, inputs } = rolling();
  const counts = [events.length, inputs.length];
  expect(run.apply(change)).toMatchObject({
    status: 'refused',
    faults: [{ message: expect.stringContaining(message) }],
  });
  expect([events.length, inputs.length]).toEqual(counts);
});

test('a command that the device refuses is told of', () => {
  expect(rolling().run.apply(act('(cmd set_velocity_y [toy "fast"])'))).toMatchObject({
    skipped: [{ message: 'The world refused set_velocity_y(toy, "fast").' }],
  });
});

test('a world of programs takes a command as a goal, and cannot be disturbed where it holds no marker', () => {
  const { run, events } = live(LAMP);
  run.advance(Infinity, 100_000);
  expect(run.apply(disturb('light', 1))).toMatchObject({ faults: [{ message: expect.stringContaining('No device') }] });
  run.apply(act('(cmd move [lamp 1])'));
  run.advance(Infinity, 150_000);
  expect(events.filter(({ kind }) => kind === 'command')).toMatchObject([{ fact: { payload: '(cmd move [lamp 1])' } }]);
});
