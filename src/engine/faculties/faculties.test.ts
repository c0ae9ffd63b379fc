import { expect, test } from 'vitest';
import { listOf, whole } from '../language/faculties/kinds.ts';
import { programOf } from '../language/test-support.ts';
import { WorkProfile } from '../meta/work-profile.ts';
import type { RunOptions } from '../run/contract.ts';
import { createRun } from '../run/create-run.ts';
import { seededRandom } from '../run/random.ts';
import { DEFAULT_SETTINGS } from '../settings/settings.ts';
import { makeClaim } from '../terms/claim.ts';
import { printValue } from '../terms/print.ts';
import { Wildcard, type Value } from '../terms/value.ts';
import type { TraceEvent } from '../trace/event.ts';
import { Faculties } from './faculties.ts';
import type { Faculty, FacultyPart, FacultyPort } from './faculty.ts';

const SEED = `!dfn (stoke : :)
kiln:(ent 1) |[]
heat:(ont 1) |[]
smoke:(ont 1) |[]
stoking:(mdl [] []
   (fact (cmd stoke [K: H:] :) T0: T1: : :)
   (fact (mk.val K: heat H: :) T2: T3: : :)
[]
   T2:(+ T0 80ms)
   T3:(+ T1 100ms)
[]
   T0:(- T2 80ms)
   T1:(- T3 100ms)
[stdin] 1 1 1 1 1) [[SYNC_ONCE now 0 forever primary nil 1]]
own:(icpp_pgm "test_program" |[] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 LIFE primary nil 1]]
!load kiln.world
`;
const WORLD = 'state\n   kiln.heat 20   kiln.smoke 0\nsense heat smoke\non stoke [kiln To:]\n   set kiln.heat To\n';

/** Runs the kiln for half a second, with a faculty that `start` makes. */
function play(start: (port: FacultyPort) => Partial<Faculty<number[]>> | void, life = 'forever', options?: RunOptions) {
  const program = programOf(SEED.replace('LIFE', life), { 'kiln.world': WORLD });
  const events: TraceEvent[] = [];
  const settings = { ...DEFAULT_SETTINGS, run_time: 500, learning: false };
  const run = createRun(program, settings, options ?? { onEvent: (event) => events.push(event) });
  const traffic = { reads: () => [], produces: () => [] };
  const part: FacultyPart<object, readonly number[]> = {
    descriptor: { name: 'test_program', summary: '', settings: {}, state: listOf(whole(0)), ...traffic },
    start: (port) => ({ save: () => [], picture: () => null, ...start(port) }),
  };
  const { executive, reasoning } = run.agent;
  const faculties = new Faculties(program, executive, reasoning, [part], (key) => seededRandom(key));
  const others = executive.memory.controllers.get('icpp_pgm')!;
  executive.memory.controllers.set('icpp_pgm', (view) => faculties.start(view) ?? others(view));
  run.advance(Infinity);
  const { id } = executive.objects.labelled('own')!;
  return { run, events, own: events.filter((event) => 'by' in event && event.by === id) };
}

const reading = (port: FacultyPort, attribute: string, value: Value = Wildcard.ONE) =>
  port.make('mk.val', port.labelled('kiln')!, port.labelled(attribute)!, value);
const inFrame = (frame: number, payload: Value) => makeClaim(false, payload, frame * 100_000, (frame + 1) * 100_000, 1);
const stoke = (port: FacultyPort, to: number) =>
  port.make('cmd', port.models('causes', Wildcard.ONE).map(functionOf)[0]!, [port.labelled('kiln')!, to]);
const functionOf = ({ payloads: [cause] }: { payloads: readonly Value[] }): Value => Object(cause).members[0];

test('a faculty hears what it subscribes to before each of its frames, and only while it has its view', () => {
  const log: string[] = [];
  play((port) => {
    port.on('fact', reading(port, 'heat'), ({ payload }) => log.push(printValue(payload, { brief: true })));
    return { frame: () => void log.push(`frame ${port.nowUs / 1000}`) };
  }, '2');
  expect(log).toEqual(['(mk.val kiln heat 20)', 'frame 20', '(mk.val kiln heat 20)', 'frame 120']);
});

test('what it asserts has its causes, and is not heard back', () => {
  const { events, own } = play((port) => {
    port.on('fact', reading(port, 'heat'), (fact) =>
      port.assert({ ...fact, payload: reading(port, 'heat', 7) }, [fact]),
    );
  });
  const asserted = own.flatMap((event) => (event.kind === 'injected' ? event : []));
  expect(asserted).toHaveLength(5);
  const cause = events.find((event) => event.kind === 'injected' && event.object === asserted[0]?.from?.[0]);
  expect(cause).toMatchObject({ fact: { payload: '(mk.val kiln heat 20)' } });
});

test('its predictions are monitored', () => {
  const settled: boolean[] = [];
  const { own } = play((port) => ({
    frame() {
      if (port.nowUs > 100_000) return;
      for (const heat of [20, 21])
        port.predict(inFrame(1, reading(port, 'heat', heat)), [], (held) => settled.push(held));
    },
  }));
  expect(settled).toEqual([true, false]);
  const told = own.filter(({ kind }) => kind !== 'pictured');
  expect(told.map(({ kind }) => kind)).toEqual(['predicted', 'predicted', 'outcome', 'outcome']);
});

test('the models pursue its goal, and it hears their goal, prediction and outcome', () => {
  const log: string[] = [];
  play((port) => {
    port.on('goal', Wildcard.ONE, ({ payload }) => log.push(`goal ${printValue(payload, { brief: true })}`));
    port.on('prediction', reading(port, 'heat'), ({ afterUs }) => log.push(`predicted for ${afterUs / 1000}`));
    port.onOutcome(reading(port, 'heat'), ({ of, success }) => log.push(`${of} ${success}`));
    const want = () => port.want(inFrame(1, reading(port, 'heat', 90)), [], (met) => log.push(`met ${met}`));
    return { frame: () => (port.nowUs < 100_000 ? want() : undefined) };
  });
  expect(log).toEqual(['goal (cmd stoke [kiln 90])', 'predicted for 100', 'met true', 'prediction true']);
});

test('it can ask the models what a command would do, which leaves no mark, and give the command', () => {
  const foreseen: string[] = [];
  const { events } = play((port) => ({
    frame() {
      if (port.nowUs > 100_000) return;
      for (const { model, payload } of port.foresee(stoke(port, 55))) {
        foreseen.push(`${model.object.name} ${model.successRate} ${printValue(payload, { brief: true })}`);
      }
      port.command(stoke(port, 66), []);
    },
  }));
  expect(foreseen).toEqual(['stoking 1 (mk.val kiln heat 55)']);
  expect(JSON.stringify(events)).not.toMatch(/[ [:]55[\])]/);
  expect(events).toContainEqual(expect.objectContaining({ kind: 'world', attribute: 'heat', value: 66 }));
});

test('it is pictured only for a listener and only when that has changed, and is charged the same either way', () => {
  let asked = 0;
  const start = (port: FacultyPort) => ({
    frame: () => port.spend(10_000),
    picture: () => (asked++, port.spend(1), port.nowUs > 300_000),
  });
  const unheard = play(start, 'forever', { onWork: new WorkProfile() });
  expect(asked).toBe(0);
  const { run, own } = play(start);
  expect(own).toMatchObject([{ picture: false }, { picture: true }]);
  expect(run.work).toBe(unheard.run.work);
  expect(run.work).toBeGreaterThan(50_000);
});
