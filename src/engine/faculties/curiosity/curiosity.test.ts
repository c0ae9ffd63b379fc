import { expect, test } from 'vitest';
import { programOf } from '../../language/test-support.ts';
import { createRun } from '../../run/create-run.ts';
import { loadParts } from '../../run/parts.ts';
import { DEFAULT_SETTINGS } from '../../settings/settings.ts';

const PUMP = '(cmd pump [kiln [1 "to" 9]] 1)';
const PUMPING = 'on pump [kiln By:]\n   add kiln.heat By\n';

/** The times in ms at which commands were given, and the warnings. */
async function play(rules: string, { commands = PUMP, settings = '', more = '', forMs = 8000 } = {}) {
  const seed = `!dfn (pump : :)
!dfn (knock :)
kiln:(ent 1) |[]
heat:(ont 1) |[]
flue:(ont 1) |[]
wind:(ont 1) |[]
own:(icpp_pgm "curiosity" [["commands" [${commands}]] ${settings}] RUN_ALWAYS 0us VOLATILE SILENT 1) []
   [SYNC_ONCE now 0 forever primary nil 1]
${more}
!load kiln.world`;
  const world = `state\n   kiln.heat 100   kiln.flue true   kiln.wind 0   kiln.gain 1\nsense heat flue wind\n${rules}`;
  const program = programOf(seed, { 'kiln.world': world });
  await loadParts(program);
  const [times, warnings]: [number[], string[]] = [[], []];
  createRun(
    program,
    { ...DEFAULT_SETTINGS, run_time: forMs },
    {
      onEvent(event) {
        if (event.kind === 'command' || event.kind === 'command-refused') times.push(event.atUs / 1000);
        if (event.kind === 'problem') warnings.push(event.code);
      },
    },
  ).advance(Infinity);
  return { times, warnings, lastMs: times.at(-1) ?? 0 };
}

test('it goes quiet once the effect is predicted, and random babbling does not', async () => {
  const { times, lastMs } = await play(PUMPING);
  expect(times.length).toBeGreaterThan(2);
  expect(lastMs).toBeLessThan(2000);
  expect((await play(PUMPING, { settings: '["strategy" "random"]', forMs: 3000 })).lastMs).toBe(2920);
});

test('a command with no effect is tried twice', async () => {
  expect((await play('on knock [kiln]\n', { commands: '(cmd knock [kiln] 1)' })).times).toHaveLength(2);
});

test('a reading that changes by itself draws no further tries', async () => {
  const calm = await play(PUMPING);
  const windy = await play(`${PUMPING}every frame\n   set kiln.wind (uniform 1000 2000)\n`, { forMs: 4000 });
  expect(windy.times.length).toBeLessThanOrEqual(calm.times.length + 2);
});

test('it gives up on an effect that cannot be learned', async () => {
  const { times, lastMs } = await play('on pump [kiln :]\n   set kiln.heat (uniform 1000 2000)\n');
  expect(times.length).toBeGreaterThanOrEqual(6);
  expect(lastMs).toBeLessThan(4000);
});

test('it wakes when it senses a new situation', async () => {
  const { times } = await play(`${PUMPING}at 5s\n   set kiln.flue false\n`);
  expect(times.find((ms) => ms > 2000)).toBe(5020);
});

test('a recheck finds a change that no reading shows, and sets it exploring again', async () => {
  const rules = 'on pump [kiln By:]\n   add kiln.heat (* By kiln.gain)\n';
  const late = async (change: string) =>
    (await play(rules + change, { settings: '["recheck" 2s]' })).times.filter((ms) => ms > 4000).length;
  expect(await late('')).toBe(2);
  expect(await late('at 4s\n   set kiln.gain -3\n')).toBeGreaterThan(4);
});

const raising = (payload: string) => `duty:(ent 1) |[]
raise:(pgm [] [(ptn (fact (mk.val kiln heat : :) After: Before: ::) [])] [(< After 1s:0ms:0us)] []
   (inj [(fact (goal (fact ${payload} After Before 1 1) self nil 1) After After 1 1) [SYNC_ONCE now 1 1 primary nil]])
1) |[]
(ipgm raise [] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever primary nil 1]]`;

test('it yields while others want commands, but not to a drive that leads to none', async () => {
  const busy = await play(`${PUMPING}on knock [kiln]\n`, { more: raising('(cmd knock [kiln] 1)') });
  expect(busy.times.find((ms) => ms % 100 === 20)).toBe(1420);
  expect((await play(PUMPING, { more: raising('duty') })).times[0]).toBe(320);
});

test('it keeps to its time', async () => {
  expect((await play(PUMPING, { settings: '["from" 1s] ["until" 1300ms]' })).times).toEqual([1020, 1120, 1220]);
});

test('it warns if none of its commands is carried out', async () => {
  expect((await play('on knock [kiln]\n')).warnings).toContain('command-not-sent');
});
