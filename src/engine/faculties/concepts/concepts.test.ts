import { expect, test } from 'vitest';
import { deviceFunctionsOf } from '../../language/device-functions.ts';
import { findings, programOf } from '../../language/test-support.ts';
import { createRun } from '../../run/create-run.ts';
import { loadParts } from '../../run/parts.ts';
import { DEFAULT_SETTINGS } from '../../settings/settings.ts';
import { printValue } from '../../terms/print.ts';
import type { TraceEvent } from '../../trace/event.ts';
import type { ConceptsPicture } from './picture.ts';

const ACTIVE = '[[SYNC_ONCE now 0 forever primary nil 1]]';

const raising = (drive: string, reading: string, level: number, priority = 1) => `
raise_${drive}:(pgm [] [(ptn (fact (mk.val body ${reading} Value: :) After: ::) [])] [(> Value ${level})] []
   (inj [(fact (goal (fact ${drive} After (+ After 20s) 1 1) self nil 1) After After 1 1) [SYNC_ONCE now 1 1 primary nil]])
1) |[]
(ipgm raise_${drive} [] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever primary nil ${priority}]]`;

const CURIOUS = raising('novelty', 'hunger', -1, 0.8);
const HUNGRY = raising('food', 'hunger', 0.8, 0.9);
const SORE = raising('comfort', 'pain', 0);

const seedOf = (more: string, state?: string, settings = '') => `!load physics.replicode
${['novelty', 'food', 'comfort'].map((name) => `${name}:(ent 1) |[]`).join('\n')}
affects:(ont 1) |[]
does:(ont 1) |[]
mind:(icpp_pgm "concepts" [["curiosity" novelty] ["hunger" food] ["pain" comfort] ["things_as" affects] ["deeds_as" does] ${settings}]
   RUN_ALWAYS 0us VOLATILE SILENT 1) ${ACTIVE}
${more}
${state ? `(mk.val mind nil ${state} 1) |[]` : ''}`;

async function play(world: string, more: string, forMs: number, state?: string) {
  const program = programOf(seedOf(more, state), { 'w.world': world });
  await loadParts(program);
  const events: TraceEvent[] = [];
  const settings = { ...DEFAULT_SETTINGS, run_time: forMs, learning: false };
  const run = createRun(program, settings, { onEvent: (event) => events.push(event) });
  run.advance(Infinity);
  expect(events.filter(({ kind }) => kind === 'problem')).toEqual([]);
  const pictures = events.flatMap((event) => (event.kind === 'pictured' ? [event.picture as ConceptsPicture] : []));
  const facts = events.flatMap((event) => (event.kind === 'injected' && event.fact ? event.fact : []));
  return {
    last: pictures.at(-1)!,
    places: pictures.map(({ map }) => map.here),
    stacks: pictures.map(({ stack }) => stack.join(' > ')),
    commands: facts.filter(({ payload }) => payload.startsWith('(cmd')),
    facts: facts.map(({ payload }) => payload),
    said: events.flatMap((event) => (event.kind === 'probe' ? event.text : [])),
    met: events.filter((event) => event.kind === 'outcome' && event.of === 'drive' && event.success).length,
    stance: run.agent.faculties!.stanceOf(run.agent.faculties!.states()[0]![0].id),
    state: printValue(run.agent.faculties!.states()[0]![1]),
  };
}

const fruit = (name: string, x: number, y: number) =>
  `${name}.shape sphere ${name}.size 0.2 ${name}.color (vec3 0 1 0) ${name}.position (vec2 ${x} ${y}) ${name}.nourishing 0.3`;
const wall = (name: string, x: number, y: number, length: number, width: number) =>
  `${name}.shape box ${name}.size (vec3 ${length} ${width} 1.2) ${name}.position (vec2 ${x} ${y}) ${name}.fixed true`;
const FRUIT = `["hunger" [${'[-1.61 0 0 1 0 1 0 0] '.repeat(6)}]]`;
const KNOWS_FRUIT = `[[${FRUIT}] |[] |[]]`;
const REPORT = '\nevery frame\n   for Thing: in (all eaten)\n      print "Ate" Thing\n      unset Thing.eaten\n';

test('the models plan with what it recognises', async () => {
  const models = `
grasping:(mdl [Slot: T0: T1:] []
   (fact (cmd grasp [Slot] :) T2: T3: : :)
   (fact (mk.val body touch true :) T4: T5: : :)
[]
   T4:(+ T0 100ms)
   T5:(+ T1 100ms)
[]
   T0:(- T4 100ms)
   T1:(- T5 100ms)
   T2:(- T4 80ms)
   T3:(- T5 100ms)
[stdin] 1 1 1 1 1) ${ACTIVE}
food_in_view:(cst [] [(fact (mk.val Slot: affects hunger :) T0: T1: : :)] |[] |[] [stdin] 1) ${ACTIVE}
(mdl [] []
   (fact (icst food_in_view [] [Slot:] : :) T0: T1: : :)
   (fact (imdl grasping [Slot: T0: T1:] : : :) T0: T1: : :)
|[] |[] [stdin] 1 1 1 1 1) ${ACTIVE}
hand_full:(cst [] [(fact (mk.val body touch true :) T0: T1: : :)] |[] |[] [stdin] 1) ${ACTIVE}
stock:(ent 1) |[]
(mdl [] [(fact (icst hand_full [] [] : :) T0: T1: 1 1) (fact stock T0: T1: : :)] |[] |[] [stdin drives] 1 1 1 1 1) ${ACTIVE}
${raising('stock', 'hunger', -1)}`;
  const world = `state ${fruit('apple', 0.9, -0.3)} stone.shape box stone.position (vec2 0.7 0.2)\nat 900ms\n   print body.holding`;
  expect((await play(world, models, 1000, KNOWS_FRUIT)).said).toEqual(['apple']);
  expect((await play(world, models, 1000)).said).toEqual(['nil']);
});

test('hunger takes it round an obstacle to what it knows for food, and past what it does not', async () => {
  const world = `state body.hunger 0.9 ${fruit('apple', 3, 0)} stone.shape box stone.position (vec2 0.6 0.9)
   bench.shape box bench.size (vec3 0.2 1.4 0.15) bench.position (vec2 1.2 0) bench.fixed true bench.contacts []
every frame\n   if (has bench.contacts body)\n      print "Bumped"${REPORT}`;
  const { said, stacks, met } = await play(world, HUNGRY, 3000, KNOWS_FRUIT);
  expect(said).toEqual(['Ate apple']);
  expect(stacks).toContain('eat what it knows for food > hold it > grasp > be near it > walk round');
  expect(met).toBeGreaterThan(0);
});

test('pain makes it draw back, and it knows the thing from then on', async () => {
  const world = `state bush.shape cylinder bush.size 0.6 bush.position (vec2 1 0) bush.fixed true bush.painful 0.5
at 200ms\n   suggest move [0.6]\nat 1500ms\n   print body.pain`;
  const { said, facts, met } = await play(world, SORE, 1600);
  expect(said).toEqual(['0']);
  expect(met).toBeGreaterThan(0);
  expect(facts.at(-1)).toMatch(/affects pain/);
  expect((await play(world, '', 1600)).said).toEqual(['0.5']);
});

const LESSON = `state
   tutor.shape cylinder tutor.size (vec3 0.5 0.5 1) tutor.position (vec2 2 -0.7) tutor.heading 1.5708 tutor.arm (vec3 0.2 0 0.6)
   cup.shape cylinder cup.size 0.1 cup.position (vec2 1.7 -0.3) cup.upright true cup.mass 0.2
   mat.shape box mat.size (vec3 0.5 0.5 0.01) mat.position (vec2 2 0.1) mat.solid false
at 300ms
   set tutor.holding cup tutor.reaching (vec3 0.5 0 0.8)
   after 600ms
      set tutor.reaching (vec3 0.8 0 0.08)
   after 1200ms
      set tutor.holding nil
   after 1600ms
      unset tutor.shape
      set cup.position (vec2 1 0.5)
`;

test('it learns to put a cup on a mat by watching, does it faster in open loop, and later for a goal', async () => {
  const { last, commands, facts, state } = await play(LESSON, CURIOUS, 12_000);
  expect(facts.filter((fact) => /seen\d+ does/.test(fact))).toEqual([expect.stringContaining('"release 1"')]);
  const { steps, errors, isSkilled } = last.procedures[1]!;
  expect(steps.map(({ operator }) => operator)).toEqual(['grasp', 'reach', 'reach', 'release']);
  expect({ isSkilled, runs: errors.length }).toEqual({ isSkilled: true, runs: 6 });
  expect(errors.at(-1)).toBeLessThan(0.12);
  const runs = commands
    .map(({ payload }) => payload)
    .join()
    .match(/grasp.*?release/g)!;
  const reaches = runs.map((run) => run.match(/reach \[\(vec3/g)!.length);
  expect(reaches.map((count) => count > 2)).toEqual([true, true, true, false, false, false]);
  const timesOf = (name: string) =>
    commands.filter(({ payload }) => payload.includes(name)).map(({ afterUs }) => afterUs);
  const lengths = timesOf('release').map((us, run) => us - timesOf('grasp')[run]!);
  expect(lengths[5]).toBeLessThan(lengths[2]!);

  const goal = `(fact (goal (fact (mk.val body does "release 1" 1) 0s:0ms:0us 5s:0ms:0us 1 1) self nil 1) 0s:0ms:0us 0s:0ms:0us 1 1)
   [[SYNC_ONCE now 1 1 primary nil]]`;
  const later = `${LESSON.replace(/^at 300ms[^]*|^ {3}tutor.*/gm, '')}at 3s\n   print (< (dis cup.position mat.position) 0.15)`;
  const asked = await play(later, goal, 3100, state);
  expect(asked.said).toEqual(['true']);
  expect(asked.facts).toContain('(mk.val body does "release 1")');
});

test('it abandons a procedure in which it makes no progress', async () => {
  const stiff = `${LESSON}on reach [:]\n   refuse\n`;
  const { last, commands } = await play(stiff, CURIOUS, 5000);
  expect(last.procedures[1]).toMatchObject({ runs: 1, errors: [], isSkilled: false });
  expect(commands.filter(({ payload }) => payload.includes('grasp'))).toHaveLength(1);
});

/** A corridor that doubles back, with the fruit at its far end. */
const CORRIDOR = `state body.appetite 0 ${wall('south', 3, -1, 8, 0.1)} ${wall('north', 3, 3.2, 8, 0.1)}
   ${wall('west', -1, 1.1, 0.1, 4.2)} ${wall('east', 7, 1.1, 0.1, 4.2)} ${wall('middle', 2, 1, 6, 0.1)} ${fruit('apple', 0.5, 2.2)}\n`;

test('it knows a saved map again from another spot, and takes its routes to food that it cannot see', async () => {
  const explored = await play(CORRIDOR, CURIOUS, 12_000, KNOWS_FRUIT);
  expect(explored.last.map.places.length).toBeGreaterThan(2);
  const moved = `${CORRIDOR}   body.position (vec2 1 -0.2) body.heading 2 body.hunger 0.9${REPORT}`;
  const { said, stacks } = await play(moved, HUNGRY, 8000, explored.state);
  expect(said).toEqual(['Ate apple']);
  expect(stacks.join()).toContain('follow the route');
  expect(stacks.join()).not.toContain('explore');

  const elsewhere = await play(`state ${wall('a', 2, 0, 0.1, 3)}`, CURIOUS, 1600, explored.state);
  expect(elsewhere.last.map.parts).toHaveLength(1);
  expect(elsewhere.state.length).toBeGreaterThan(explored.state.length);
});

test('it forgets a thing that is not where it expects it', async () => {
  const { last } = await play(
    `state ${fruit('apple', 2, 0)} ${fruit('pear', 2, 1)}\nat 300ms\n   unset apple.shape`,
    '',
    900,
  );
  expect(last.map.parts.map(([x, y]) => [x, y])).toEqual([[2, 1]]);
});

test('where no place reaches, it shows itself in none', async () => {
  const world = 'state body.hunger 0.5\nat 1700ms\n   set body.position (vec2 9 0)';
  const { last, places } = await play(world, CURIOUS, 2000);
  expect(places).toContain(1);
  expect(last.map.here).toBe(0);
});

test('it goes nearer to what its arm is too short for', async () => {
  const world = `state ${fruit('apple', 0.95, 0)} body.span 0.7 body.hunger 0.9${REPORT}`;
  expect((await play(world, HUNGRY, 1500, KNOWS_FRUIT)).said).toEqual(['Ate apple']);
});

test('it shoves aside a small thing that bars the only doorway', async () => {
  const sides = [wall('a', 0, 2, 4, 0.1), wall('b', 0, -2, 4, 0.1), wall('c', -2, 0, 0.1, 4)];
  const jambs = [wall('d', 2, 1.3, 0.1, 1.4), wall('e', 2, -1.3, 0.1, 1.4)];
  const stone = 'stone.shape box stone.size 0.1 stone.mass 0.2 stone.position (vec2 2 0.15)';
  const world = `state ${[...sides, ...jambs].join(' ')} ${stone} ${fruit('apple', 4.5, -0.6)} body.hunger 0.9${REPORT}`;
  expect((await play(world, HUNGRY, 5000, KNOWS_FRUIT)).said).toEqual(['Ate apple']);
});

test('it leaves alone what it cannot take', async () => {
  const { stance } = await play(`state ${fruit('apple', 0.8, 0)} apple.fixed true`, CURIOUS, 1000);
  expect(stance).toBe('It was moved by curiosity, to look round.');
});

test.for([
  ['["span" 0]', undefined, '0'],
  ['["places_as" 3]', undefined, '3'],
  ['["places_as" place]', undefined, 'place'],
  ['["places_as" does]', undefined, 'does'],
  ['["places_as" food]', undefined, 'food'],
  ['', '[[["hunger" [[1 2]]]] |[] |[]]', '[1 2]'],
  ['', '[|[] |[] [[|[] [[[0 0] |[]]] [[0 1 |[]]]]]]', '[0 1 |[]]'],
])('a wrong setting or a damaged state does not compile: %s %s', ([settings, state, marked]) => {
  expect(findings(seedOf('', state, settings))).toEqual([expect.stringContaining(`: ${marked}`)]);
});

const BODILESS = `mind:(icpp_pgm "concepts" |[] RUN_ALWAYS 0us VOLATILE SILENT 1) ${ACTIVE}`;

test('without a body it says so', async () => {
  const program = programOf(BODILESS);
  await loadParts(program);
  const codes: string[] = [];
  const onEvent = (event: TraceEvent) => event.kind === 'problem' && codes.push(event.code);
  createRun(program, { ...DEFAULT_SETTINGS, run_time: 1500 }, { onEvent }).advance(Infinity);
  expect(codes).toEqual(['no-body']);
});

test('why can be asked about its commands, though no definition names them', () => {
  expect(deviceFunctionsOf(programOf(BODILESS))).toContain('grasp');
});
