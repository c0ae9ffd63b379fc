import { stepsOf } from './steps.ts';
import { expect, test } from 'vitest';
import { ponds } from '../../bench/workloads/kinds.ts';
import { busy, HELD } from '../../bench/workloads/long-lives.ts';
import { programOf } from '../../src/engine/language/test-support.ts';
import { program } from '../../src/engine/reasoning/test-text.ts';
import { inject, LAMP, live } from '../../src/engine/run/control/test-support.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';
import { start } from './start.ts';

const STALLS = [1000, 1050].flatMap((atMs) => [130, 250, 700].map((forMs) => ({ atMs, forMs })));

test.for(STALLS)('a stall of $forMs ms at $atMs ms teaches nothing, and the predictions go on', ({ atMs, forMs }) => {
  const events: TraceEvent[] = [];
  const { run, finish } = start(
    (writer) => ponds(writer, writer.clockedWorld(), 5, 30),
    { clock: 'real' },
    { onEvent: (event) => events.push(event) },
  );
  run.advance(Infinity, 1000 * atMs - 1);
  run.advance(8, 1000 * atMs);
  run.readClock(1000 * (atMs + forMs));
  finish();
  expect(events.filter(({ kind }) => kind === 'learned')).toEqual([]);
});

test('frames take no more steps for a stall before them, though it changes the order of readings and axioms', () => {
  const { run, until } = start((writer) => busy(writer, 200, 200, 1), { clock: 'real' });
  until(2);
  const before = stepsOf(() => until(3));
  run.advance(Infinity, 399_999);
  run.advance(300, 400_000);
  run.readClock(570_000);
  until(8);
  expect(stepsOf(() => until(9)) / before).toBeLessThan(1.15);
});

test('with no stall, the busy agent predicts every reading of its sample', () => {
  start((writer) => busy(writer, 20, 20, 2), { clock: 'real' }).finish();
});

test('an agent that starts each frame a little late still predicts what its commands do', () => {
  const heldAtUs: number[] = [];
  const onEvent = (event: TraceEvent) => event.kind === 'probe' && event.text === HELD && heldAtUs.push(event.atUs);
  const { run } = start((writer) => busy(writer, 20, 20, 2), { clock: 'real' }, { onEvent });
  for (let startUs = 200_000; startUs < 2_000_000; startUs += 100_000) {
    run.advance(Infinity, startUs - 1);
    // The first delay is a stall, after which the world's turn comes before the updates of the groups.
    for (const lateUs of startUs === 200_000 ? [0, 170_000] : [0, 15_000, 30_000]) {
      run.readClock(startUs + lateUs);
      run.advance(lateUs === 0 ? 5 : 100, startUs + lateUs);
    }
  }
  run.advance(Infinity);
  expect(heldAtUs.filter((atUs) => atUs >= 1_000_000 && atUs < 2_000_000)).toHaveLength(150);
});

const REAL = { ...DEFAULT_SETTINGS, clock: 'real' } as const;

test.for([
  { untilMs: 350, probes: ['400 denied'] },
  { untilMs: 480, probes: [] },
])('a goal that times out fails, but only an agent that kept up denies its target: $untilMs', ({ untilMs, probes }) => {
  const unseenLamp = LAMP.replace(/\(ipgm sense.*\n/, '');
  const denial = program(
    'denial',
    ['(|fact (mk.val lamp light 1 :) ::)'],
    [],
    ['(prb [1 "print" "denied" []])'],
    'stdin',
  );
  const agent = live(unseenLamp + denial, {}, { ...REAL, run_time: 900 });
  agent.run.advance(Infinity, 100_000);
  agent.run.apply(inject('goal', 'wish', 300_000));
  agent.run.advance(Infinity, 350_000);
  agent.run.readClock(1000 * untilMs);
  agent.run.advance(Infinity);
  expect(agent.events).toContainEqual(expect.objectContaining({ kind: 'outcome', of: 'goal', success: false }));
  expect(agent.probes()).toEqual(probes);
});

test('a law outlasts stalls that put its command in the wrong frame', () => {
  const cue = '(inj [(mk.val pot cue 1 1) [SYNC_ONCE (+ After 30ms) 1 1 primary nil]])';
  const seed = [
    '!load std.replicode\n!dfn (stoke :)\npot:(ent 1) |[]\nheat:(ont 1) |[]\ncue:(ont 1) |[]',
    program('wait', ['(fact (mk.val pot heat : :) After: ::)'], [], [cue], 'primary'),
    program('babble', ['(mk.val pot cue ::)'], [], ['(cmd stoke [(rnd 10)] 1)'], 'primary'),
  ];
  const world = 'state pot.heat 0\nsense pot.heat\non stoke [Amount:]\n   set pot.heat (+ pot.heat Amount)\n';
  const events: TraceEvent[] = [];
  const settings = { ...REAL, run_time: 5000, law_extractor: true, chained_predictions: false };
  const run = createRun(programOf(seed.join('\n'), { 'w.world': world }), settings, { onEvent: (e) => events.push(e) });
  for (let atMs = 1010; atMs < 4500; atMs += 100) {
    run.advance(Infinity, 1000 * atMs);
    run.readClock(1000 * (atMs + 100));
  }
  run.advance(Infinity);
  const changes = events.filter(({ kind }) => kind === 'learned' || kind === 'deleted');
  expect(changes.map(({ kind, atUs }) => `${kind} at ${atUs / 1000}`)).toEqual(['learned at 200', 'learned at 200']);
});
