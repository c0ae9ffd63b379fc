import { expect, test } from 'vitest';
import { compileText, programOf } from '../../language/test-support.ts';
import { createRun } from '../../run/create-run.ts';
import { loadParts } from '../../run/parts.ts';
import { finish } from '../../run/sliced.ts';
import { whyNot } from '../../run/why-not/why-not.ts';
import { DEFAULT_SETTINGS } from '../../settings/settings.ts';
import type { TraceEvent } from '../../trace/event.ts';
import type { DesignPicture } from './picture.ts';

const seedOf = (settings: string) => `!load physics.replicode
use:(ent 1) |[]
keep:(ent 1) |[]
!def RED [box (vec3 1 0 0)]
!def GREEN [cylinder (vec3 0 1 0)]
!def BLUE [box (vec3 0 0 1)]
own:(icpp_pgm "design" [${settings}] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever primary nil 1]]\n`;

const thing = (name: string, shape: string, color: string, at: string, more = '') =>
  `state ${name}.shape ${shape} ${name}.color (vec3 ${color}) ${name}.position (vec2 ${at}) ${name}.upright true ${more}\n`;
const red = (at: string, more = '') => thing('red', 'box', '1 0 0', at, `red.size (vec3 0.24 0.2 0.16) ${more}`);
const green = (at: string, more = '') => thing('green', 'cylinder', '0 1 0', at, more);
const blue = (at: string, more = '') => thing('blue', 'box', '0 0 1', at, more);

/** Until the faculty has finished. */
async function play(settings: string, world: string, saved = '') {
  const program = programOf(seedOf(settings) + saved, { 'w.world': `state body.arm_speed 1.5\n${world}` });
  await loadParts(program);
  const events: TraceEvent[] = [];
  const pictures: DesignPicture[] = [];
  const state: Record<string, unknown> = {};
  const onEvent = (event: TraceEvent) => {
    if (event.kind === 'pictured') pictures.push(event.picture as DesignPicture);
    else if (event.kind === 'world') state[`${event.thing}.${event.attribute}`] = event.value;
    else if (event.kind === 'problem' || event.kind === 'outcome') events.push(event);
  };
  const run = createRun(program, { ...DEFAULT_SETTINGS, run_time: 90_000, learning: false }, { onEvent });
  for (let s = 1; s < 90 && !/done|given/.test(pictures.at(-1)?.status ?? ''); s++) run.advance(Infinity, s * 1e6);
  const place = (name: string) => state[`${name}.position`] as number[];
  return {
    events,
    pictures,
    actions: [...new Set(pictures.flatMap(({ action }) => action ?? []))],
    end: pictures.at(-1)!,
    apart: (a: string, b: string) => Math.hypot(place(a)[0]! - place(b)[0]!, place(a)[1]! - place(b)[1]!),
    asked: new Set(pictures.flatMap(({ asked }) => asked.map(({ from, what, why }) => `${from}: ${what}, as ${why}`))),
    schemas: new Set(pictures.map(({ schema }) => schema?.name)),
  };
}

const THINGS_SLIDE =
  '(mk.val own nil [1.5 [["push" ["none" "box" "squat" "small" "hand" "red"] "unimpeded" 1 0]]] 1) |[]';
const MOVES_GREEN = '["achieve" [[use ["push" RED] ["moves" GREEN 0.2]]]]';

test('with other things and functions, it finds a design with no spring, and leaves it ready', async () => {
  const { end, pictures, events, apart, schemas, asked } = await play(MOVES_GREEN, red('1 0') + green('-1 1'));
  expect(end).toMatchObject({ status: 'done', counts: { lot: 1 }, functions: [{ standing: 'shown' }] });
  expect(apart('red', 'green')).toBeLessThan(0.4);
  expect(pictures.find(({ action }) => action)?.counts).toMatchObject({ lot: 1, experiment: 0, step: 0 });
  expect(events.at(-1)).toMatchObject({ kind: 'outcome', of: 'prediction', success: true });

  // The box faces the body squarely, so its width can only be had from another side.
  expect([...asked].join()).toMatch(/behavioural: the surfaces of [\w ]+, as a push needs its extent/);
  expect(schemas).toContain('go round an object');
  const box = end.things.find(({ name }) => name === 'red box');
  expect([box?.surfaces, box?.outline.slice(3)]).toEqual([3, [0.24, 0.2]]);
});

test('with sight that errs, it takes no still thing for moving, and no known thing for new', async () => {
  const world = red('1 0') + green('-1 1') + 'state body.noise 0.02\n';
  const { end, pictures } = await play(`${MOVES_GREEN} ["leave" "tried"]`, world, THINGS_SLIDE);
  expect(end).toMatchObject({ status: 'done', things: [{ name: 'red box' }, { name: 'green cylinder' }] });
  // Only at the start, before it has seen a flicker.
  const schemas = pictures.map(({ schema }) => schema?.name);
  expect(schemas.lastIndexOf('track a change')).toBeLessThan(schemas.indexOf('look around'));
});

test('a function to maintain decides which of two things is moved', async () => {
  const world = red('-0.8 0.4') + green('1 0.5') + blue('1 0.25');
  const alone = await play(`${MOVES_GREEN} ["patience" 1]`, world, THINGS_SLIDE);
  expect(alone.actions).toEqual(['put the green cylinder against the red box']);
  const maintain = '["maintain" [[keep ["push" BLUE] ["moves" GREEN 0.1]]]] ["leave" "tried"]';
  const { end, actions } = await play(`${MOVES_GREEN} ${maintain}`, world, THINGS_SLIDE);
  expect(actions).toEqual(['put the red box against the green cylinder', 'push the red box', 'push the blue box']);
  expect(end).toMatchObject({ status: 'done', functions: [{ standing: 'shown' }, { standing: 'shown' }] });
});

test('it makes a thing oscillate that it cannot carry, and sums up the swing', async () => {
  const spring = 'state coil.joint "slider" coil.ends [post blue] coil.stiffness 20 coil.damping 0.8\n';
  const post = thing('post', 'box', '0.5 0.5 0.5', '1.9 0.5', 'post.fixed true');
  const plate = blue('1.1 0.5', 'blue.size (vec3 0.06 0.3 0.2) blue.mass 0.3 blue.friction 0');
  const ball = 'state ball.shape sphere ball.position (vec2 -0.8 0.5) ball.drag 3\n';
  const achieve = '["achieve" [[use ["push" BLUE] ["oscillates" BLUE] ["moves" [sphere] 0.1]]]] ["leave" "tried"]';
  const { end } = await play(achieve, post + plate + spring + ball);
  expect(end.status).toBe('done');
  const swing = end.last?.changes.find(({ name }) => name === 'blue box')?.swing;
  expect(Math.abs(swing!.period / (2 * Math.PI * Math.sqrt(0.3 / 20)) - 1)).toBeLessThan(0.2);
  expect(swing!.density[3]).toBeGreaterThan(swing!.density[0]!);
});

test('it feels that its hand is impeded, asks what by, and gives up on what cannot be done', async () => {
  const cell = [blue('1.24 0.5', 'blue.fixed true'), green('-1 0', 'green.fixed true'), red('1 0.5')].join('');
  const { end, asked, events } = await play(`${MOVES_GREEN} ["patience" 6]`, cell);
  expect(events.at(-1)).toMatchObject({
    code: 'gave-up',
    message: 'design has given up, after 6 of the 6 actions that its patience allows. It has yet to show use.',
  });
  expect(end).toMatchObject({ status: 'given up', functions: [{ standing: 'open' }] });
  expect(end.concepts.map(({ behaviour }) => behaviour)).toContain('impeded');
  expect(asked).toContain('functional: an experiment, as no design is in sight');
  expect([...asked].join()).toContain('as it stopped the hand');
});

test('it tracks what moves by itself, and says which function speaks of a thing that is not there', async () => {
  const rolling = 'state ball.shape sphere ball.position (vec2 1 0) ball.velocity (vec3 0 3 0)\n';
  const { end, events, schemas } = await play(MOVES_GREEN, rolling);
  expect(schemas).toContain('track a change');
  expect(end.last?.changes).toMatchObject([{ name: 'grey sphere', swing: null }]);
  expect(end.last?.changes[0]?.travel).toBeGreaterThan(2);
  expect(events).toMatchObject([
    { message: 'design cannot find the red box that "use" speaks of. It has seen: grey sphere.' },
  ]);
});

test('a colour that is too far off is named, though the word for it is the same', async () => {
  const { events } = await play(
    MOVES_GREEN,
    red('1 0') + thing('a', 'cylinder', '0 0.6 0', '1 1') + thing('b', 'box', '1 1 1', '-1 0'),
  );
  expect(events).toMatchObject([
    { message: expect.stringMatching(/the green cylinder that.*white box.*more exactly/) },
  ]);
});

test('why not takes a function for a fact, and tells how far the faculty has got', async () => {
  const program = programOf(seedOf(MOVES_GREEN), { 'w.world': red('1 0') });
  await loadParts(program);
  const settings = { ...DEFAULT_SETTINGS, run_time: 300, learning: false };
  const answer = finish(whyNot(program, settings, { name: 'use' }));
  expect(answer.cause?.text).toMatch(/own was running, but did not state it. It is at "look around".*show use/);
});

test('without a body it says so', async () => {
  const classes = 'use:(ent 1) |[]\nbox:(ont 1) |[]\n';
  const own = seedOf('["achieve" [[use ["push" [box]] ["stays" [box]]]]]').split('\n').at(-2);
  const program = programOf(`${classes}${own}\n`);
  await loadParts(program);
  const reports: unknown[] = [];
  createRun(program, { ...DEFAULT_SETTINGS, run_time: 1000 }, { onReport: (report) => reports.push(report) }).advance(
    Infinity,
  );
  expect(reports).toMatchObject([{ message: expect.stringContaining('Load physics.replicode') }]);
});

test.for([
  ['', 'design needs ["achieve"'],
  ['["achieve" []]', 'at least one function'],
  ['["achieve" [[use ["push" RED]]]]', 'Expected a function'],
  ['["achieve" [["use" ["push" RED] ["stays" RED]]]]', 'Expected an ent'],
  ['["achieve" [[use ["push" [coil]] ["stays" RED]]]]', 'sphere, box or cylinder'],
  ['["achieve" [[use ["push" [box (vec3 2 0 0)]] ["stays" RED]]]]', 'from 0 to 1'],
  ['["achieve" [[use ["push" RED] ["move" RED 1]]]]', '"moves"'],
  ['["achieve" [[use ["push" RED] ["moves" RED 0]]]]', 'from 0.05'],
  ['["achieve" [[use ["push" RED] ["moves" BLUE 1] ["stays" BLUE]]]]', 'the same box both stays and moves'],
  [`${MOVES_GREEN} ["maintain" [[use ["push" RED] ["stays" BLUE]]]]`, 'Two functions are named use'],
])('the settings %s are an error', ([settings, message]) => {
  const { diagnostics } = compileText(seedOf(settings!));
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([
    { message: expect.stringContaining(message!) },
  ]);
});
