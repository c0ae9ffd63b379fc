import { World } from '@dimforge/rapier3d-deterministic-compat';
import { describe, expect, test, vi } from 'vitest';
import { findings, programOf } from '../../language/test-support.ts';
import { createRun } from '../../run/create-run.ts';
import { loadParts } from '../../run/parts.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../settings/settings.ts';
import type { Change } from '../../trace/change.ts';
import type { TraceEvent } from '../../trace/event.ts';

const SEED = '!load physics.replicode\napple:(ent 1) |[]\n';

/** `script` says what the user does, by the time in ms. A text is a command, and `@name` in it the slot of that thing. */
async function play(world: string, script: Record<number, string | Change> = {}, settings: Partial<Settings> = {}) {
  const events: TraceEvent[] = [];
  const program = programOf(SEED, { 'w.world': world });
  await loadParts(program);
  const all = { ...DEFAULT_SETTINGS, run_time: 1999, learning: false, ...settings };
  const run = createRun(program, all, { onEvent: (event) => events.push(event) });
  const state = (ms = Infinity) =>
    Object.fromEntries(
      events.flatMap((each) =>
        each.kind === 'world' && each.atUs <= ms * 1000 ? [[`${each.thing}.${each.attribute}`, each.value]] : [],
      ),
    );
  const slotOf = (thing: string, ms?: number) =>
    Object.entries(state(ms))
      .find(([name, value]) => name.endsWith('.source') && value === thing)?.[0]
      .replace('.source', '');
  const results = Object.entries(script).map(([ms, change]) => {
    run.advance(Infinity, Number(ms) * 1000);
    if (typeof change !== 'string') return run.apply(change);
    return run.apply({
      kind: 'act',
      command: `(cmd ${change.replace(/@(\w+)/, (_, name) => slotOf(name) ?? 'seen1')})`,
    });
  });
  const status = run.advance(Infinity);
  const facts = events.flatMap((event) => (event.kind === 'injected' && event.fact ? event.fact : []));
  const readings = facts.filter(({ payload }) => payload.startsWith('(mk.val'));
  /** Of the body, or of the slot that the thing had then. */
  const sensed = (thing: string, attribute: string, ms: number) => {
    const start = `(mk.val ${thing === 'body' ? thing : slotOf(thing, ms)} ${attribute} `;
    const reading = readings.find(({ afterUs, payload }) => afterUs === ms * 1000 && payload.startsWith(start));
    return reading?.payload.slice(start.length, -1);
  };
  return {
    status,
    events,
    results,
    readings,
    state,
    slotOf,
    sensed,
    place: (thing: string, ms?: number) => state(ms)[`${thing}.position`] as number[],
    done: events.flatMap((event) => (event.kind === 'command' ? event.fact.payload : [])),
    problems: events.flatMap((event) => {
      if (event.kind !== 'problem') return [];
      const { file, line } = program.locate(event.site);
      return `${file}:${line}: ${event.message}`;
    }),
  };
}

const near = (...parts: number[]) => parts.map((part) => expect.closeTo(part, 1));
const numbers = (text = '') => [...text.matchAll(/ (-?[\d.]+(?:e-\d+)?)/g)].map(([, digits]) => Number(digits));
const ball = (name: string, x: number, y: number) => `state ${name}.shape sphere ${name}.position (vec2 ${x} ${y})\n`;
const block = (name: string, x: number, y: number, size: string) =>
  `state ${name}.shape box ${name}.position (vec2 ${x} ${y}) ${name}.size ${size}\n`;
const wall = (x: number, y = 0) => `${block('wall', x, y, '(vec3 0.1 2 1.5)')}state wall.fixed true\n`;

describe('bodies', () => {
  test('fall as Newton says, and bounce as high as they are made to', async () => {
    const { place } = await play('state b.shape sphere b.position (vec3 3 0 5) b.bounce 0.5');
    expect(place('b', 500)).toEqual(near(3, 0, 5 - 9.81 / 8));
    expect(place('b', 1500)[2]).toBeCloseTo(0.1 + 4.9 / 4, 0);
  });

  test('a spring swings about its length with its own period, and is seen as a coil', async () => {
    const { place, sensed } = await play(`${block('post', 2, 1, '0.2')}state post.fixed true
state plate.shape box plate.position (vec3 2 0.2 0.11)
state s.joint "slider" s.ends [post plate] s.axis (vec3 0 -1 0) s.length 1 s.stiffness 39.5 s.damping 0`);
    expect([500, 1000, 1500].map((ms) => place('plate', ms))).toEqual([-0.2, 0.2, -0.2].map((y) => near(2, y, 0.11)));
    expect(sensed('s', 'shape', 0)).toBe('coil');
    expect([0, 500].map((ms) => numbers(sensed('s', 'size', ms))[0])).toEqual(near(0.6, 1));
  });

  test('a small, slow swing goes on', async () => {
    const { place } = await play(`${block('post', 2, 1, '0.2')}state post.fixed true
state plate.shape box plate.position (vec3 2 0.03 0.2)
state s.joint "slider" s.ends [post plate] s.axis (vec3 0 -1 0) s.length 1 s.stiffness 10 s.damping 0`);
    expect(place('plate', 1000)[1]).toBeLessThan(-0.015);
  });

  test.for(['rope', 'spring', 'weld', 'hinge'])('a %s holds a weight up', async (kind) => {
    const { place } = await play(`state hook.shape box hook.position (vec3 3 0 3) hook.fixed true
state w.shape sphere w.position (vec3 3.6 0 2.2) j.joint "${kind}" j.ends [hook w] j.axis (vec3 0 1 0)`);
    const [x, , z] = place('w');
    expect(Math.hypot(x! - 3, z! - 3)).toBeCloseTo(kind === 'spring' ? 1.2 : 1, 0);
    expect(Math.abs(place('w', 500)[0]! - 3.6) < 0.01).toBe(kind === 'weld');
  });
});

describe('acting', () => {
  test('the body turns and walks at its pace, and a wall stops it', async () => {
    const { place, sensed } = await play(wall(1), { 0: 'move [2]', 1200: 'turn [1.5708]', 1600: 'move [0.4 0.2]' });
    expect(numbers(sensed('body', 'moved', 100))).toEqual([0.2, 0, 0]);
    expect(place('body', 1100)).toEqual(near(0.7, 0, 0.5));
    expect(sensed('body', 'bump', 900)).toBe('[0]');
    expect([sensed('body', 'turned', 1300), sensed('body', 'busy', 1300)]).toEqual(['0.4', 'true']);
    expect(place('body')).toEqual(near(0.5, 0.4, 0.5));
  });

  test('the hand pushes a light block, and is impeded by a heavy one', async () => {
    const script = { 0: 'reach [(vec3 0.35 0 0.15)]', 400: 'reach [(vec3 1 0 0.15)]' };
    const light = await play(block('b', 0.7, 0, '0.4'), script);
    expect(numbers(light.sensed('body', 'arm', 1500))).toEqual(near(1, 0, 0.15));
    expect(light.place('b')[0]).toBeGreaterThan(1.2);
    const heavy = await play(`${block('b', 0.7, 0, '0.4')}state b.mass 100`, script);
    expect(numbers(heavy.sensed('body', 'arm', 1500))).toEqual(near(0.45, 0, 0.15));
    expect(['touch', 'busy'].map((name) => heavy.sensed('body', name, 1500))).toEqual(['true', 'false']);
  });

  test('a push is an impulse, and only for what is within reach', async () => {
    const world = `${block('b', 0.8, 0, '0.2')}state b.friction 0.2\n${ball('far', 3, 1)}`;
    const { place, done } = await play(world, { 0: 'push [@far (vec3 2 0 0)]', 100: 'push [@b (vec3 2 0 0)]' });
    expect(done).toHaveLength(1);
    expect(place('b')).toEqual(near(0.8 + 2 / (0.2 * 9.81), 0, 0.1));
  });

  test('what is grasped is carried, and stays where it is released', async () => {
    const script = { 0: 'grasp [@b]', 100: 'reach [(vec3 0.6 0 0.3)]', 400: 'turn [1.5708]', 900: 'move [1]' };
    const { place, sensed, slotOf } = await play(block('b', 0.8, 0, '0.2'), { ...script, 1600: 'release []' });
    expect(sensed('body', 'holding', 1000)).toBe(slotOf('b', 1000));
    expect(place('b')).toEqual(near(0, 1.6, 0.1));
  });

  test('a throw follows its parabola', async () => {
    const script = { 0: 'grasp [@b]', 100: 'reach [(vec3 0.5 0 1)]', 700: 'throw [5 0.6435]' };
    const { place } = await play(ball('b', 0.8, 0), script);
    expect(place('b', 1200)).toEqual(near(0.5 + 2, 0, 1 + 1.5 - 9.81 / 8));
  });

  test('eating stills hunger or hurts, and so does touching what is painful', async () => {
    const world = `${ball('a', 0.8, 0.3)}${ball('b', 0.8, -0.3)}${wall(1.2)}
state body.appetite 0 a.nourishing 0.3 b.painful 0.7 wall.painful 0.2`;
    const script = { 0: 'grasp [@a]', 100: 'eat []', 200: 'grasp [@b]', 300: 'eat []', 500: 'move [2]' };
    const { sensed, slotOf } = await play(world, script);
    expect([100, 200].map((ms) => sensed('body', 'hunger', ms))).toEqual(['0.5', '0.2']);
    expect([300, 400, 500, 1200].map((ms) => sensed('body', 'pain', ms))).toEqual(['0', '0.7', '0', '0.2']);
    expect(slotOf('a', 200)).toBeUndefined();
  });

  test('a rule of the scene comes before that of the library', async () => {
    const { place } = await play('on move [By:]\n   set body.walking (vec2 (- 0 By) 0)', { 0: 'move [1]' });
    expect(place('body')).toEqual(near(-1, 0, 0.5));
  });

  test('another actor is scripted through the state, and its arm is seen', async () => {
    const { sensed, slotOf } = await play(`${ball('b', 3, 0.7)}
state t.shape cylinder t.size (vec3 0.5 0.5 1) t.position (vec2 3 0) t.heading 1.5708 t.arm (vec3 0.2 0 0.6)
at 200ms
   set t.holding b t.reaching (vec3 0.5 0 1)`);
    expect([100, 900].map((ms) => sensed('t', 'holding', ms))).toEqual(['nil', slotOf('b')]);
    expect(numbers(sensed('t', 'arm', 900))).toEqual(near(0.5, 0, 1));
    expect(numbers(sensed('b', 'place', 900))).toEqual(near(3, 0.5, 1));
  });
});

describe('sensing', () => {
  test('only what is in the cone, in range and not hidden, in the body’s own frame', async () => {
    const things = ball('a', 2, -2) + ball('hid', 3, 0) + ball('behind', -2, 0) + ball('far', 9, -9) + wall(2);
    const { slotOf, sensed } = await play(things, { 0: 'turn [-0.7854]' });
    expect(['a', 'hid', 'behind', 'far', 'wall'].filter((name) => slotOf(name, 0))).toEqual(['a', 'wall']);
    expect(numbers(sensed('a', 'place', 500))).toEqual(near(2.83, 0, 0.1));
    expect([sensed('wall', 'size', 0), sensed('wall', 'shape', 0)]).toEqual(['(vec3 2 0.1 1.5)', 'box']);
  });

  test('faces and beams give surfaces as they are seen', async () => {
    const world = `${wall(2)}state body.sees_faces true`;
    const { sensed, slotOf } = await play(world, { 0: 'look [[(vec2 0 0) (vec2 0.8 0)]]' });
    expect(sensed('wall', 'faces', 0)).toBe(
      '[[(vec3 -1 0 0) (vec3 1.95 1 1.5) (vec3 1.95 1 0) (vec3 1.95 -1 0) (vec3 1.95 -1 1.5)]]',
    );
    expect(sensed('body', 'views', 100)).toMatch(`[[${slotOf('wall')} (vec3 1.95 0 0.9) (vec3 -1 0 0)] `);
    expect(sensed('body', 'views', 200)).toBeUndefined();
  });

  test('no name leaks, and a thing that comes back into view gets a slot by chance', async () => {
    const world = `${ball('apple', 2, 0)}${ball('secret', 2, 1)}state body.turn_rate 31.416 apple.nourishing 0.77
every frame
   set body.turning 3.1416`;
    const { readings, slotOf } = await play(world, {}, { run_time: 6000 });
    const words = new Set(readings.flatMap(({ payload }) => payload.match(/\b[a-z][a-z_]*/g)!));
    expect([...words].toSorted().join(' ')).toBe(
      'arm body bump busy color false holding hunger mk motion moved nil pain place seen shape size sphere touch turned val vec',
    );
    const slots = Array.from({ length: 29 }, (_, turn) => slotOf('apple', 300 + 200 * turn));
    expect(slots).not.toContain(undefined);
    expect(new Set(slots).size).toBeGreaterThan(9);
  });

  test('the nearest fill the slots, and none passes from one thing to another without a gap', async () => {
    const { state } = await play(
      `state
   for N: in (range 0 59)
      let B: (new "b")
      B.shape sphere B.position (rotated (vec2 (uniform 3 4) 0) (* N 0.1047))
   body.turning 6`,
    );
    const frames = Array.from({ length: 15 }, (_, frame) => state(frame * 100));
    const rows = Array.from({ length: 16 }, (_, slot) => frames.map((each) => each[`seen${slot + 1}.source`]));
    expect(rows.every(([first]) => first)).toBe(true);
    expect(rows.flatMap((row) => row.filter((now, at) => now && row[at - 1] && now !== row[at - 1]))).toEqual([]);
  });
});

describe('repeating', () => {
  const HEAP = `state
   body.noise 0.01
   for N: in (range 1 15)
      let B: (new "b")
      B.shape (pick [box sphere cylinder]) B.position (vec3 (uniform 1 1.3) (uniform 0 0.3) (* N 0.3))`;

  test('the same seed gives the same trace, and another seed another', async () => {
    const trace = async (seed: number) => (await play(HEAP, { 500: 'move [2]' }, { seed })).events;
    const first = await trace(1);
    expect(await trace(2)).not.toEqual(first);
    expect(await trace(1)).toEqual(first);
  });

  test('the simulation is freed when the run ends, or fails', async () => {
    const free = vi.spyOn(World.prototype, 'free');
    await play('', {}, { run_time: 100 });
    await play('state a.shape box');
    expect(free).toHaveBeenCalledTimes(2);
  });
});

describe('a bad scene', () => {
  test.for(['a.size -1', 'a.shape apple', 'a.color (vec3 255 0 0)', 'a.position 3', 'a.joint "glue"'])(
    'does not compile with %s',
    (line) => {
      expect(findings(SEED, { 'w.world': `state\n   ${line}` })).toEqual([
        `bad-scene w.world:2: ${line.split(' ')[0]}`,
      ]);
    },
  );

  test.for([
    ['a.shape box', '"a" has a shape, but no position.'],
    ['a.mass (- 0 1)', 'For "a", "mass" must be a number from 0.01 to 10000, but is -1.'],
    ['a.joint "rope"', '"a" is a joint without ends. Give it two, as in a.ends [a b].'],
    ['a.joint "rope" a.ends [body apple]', '"a" is joined to "apple", which has no shape.'],
  ])('ends the run at %s', async ([line, message]) => {
    expect(await play(`state\n   ${line}`)).toMatchObject({ status: 'failed', problems: [`w.world:2: ${message}`] });
  });

  test('a near miss of an attribute is warned of, unless a rule uses it', () => {
    const found = (world: string) => findings(SEED, { 'w.world': `state\n   ${world}` });
    expect(found('a.frcition 1')).toEqual(['warning misspelt-attribute w.world:2: a.frcition']);
    expect(found('a.nourishng 1 a.score 0')).toEqual(['warning misspelt-attribute w.world:2: a.nourishng']);
    expect(found('a.pass 1\nevery frame\n   add a.pass 1')).toEqual([]);
  });

  test('classes that lack what the body needs are told so', () => {
    expect(findings(SEED, { classes: '!load std.replicode' })[0]).toMatch(/^bad-scene bundled:physics.world/);
  });

  test('a bad command or disturbance is refused, and the run goes on', async () => {
    const disturbance: Change = { kind: 'disturb', thing: 'body', attribute: 'mass', value: 0 };
    const { status, done, results } = await play('', { 0: 'reach [3]', 100: 'turn [forever]', 200: disturbance });
    expect({ status, done }).toEqual({ status: 'finished', done: [] });
    expect(results[2]).toMatchObject({ status: 'refused' });
  });
});
