import { describe, expect, test } from 'vitest';
import { at, HARBOUR } from '../../executive/test-support.ts';
import { programOf } from '../../language/test-support.ts';
import { runText } from '../../run/test-support.ts';

const THINGS = `${HARBOUR}toy:(ent 1) |[]\n`;
const STDIN = programOf('').definitions.findIndex(({ object }) => object.label === 'stdin');
const PLACES = Array.from({ length: 10 }, (_, i) => `y${i}:(ent 1) |[]\n`).join('');

function world(text: string, run_time = 350) {
  const run = runText(THINGS + text, { run_time });
  const payloads = run.of('injected').flatMap(({ fact, group }) => (fact && group === STDIN ? fact.payload : []));
  const readings = (attribute: string) => {
    const start = `(mk.val toy ${attribute} `;
    return payloads.filter((payload) => payload.startsWith(start)).map((payload) => payload.slice(start.length, -1));
  };
  return { ...run, readings };
}

describe('the ball', () => {
  const ready = at(10, '(cmd ready ["ball" toy] 1)');

  test('a new velocity counts for the whole frame in which it was set', () => {
    const { readings, commands } = world(ready + at(250, '(cmd set_velocity_y [toy -0.0002] 1)'));
    expect(readings('position_y')).toEqual(['0', '10', '-10']);
    expect(commands).toEqual(['20 (cmd ready ["ball" toy])', '250 (cmd set_velocity_y [toy -0.0002])']);
  });

  test('another object, an unknown command and a velocity that is no number are refused', () => {
    const wrong = at(50, '(cmd set_velocity_y [self 1] 1) (cmd speak [toy] 1) (cmd set_velocity_y [toy "fast"] 1)');
    const { of, commands } = world(ready + wrong);
    expect([of('command-refused').length, commands.length]).toEqual([3, 1]);
  });
});

test('the cart steps from its old values, with a limited force', () => {
  const { readings, commands } = world(
    at(10, '(cmd ready ["cart-pole" toy] 1)') + at(150, '(cmd set_force_y [toy -33] 1)'),
    230,
  );
  expect(commands.at(-1)).toBe('150 (cmd set_force_y [toy -20])');
  expect(['force_y', 'velocity_y', 'position_y', 'theta_y', 'omega_y'].map(readings)).toEqual([
    ['0.1', '-20'],
    ['0.1', '-1.9'],
    ['1', '0.91'],
    ['1', '0.3167015'],
    ['0.1', '-0.9'],
  ]);
});

describe('the paddle', () => {
  const move = (timeMs: number, way: string) => at(timeMs, `(cmd move_y_${way} [toy] 1)`);

  test('a move takes 0.4 frames, and another is refused meanwhile', () => {
    const { readings, of } = world(PLACES + move(30, 'plus') + move(40, 'plus') + move(170, 'plus'));
    expect(readings('position')).toEqual(['y1', 'y1', 'y2']);
    expect(of('command-refused').map(({ atUs }) => atUs)).toEqual([40_000]);
  });

  test('a move past the end is reported, and moves nothing', () => {
    const { readings, commands } = world(PLACES + move(30, 'minus'), 130);
    expect([readings('position'), commands]).toEqual([['y0'], ['30 (cmd move_y_minus [toy])']]);
  });

  test('it suggests a command for the next frame', () => {
    const goals = world(PLACES + move(30, 'minus'), 230)
      .of('injected')
      .filter(({ text }) => text.includes('(goal'));
    expect(goals).toMatchObject([
      { atUs: 220_000, text: expect.stringContaining('(cmd move_y_plus [toy]) 0s:220ms:0us 0s:300ms:0us') },
    ]);
  });

  test('it stays asleep if the sources lack its places', () => {
    expect(world(move(30, 'plus')).commands).toEqual([]);
  });
});
