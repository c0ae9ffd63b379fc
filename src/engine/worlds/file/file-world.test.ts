import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { programOf } from '../../language/test-support.ts';
import { createRun } from '../../run/create-run.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../settings/settings.ts';
import type { Change } from '../../trace/change.ts';
import type { TraceEvent } from '../../trace/event.ts';

const SEED = ['h', 'c', 's', 'ball', 'paddle'].map((name) => `${name}:(ent 1) |[]\n`).join('');

type Script = Record<number, string | Change>;

/** `script` says what the user does, by the time in ms. A text is a command. */
function play(world: string, script: Script = {}, settings: Partial<Settings> = {}) {
  const events: TraceEvent[] = [];
  const program = programOf(SEED, { 'w.world': world });
  const all = { ...DEFAULT_SETTINGS, run_time: 399, learning: false, ...settings };
  const run = createRun(program, all, { onEvent: (event) => events.push(event) });
  const results = Object.entries(script).map(([ms, change]) => {
    run.advance(Infinity, Number(ms) * 1000);
    return run.apply(typeof change === 'string' ? { kind: 'act', command: `(cmd ${change})` } : change);
  });
  const status = run.advance(Infinity);
  const lines = (say: (event: TraceEvent) => string | false | undefined) => events.flatMap((event) => say(event) || []);
  const shown = events.filter((event) => event.kind === 'world');
  const facts = lines(
    (event) => event.kind === 'injected' && event.fact && `${event.fact.afterUs / 1000} ${event.fact.payload}`,
  );
  return {
    status,
    results,
    state: Object.fromEntries(shown.map(({ thing, attribute, value }) => [`${thing}.${attribute}`, value])),
    readings: [...new Set(facts)]
      .filter((line) => line.includes('mk.val'))
      .map((line) => line.replace(/\(mk\.val (.*)\)/, '$1')),
    commands: lines((event) => event.kind === 'command' && event.fact.payload),
    printed: lines((event) => event.kind === 'probe' && `${event.atUs / 1000} ${event.text}`),
    problems: lines((event) => event.kind === 'problem' && `${program.locate(event.site).line}: ${event.message}`),
  };
}

const valueOf = (code: string) => play(`state a.b ${code}`, {}, { run_time: 1 }).state['a.b'];
const disturb = (thing: string, attribute: string, value: number | string | number[] | null): Change => ({
  kind: 'disturb',
  thing,
  attribute,
  value,
});

describe('time', () => {
  test('the first reading is the state, and hidden parts are only shown', () => {
    const { readings, state } = play(
      'state h.position 0 game.score 7\nsense position\nevery frame\n  add h.position 2',
    );
    expect(readings).toEqual(['0 h position 0', '100 h position 2', '200 h position 4', '300 h position 6']);
    expect(state).toEqual({ 'h.position': 6, 'game.score': 7 });
  });

  test('periods, scripted events and delays fall in the first frame from their time on', () => {
    const { printed, state } = play(`state a.n 0
every 50ms
   add a.n 1
every 200ms
   print "slow" a.n
at 50ms
   let Was: a.n
   after 200ms
      print "was" Was now`);
    expect(printed).toEqual(['200 slow 4', '300 was 2 0s:300ms:0us']);
    expect(state['a.n']).toBe(6);
  });

  test('a delayed command shows that much later than it would have', () => {
    const world =
      'state h.position 0 h.force 0\nsense position force\non move [By:]\n  set h.force By\n  after 100ms\n    add h.position By';
    const { readings } = play(world, { 30: 'move [5]' });
    expect(readings.filter((line) => line.endsWith('5')).slice(0, 2)).toEqual(['100 h force 5', '200 h position 5']);
  });

  test('it goes through the frames that a slow agent misses', () => {
    const { readings } = play(
      'state h.position 0\nsense position\nevery frame\n  add h.position 100',
      {},
      { clock: 'budgeted', capacity: 200, run_time: 3000 },
    );
    expect(readings.length).toBeGreaterThan(1);
    expect(readings.length).toBeLessThan(25);
    for (const line of readings) expect(Number(line.split(' ')[3])).toBe(Math.floor(parseFloat(line) / 100) * 100);
  });

  test('it can teach, and end the run', () => {
    const { commands, readings } = play(
      'state h.position 0\nsense position\non move\nat 100ms\n  suggest move [h 1]\nat 200ms\n  stop',
    );
    expect(commands).toEqual(['(cmd move [h 1])']);
    expect(readings.some((line) => line.startsWith('300'))).toBe(false);
  });
});

describe('commands', () => {
  const WORLD = `state h.position 0
on move [h (vec2 X: :)]
   set h.position X
on move [Thing: By: ::]
   add Thing.position By
   after 100ms
      print "later"
   if (> By 9)
      refuse
   need (>= Thing.position 0)`;

  test('the first rule that matches takes it', () => {
    expect(play(WORLD, { 30: 'move [h (vec2 4 5)]', 40: 'move [h 2 "slowly"]' }).state['h.position']).toBe(6);
  });

  test.for(['move [h 10]', 'move [h -1]', 'move [h]', 'grab [h]'])('%s is refused, and leaves no trace', (command) => {
    expect(play(WORLD, { 30: command, 40: 'move [h 0]' })).toMatchObject({
      state: { 'h.position': 0 },
      commands: ['(cmd move [h 0])'],
      printed: ['200 later'],
      problems: [],
    });
  });

  test('what cannot be evaluated refuses a command or skips a line, with one warning', () => {
    expect(play(WORLD, { 30: 'move [c 1]', 40: 'move [c 1]' })).toMatchObject({
      commands: [],
      problems: [expect.stringMatching(/^5: The world refuses/)],
    });
    const { problems, state } = play('state a.n 0\nevery frame\n  if a.n\n    stop\n  add a.n 1');
    expect([problems, state['a.n']]).toEqual([[expect.stringMatching(/^3: .*a\.n is 0, which is neither/)], 3]);
  });
});

describe('senses', () => {
  test('a reading can be worked out, late, conditional or single', () => {
    const { readings } = play(
      `state h.position 0 c.position 5
sense
   c.velocity as (- c.position h.position) delay 200ms
   for Thing: in (all position 1)
      Thing.position
every frame
   add h.position 1
on speak [Word:]
   sense h.spoken as Word`,
      { 130: 'speak ["hi"]' },
    );
    expect(readings).toEqual(['100 h position 1', '200 c velocity 5', '200 h spoken "hi"', '300 c velocity 4']);
  });

  test('noise has its spread, follows the seed, and leaves the truth alone', () => {
    const noisy = (seed: number) => play('state h.position 10\nsense position noise 2', {}, { seed, run_time: 20_000 });
    const { readings, state } = noisy(1);
    const errors = readings.map((line) => Number(line.split(' ')[3]) - 10);
    expect(Math.sqrt(errors.reduce((sum, error) => sum + error ** 2, 0) / errors.length)).toBeCloseTo(2, 0);
    expect(state['h.position']).toBe(10);
    expect(noisy(1).readings).toEqual(readings);
    expect(noisy(2).readings).not.toEqual(readings);
  });
});

test.for<[string, unknown]>([
  ['(if (and true (or false (not false))) 1 (/ 1 0))', 1],
  [
    '[(abs -2) (abs (vec2 3 4)) (sign -3) (floor -0.5) (round 2.5) (sqrt 9) (rem -1 5) (clamp 9 0 4)]',
    [2, 5, -1, -1, 3, 3, 4, 4],
  ],
  ['(round (* (vec3 1 2 3) 1.4))', [1, 3, 4]],
  [
    '[(count [h c]) (has [h c] c) (nth [h c] 1) (first []) (pick [s]) (roll 3 3) (chance 1)]',
    [2, true, 'c', 'nil', 's', 3, true],
  ],
  ['(with (without (rest (range 1 4)) 3) 0)', [2, 4, 0]],
])('%s', ([code, value]) => expect(valueOf(code)).toEqual(value));

test('the first branch that holds is taken, however many there are', () => {
  const others = Array.from({ length: 5000 }, (_, n) => `  else if (<= a.n ${n})\n    print ${n}\n`).join('');
  const { printed } = play(
    `state a.n 0\nevery frame\n  add a.n 2400\n  if false\n    stop\n${others}  else\n    print "none"`,
  );
  expect(printed).toEqual(['100 2400', '200 4800', '300 none']);
});

test('the user can change any part of the state to a value of its kind', () => {
  const { state, results, readings } = play('state h.position (vec2 0 0) h.holding nil game.score 1\nsense holding', {
    10: disturb('h', 'position', [1, 2]),
    20: disturb('h', 'holding', 'c'),
    30: disturb('game', 'score', null),
    40: disturb('h', 'position', 3),
    50: disturb('h', 'colour', 3),
    60: disturb('nobody', 'holding', 3),
  });
  expect(state).toEqual({ 'h.position': [1, 2], 'h.holding': 'c', 'game.score': null });
  expect(readings).toContain('100 h holding c');
  expect(results.map(({ status }) => status === 'refused')).toEqual([false, false, false, true, true, true]);
});

test('an edit of the world waits for a restart, and says so', () => {
  const { results } = play('state a.n 0', { 10: { kind: 'define', files: { 'w.world': 'state a.n 1' } } });
  expect(results).toMatchObject([{ status: 'refused', faults: [{ message: expect.stringContaining('restart') }] }]);
});

test.for([
  'every frame\n  set a.n (range 0 1e15)',
  'every 1us\n  for X: in (range 1 100)\n    set a.n X',
  'every 1ms\n  set a.n [a.n a.n]',
  'every 100us\n  set a.n [a.n]',
])('a runaway world ends the run at its line: %j', (rule) => {
  expect(play(`state a.n 0\n${rule}`)).toMatchObject({
    status: 'failed',
    problems: [expect.stringMatching(/^[34]: The world/)],
  });
});

describe('the worlds of the manual', () => {
  const page = readFileSync(new URL('../../../../docs/worlds.md', import.meta.url), 'utf8');
  const [hand = '', pong = ''] = [...page.matchAll(/```\n(.*?)```/gs)].slice(-2).map(([, text]) => text);

  test('the hand carries what it holds, no further than it can', () => {
    const { state, commands } = play(hand, { 30: 'grab [h]', 40: 'move [h -10]', 50: 'grab [h]', 60: 'move [h 50]' });
    expect(commands).toEqual(['(cmd move [h -10])', '(cmd grab [h])', '(cmd move [h 20])']);
    expect(state).toEqual({ 'h.position': 30, 'h.holding': ['c'], 'c.position': 30, 's.position': 5 });
  });

  test('the ball stays in the court, and a still paddle returns few serves', () => {
    const { state, readings, problems } = play(pong, {}, { run_time: 60_050 });
    const heights = readings.flatMap((line) => /ball position \(vec2 \S+ (.*)\)/.exec(line)?.[1] ?? []).map(Number);
    expect([problems, heights.length, heights.every((y) => y >= 0 && y <= 10)]).toEqual([[], 601, true]);
    expect(Number(state['game.returned']) + Number(state['game.missed'])).toBe(30);
    expect(state['game.returned']).toBeLessThan(15);
  });
});
