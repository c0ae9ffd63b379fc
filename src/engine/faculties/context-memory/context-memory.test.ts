import { expect, test } from 'vitest';
import { compileText, programOf } from '../../language/test-support.ts';
import { loadParts } from '../../run/parts.ts';
import { createRun } from '../../run/create-run.ts';
import { DEFAULT_SETTINGS } from '../../settings/settings.ts';
import { DriveHistory } from '../../trace/drive-history.ts';
import type { TraceEvent } from '../../trace/event.ts';

const ACTIVE = '[[SYNC_ONCE now 0 forever primary nil 1]]';
const GOALS = '["goals" [[warmth [kiln heat 90]]]]';
const POLICIES = `["policies" [${[10, 30, 50, 70, 90].map((to) => `["to ${to}" (cmd stoke [kiln ${to}] 1)]`).join(' ')}]]`;

const model = (label: string, to: string, heat: string) => `${label}:(mdl [] []
   (fact (cmd stoke [kiln ${to}] :) T0: T1: : :)
   (fact (mk.val kiln heat ${heat} :) T2: T3: : :)
[]
   T2:(+ T0 80ms)
   T3:(+ T1 100ms)
[]
   T0:(- T2 80ms)
   T1:(- T3 100ms)
[stdin] 1 1 1 1 1) ${ACTIVE}\n`;

const raising = (drive: string, priority = 1) =>
  `(ipgm raise [${drive}] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever primary nil ${priority}]]\n`;

const seedOf = (settings: string, more = '') => `!dfn (stoke : :)
kiln:(ent 1) |[]
warmth:(ent 1) |[]
thrift:(ent 1) |[]
heat:(ont 1) |[]
season:(ont 1) |[]
summer:(ont 1) |[]
winter:(ont 1) |[]
raise:(pgm [(ptn Drive: [])] [(ptn (fact (mk.val kiln heat : :) After: Before: ::) [])] |[] []
   (inj [(fact (goal (fact Drive After (+ Before 10ms) 1 1) self nil 1) After After 1 1) [SYNC_ONCE now 1 2 primary nil]])
1) |[]
${raising('warmth', 0.5)}${more}
own:(icpp_pgm "context-memory" [${settings}] RUN_ALWAYS 0us VOLATILE SILENT 1) ${ACTIVE}\n`;

/** The kiln has for one frame the heat that it was stoked to, less its draught. */
async function play(settings: string, { more = '', rules = '', forMs = 2000, lastsMs = 10, saved = '' } = {}) {
  const world = `state\n   kiln.heat 0   kiln.next 0   kiln.draught 0\nsense heat
on stoke [kiln To:]\n   set kiln.next (- To kiln.draught)
every frame\n   set kiln.heat kiln.next   kiln.next 0\n${rules}`;
  const seed = seedOf(settings, more).replace('Before 10ms', `Before ${lastsMs}ms`);
  const program = programOf(`${seed}${saved}!load kiln.world`, { 'kiln.world': world });
  await loadParts(program);
  const events: TraceEvent[] = [];
  const all = { ...DEFAULT_SETTINGS, run_time: forMs, learning: false };
  const run = createRun(program, all, { onEvent: (event) => events.push(event) });
  run.advance(Infinity);
  const stokes = events.flatMap((event) => (event.kind === 'command' ? Number(/\d+/.exec(event.fact.payload)) : []));
  return { run, events, stokes };
}

test('it tries no policy twice in vain, keeps to the one that was rewarded, and gives each drive its outcome', async () => {
  const { stokes, run, events } = await play(`${GOALS} ${POLICIES}`);
  const tries = stokes.slice(0, stokes.indexOf(90));
  expect(new Set(tries).size).toBe(tries.length);
  expect(new Set(stokes.slice(tries.length))).toEqual(new Set([90]));
  const met = 19 - tries.length;
  expect(run.summary().drives).toMatchObject([{ priority: 0.5, raised: 20, met, missed: tries.length }]);
  expect(run.summary().predictions).toMatchObject({ held: met - 1, failed: 0 });
  const history = new DriveHistory();
  for (const event of events) history.add(event);
  expect(history.records()[0]?.moments.filter(({ state }) => state === 'met')).toHaveLength(met);
});

test('it first tries what the models foresee the reward of', async () => {
  expect((await play(`${GOALS} ${POLICIES}`, { more: model('stoking', 'H:', 'H:'), forMs: 100 })).stokes).toEqual([90]);
});

test('a policy can be a goal for the models', async () => {
  const policies = '["policies" [["glow" (mk.val kiln heat 90 1)]]]';
  const { run } = await play(`${GOALS} ${policies}`, { more: model('stoking', 'H:', 'H:'), forMs: 500 });
  expect(run.summary().drives).toMatchObject([{ met: 4, missed: 0 }]);
});

test('it serves the drive with the higher priority', async () => {
  const goals = '["goals" [[warmth [kiln heat 90]] [thrift [kiln heat 5 "to" 15]]]]';
  expect((await play(`${goals} ${POLICIES}`, { more: raising('thrift') })).stokes.at(-1)).toBe(10);
  expect((await play(`${goals} ${POLICIES}`, { more: raising('thrift', 0.2) })).stokes.at(-1)).toBe(90);
});

test('of the policies never rewarded, it first tries the one that repeats a reading as the rewarded ones did', async () => {
  // Only the number that the kiln shows brings the reward, and each is shown until it has been found.
  const rules = `state kiln.season 10
sense season
on stoke [summer To:]
   if (= To kiln.season)
      set kiln.next 90   kiln.season (+ To 20)
`;
  const settings = `${GOALS} ${POLICIES.replaceAll('kiln', 'summer')} ["senses" [[kiln season]]]`;
  const { stokes } = await play(settings, { rules, forMs: 1400 });
  const tries = stokes.slice(stokes.indexOf(10), stokes.lastIndexOf(90) + 1);
  expect([...new Set(tries)]).toEqual([10, 30, 50, 70, 90]);
});

test('a saved node whose policy is gone stands in nobody’s way, and is saved again', async () => {
  const saved = '(mk.val own nil [[["the world" "warmth" "any situation" "gone" 9 0 [|[] |[]] |[]]] |[]] 1) |[]\n';
  const { run, stokes, events } = await play(`${GOALS} ${POLICIES}`, { saved });
  expect(run.summary().predictions.held).toBeGreaterThan(10);
  expect(stokes.at(-1)).toBe(90);
  expect(run.agent.faculties?.states()[0]?.[1]).toMatchObject([[{ 3: 'to 90' }, { 3: 'gone' }], []]);
  expect(events.filter(({ kind }) => kind === 'problem')).toMatchObject([{ code: 'nodes-set-aside' }]);
});

test('a reward meets the raisings that came while it was awaited', async () => {
  const rules = 'on stoke [summer :]\n   after 200ms\n      set kiln.next 90\n';
  const policies = '["policies" [["slow" (cmd stoke [summer 1] 1)]]] ["wait" 5]';
  const { events } = await play(`${GOALS} ${policies}`, { rules, forMs: 350, lastsMs: 900 });
  expect(events.filter((event) => event.kind === 'outcome' && event.success)).toHaveLength(3);
});

const SEASONS = 'at 1s\n   set kiln.draught -20\nat 3s\n   set kiln.draught 0\n';

test('with one world it has to unlearn, and with a model of each it is right again after one step', async () => {
  const wrong = (stokes: number[]) => stokes.slice(30).filter((to) => to !== 90).length;
  const single = await play(`${GOALS} ${POLICIES}`, { rules: SEASONS, forMs: 4000 });
  expect([single.stokes[29], single.stokes.at(-1)]).toEqual([70, 90]);
  expect(wrong(single.stokes)).toBeGreaterThanOrEqual(3);

  const more = [model('plain', 'H:', 'H:'), ...[70, 90].map((to) => model(`hot_${to}`, `${to}`, `${to + 20}`))].join(
    '',
  );
  const worlds = '["worlds" [[winter [plain]] [summer [hot_70 hot_90]]]] ["world_as" [kiln season]]';
  const { stokes, events } = await play(`${GOALS} ${POLICIES} ${worlds}`, { more, rules: SEASONS, forMs: 4000 });
  expect([stokes[29], wrong(stokes)]).toEqual([70, 1]);
  const stated = events.flatMap((event) => (event.kind === 'injected' && /season (\w+)/.exec(event.text)?.[1]) || []);
  expect(stated.filter((name, at) => name !== stated[at - 1])).toEqual(['winter', 'summer', 'winter']);
});

test.for([
  [POLICIES, 'needs ["goals" …]'],
  [`${GOALS} ["policies" |[]]`, 'a set of pairs'],
  [`${GOALS} ["policies" [["a" kiln]]]`, 'a cmd to give'],
  [`["goals" [[heat [kiln heat 1]]]] ${POLICIES}`, 'the label of a drive'],
  [`["goals" [[warmth [kiln heat 9 "to" 1]]]] ${POLICIES}`, 'a rising range'],
  [`["goals" [[warmth [kiln heat]]]] ${POLICIES}`, '[THING ATTRIBUTE VALUE]'],
  [`${GOALS} ${POLICIES} ["worlds" [[summer [kiln]]]]`, 'the label of a model'],
  [`${GOALS} ${POLICIES} ["worlds" [[summer |[]] [winter |[]]]]`, 'the same models as summer'],
  [`${GOALS} ${POLICIES} ["classes" [["a" |[]] ["a" |[]]]]`, '"a" is given twice'],
  [`${GOALS} ${POLICIES} ["noise" 0]`, 'a number from'],
])('bad settings %# are refused with: $1', ([settings, words]) => {
  expect(compileText(seedOf(settings!)).diagnostics).toMatchObject([
    { code: 'faculty-setting', message: expect.stringContaining(words!) },
  ]);
});
