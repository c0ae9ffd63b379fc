import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { programOf } from '../language/test-support.ts';
import { createRun } from '../run/create-run.ts';
import { runText } from '../run/test-support.ts';
import { DEFAULT_SETTINGS } from '../settings/settings.ts';
import type { TraceEvent } from '../trace/event.ts';
import { anyHarbour, at, HARBOUR, inject, lookout, program, say } from './test-support.ts';

const probes = (text: string, run_time = 500) => runText(HARBOUR + text, { run_time }).probes;
const timer = (label: string, tsc: string) =>
  program(label, { prods: say(label), mode: `RUN_ONCE ${tsc} STATIC SILENT`, host: 'office' });

describe('the instant clock', () => {
  test('all that follows from an event is done before the next event of its instant', () => {
    const text = lookout() + at(10, inject('(boat 1 1)')) + timer('second', '10ms');
    expect(probes(text)).toEqual(['10 harbour 1', '10 second']);
  });

  test('initial inputs come first, then timers of MAX_TIME, then those of 0us', () => {
    const text = `${timer('zero', '0us')}${timer('max', 'MAX_TIME')}${lookout()}(boat 1 1) [[SYNC_ONCE 5s:0ms:0us 1 1 harbour nil]]`;
    expect(probes(text)).toEqual(['0 harbour 1', '0 max', '0 zero']);
  });

  test('the first step at or after the end still runs, and no other', () => {
    expect(probes(timer('late', '240ms') + timer('later', '241ms'), 230)).toEqual(['240 late']);
    expect(probes(timer('one', '230ms') + timer('other', '230ms'), 230)).toEqual(['230 one']);
  });

  test('a perf sample counts as that step', () => {
    expect(probes(timer('late', '260ms'), 230)).toEqual([]);
  });

  test('stop ends the run after the other productions of its reduction', () => {
    const { probes, status, run } = runText(HARBOUR + at(10, '(stop [])', say('last')) + at(20, say('never')));
    expect([probes, status, run.nowUs]).toEqual([['10 last'], 'finished', 10_000]);
  });

  test('a perf fact comes in every sampling period', () => {
    const inputs = '(ptn (fact (perf a: b: c: d: :) : end: ::) [])';
    expect(probes(program('meter', { inputs, prods: say('perf', 'a b c d end'), host: 'stdin' }), 550)).toEqual([
      '250 perf 0 0 0 0 0s:500ms:0us',
      '500 perf 0 0 0 0 0s:750ms:0us',
    ]);
  });
});

describe('determinism', () => {
  const dice = program('dice', { prods: say('rolled', '(rnd 100)'), mode: 'RUN_ALWAYS 70ms STATIC SILENT' });

  test('the trace does not depend on how the run is sliced', () => {
    const property = fc.property(anyHarbour, fc.integer({ min: 1, max: 7 }), (text, slice) => {
      expect(runText(text + dice, {}, slice).events).toEqual(runText(text + dice).events);
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });

  test('runs of one program that take turns in a process do not disturb each other', () => {
    const property = fc.property(anyHarbour, (text) => {
      const compiled = programOf(text + dice);
      const traces: TraceEvent[][] = [[], []];
      const runs = traces.map((trace) =>
        createRun(compiled, DEFAULT_SETTINGS, { onEvent: (event) => trace.push(event) }),
      );
      while (runs.map((run, i) => run.advance(3 + i)).includes('running'));
      const alone = runText(text + dice).events;
      expect(traces).toEqual([alone, alone]);
    });
    fc.assert(property, { seed: 2, numRuns: 15 });
  });

  test('the seed alone decides what rnd draws', () => {
    const rolls = (seed: number) => runText(HARBOUR + dice, { seed }).probes;
    expect(rolls(7)).toEqual(rolls(7));
    expect(rolls(7)).not.toEqual(rolls(8));
  });
});
