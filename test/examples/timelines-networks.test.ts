/** Small networks of `timelines`, each with one mechanism, through the command. */
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { TIMELINE_QUERIES } from '../../src/engine/run/recording/timeline/queries.ts';
import { command, commandsOf, eventsOf } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { opened } from '../recordings/support.ts';

const ACTIVE = '[[SYNC_ONCE now 0 forever primary nil 1]]';
const NAMES = ['robot', 'hall', 'shed', 'gate', 'sky', 'rest', 'guard'].map((name) => `${name}:(ent 1) |[]`);
const ATTRIBUTES = ['place', 'state', 'wind', 'rain', 'dial', 'mood'].map((name) => `${name}:(ont 1) |[]`);

function masterplan(network: string, world: string, more = '') {
  const at = scratch();
  const faculty = `mind:(icpp_pgm "timelines" [["network" [${network}]]] RUN_ALWAYS 0us VOLATILE SILENT 1) ${ACTIVE}`;
  const seed = ['!dfn (go :)', '!dfn (turn :)', ...NAMES, ...ATTRIBUTES, faculty, more, ''];
  writeFileSync(at('seed.replicode'), seed.join('\n'));
  writeFileSync(at('the.world'), world);
  const settings = { run_time: 12_000, learning: false };
  writeFileSync(at('masterplan.json'), JSON.stringify({ seed: 'seed.replicode', world: 'the.world', settings }));
  return at;
}

function goalAt(time: string, payload: string): string {
  return `wish:(pgm [] [] [] []
   (inj [(fact (goal (fact ${payload} now (+ now 1s) 1 1) self nil 1) now now 1 1) [SYNC_ONCE now 1 1 primary nil]])
1) |[]
(ipgm wish [] RUN_ALWAYS ${time} VOLATILE SILENT 1) ${ACTIVE}`;
}

async function play(...args: string[]) {
  const { exitCode, stdout, stderr } = await command('run', ...args, '--json');
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
  return eventsOf(stdout);
}

/** It rains in the frame after a strong wind. */
const WEATHER = `state
   sky.wind 0   sky.rain false
sense wind rain
every frame
   set sky.rain (> sky.wind 5)   sky.wind (if (chance 0.5) (uniform 0 2) (uniform 8 10))
`;
const WIND = '["observes" [(mk.val sky wind [0 "to" 10] 1)]] ["components" 2]';
const forecaster = (more: string) =>
  `["planner" "seer" ["observes" [(mk.val sky rain [true false] 1)]] ["predicts" [[sky rain]]] ["past" 0] ${more}]`;

async function lateForecasts(network: string) {
  const events = await play(masterplan(network, WEATHER)());
  const outcomes = events.flatMap((event) => (event.kind === 'outcome' && event.atUs > 6e6 ? event.success : []));
  return { held: outcomes.filter(Boolean).length, failed: outcomes.filter((success) => !success).length };
}

test.for(['reducer', 'planner'])('the bus of a %s tells a planner what it cannot see', async (kind) => {
  const { held, failed } = await lateForecasts(`["${kind}" "vane" ${WIND}] ${forecaster('["buses" ["vane"]]')}`);
  expect(held).toBeGreaterThan(20);
  expect(failed).toBe(0);
});

test('without the bus, its forecasts are guesses', async () => {
  const { held, failed } = await lateForecasts(forecaster(''));
  expect(failed).toBeGreaterThan(held / 3);
});

test('a planner works out the number for a command that it has only seen with others', async () => {
  const network = `["planner" "hand" ["observes" [(mk.val robot dial [0 "to" 100] 1)]]
    ["acts" [(cmd turn [[0 "to" 50 "by" 5]] 1)]] ["pursues" [[robot dial]]] ["horizon" 1] ["past" 0]]`;
  const world = `state
   robot.dial 0   robot.lessons 100
sense dial
on turn [To:]
   set robot.dial (* 2 To)
every frame
   add robot.lessons -1
   if (> robot.lessons 0)
      suggest turn [(pick [0 10 20 40 50])]
`;
  const commands = commandsOf(await play(masterplan(network, world, goalAt('10s', '(mk.val robot dial 70 1)'))()));
  expect(commands.filter((each) => Number.parseInt(each) >= 10_000)).toEqual(['10020 (cmd turn [35])']);
});

/** The gate opens for a robot that comes from the shed. The teacher shows that, and then leaves it in the hall. */
const YARD = `state
   robot.place hall   gate.state "shut"   robot.lessons 90
sense place state
on go [To:]
   set gate.state (if (and (= robot.place shed) (= To gate)) "open" "shut")
   set robot.place To
every frame
   add robot.lessons -1
   if (> robot.lessons 1)
      suggest go [(if (chance 0.3) (pick [hall shed gate]) (if (= robot.place hall) shed (if (= robot.place shed) gate hall)))]
   else if (= robot.lessons 1)
      suggest go [hall]
`;
const PLACE = '(mk.val robot place [hall shed gate] 1)';
const legs = (more = '') => `["planner" "legs" ["observes" [${PLACE}]] ["acts" [(cmd go [[hall shed gate]] 1)]]
   ["pursues" [[robot place]]] ["predicts" [[robot place]]] ["horizon" 1] ["past" 0] ${more}]`;
const GUIDE = `["planner" "guide" ["observes" [${PLACE} (mk.val gate state ["open" "shut"] 1)]] ["past" 0] ["horizon" 2]
   ["pursues" [[gate state]]] ["wants" [[robot place]]] ["steers" ["legs"]] ["reports" [[robot mood]]]]`;
const OPEN = '(mk.val gate state "open" 1)';

test('one planner sets the goals of another, and why, why not, the profiler and the timeline cover them', async () => {
  const at = masterplan(`${GUIDE} ${legs()}`, YARD, goalAt('10s', OPEN));
  const events = await play(at(), '--record', at('run.mprun'));
  expect(commandsOf(events.filter(({ atUs }) => atUs > 10e6))).toEqual([
    '10020 (cmd go [shed])',
    '10120 (cmd go [gate])',
  ]);
  const met = events.flatMap((event) =>
    event.kind === 'outcome' && event.of === 'goal' ? [[event.fact.payload, event.success]] : [],
  );
  expect(met).toEqual([
    ['(mk.val robot place shed)', true],
    ['(mk.val robot place gate)', true],
  ]);
  expect(await command('replay', at('run.mprun'))).toMatchObject({ exitCode: 0 });

  const explain = async (...args: string[]) => (await command('explain', at('run.mprun'), ...args)).stdout;
  expect(await explain('--why', 'go', '--at', '10120ms')).toMatch(
    /mind raised a goal for go\(gate\)[^]*place to be gate[^]*wish raised/,
  );
  expect(await explain('--why', 'mind', '--at', '10120ms')).toMatch(
    /mind predicted that robot’s place is gate[^]*place is shed/,
  );
  expect(await explain('--why', 'robot mood', '--at', '10120ms')).toMatch(/mind reported[^]*gate’s state is "shut"/);
  expect(await explain('--why-not', 'go', '--at', '9500ms')).toContain('The faculty mind was running');
  expect((await command('profile', at())).stdout).toMatch(/^mind +[1-9]/m);

  const recording = opened(at('run.mprun'));
  const outlook = { filter: '', folded: [], showsSimulated: false };
  const frame = { fromUs: 9e6, toUs: 11e6, bucketUs: 4096, top: 0, bottom: 100, selected: null };
  const drawn = JSON.stringify(TIMELINE_QUERIES.timelineRows(recording, outlook, frame).rows);
  for (const word of ['robot mood', 'predict', 'goal', 'command']) expect(drawn).toContain(word);
});

/** Raises the drive at 10 s. */
const raising = (
  drive: string,
  priority: number,
) => `${goalAt('10s', drive).replaceAll('wish', `want_${drive}`).replace('primary nil 1]]', `primary nil ${priority}]]`)}
`;
const walker = (drives: string, more: string) => `["planner" "legs" ["observes" [${PLACE}]]
   ["acts" [(cmd go [[hall shed gate]] 1)]] ["drives" [${drives}]] ${more}]`;

async function walksAlone(...parts: Parameters<typeof masterplan>) {
  const events = await play(masterplan(...parts)(), '--for', '11s');
  return commandsOf(events.filter(({ atUs }) => atUs > 10e6)).map((each) => /\[(\w+)]/.exec(each)?.[1]);
}

test('of two drives on one reading it serves the higher first, and then the other', async () => {
  const network = walker('[rest [robot place shed]] [guard [robot place gate]]', '["horizon" 1] ["past" 0]');
  const world = YARD.replace('chance 0.3', 'chance 1');
  const walks = (rest: number) => walksAlone(network, world, raising('rest', rest) + raising('guard', 0.6));
  expect([await walks(0.9), await walks(0.55)]).toEqual([
    ['shed', 'gate'],
    ['gate', 'shed'],
  ]);
});

test('after its teacher has fallen idle, it does not stay idle for good', async () => {
  const world = `state
   robot.place hall   robot.lessons 95
sense place
on go [To:]
   need (or (= To shed) (= robot.place shed))
   set robot.place To
every frame
   add robot.lessons -1
   if (> robot.lessons 0)
      suggest go [(if (= robot.place shed) (pick [hall gate]) shed)]
at 10s
   set robot.place hall
`;
  const network = walker('[guard [robot place gate]]', '["horizon" 2]');
  expect(await walksAlone(network, world, raising('guard', 1))).toEqual(['shed', 'gate']);
});

test('loaded, it acts at once, and a component whose wiring has changed starts afresh', async () => {
  const taught = masterplan(`${GUIDE} ${legs()}`, YARD);
  const file = taught('learned.replicode');
  await play(taught(), '--models', file);
  const untaught = (network: string) =>
    masterplan(network, YARD.replace('lessons 90', 'lessons 0'), goalAt('200ms', OPEN))();
  const brief = ['--for', '390ms', '--load', file];
  expect(commandsOf(await play(untaught(`${GUIDE} ${legs('["components" 20]')}`), ...brief))).toEqual([
    '220 (cmd go [shed])',
    '320 (cmd go [gate])',
  ]);
  expect(commandsOf(await play(untaught(`${GUIDE} ${legs()}`), '--for', '390ms'))).toEqual([]);
  const { stdout, stderr } = await command('run', untaught(`${GUIDE} ${legs('["step" 2]')}`), ...brief);
  expect(stdout + stderr).toContain('What legs had learned is left out, since its wiring has changed.');

  const stateIn = () => readFileSync(file, 'utf8').split('; What the faculty mind')[1];
  const saved = stateIn();
  await play(untaught(`${GUIDE} ${legs()}`), '--for', '50ms', '--load', file, '--models', file);
  expect(stateIn()).toBe(saved);
});
