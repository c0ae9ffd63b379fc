import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Change } from '../../trace/change.ts';
import { runText } from '../test-support.ts';
import { edited, idOf, inject, LAMP, live } from './test-support.ts';

const anyChange = fc.constantFrom<Change | number>(
  inject('fact', '(mk.val lamp light 3)'),
  inject('goal', 'wish', 300_000),
  inject('fact', '(mk.val nobody light 3)'),
  edited('(+ Level 1)', '(+ Level 2)'),
  edited('"saw"', '"noticed"'),
  { kind: 'define', files: { seed: LAMP } },
  { kind: 'group-threshold', group: idOf('primary'), name: 'act_thr', value: 1 },
  { kind: 'group-threshold', group: idOf('primary'), name: 'act_thr', value: 0.2 },
  { kind: 'setting', name: 'max_sim_time_horizon', value: 20_000 },
  { kind: 'drive', drive: idOf('wish'), muted: true, priority: null },
  // How late the real clock finds the agent, in µs.
  15_000,
  230_000,
);

test('the program, the settings and the input log fix the trace, however the run is sliced', () => {
  const script = fc.array(fc.tuple(fc.nat(25), anyChange), { minLength: 1, maxLength: 6 });
  const property = fc.property(script, fc.integer({ min: 1, max: 50 }), (steps, slice) => {
    const { run, events, inputs } = live();
    for (const [jobs, change] of steps) {
      run.advance(jobs);
      if (typeof change === 'number') run.readClock(run.nowUs + change);
      else run.apply(change);
    }
    run.advance(Infinity);
    expect(runText(LAMP, {}, slice, { inputs: JSON.parse(JSON.stringify(inputs)) }).events).toEqual(events);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a run advances to an instant or a job exactly', () => {
  const { run, events } = live();
  run.advance(Infinity, 300_000);
  expect(events).toEqual(runText(LAMP).events.filter(({ atUs }) => atUs <= 300_000));
  expect([run.nowUs, run.nextUs]).toEqual([300_000, 400_000]);
  const { jobs } = run;
  run.advance(7);
  expect(run.jobs).toBe(jobs + 7);
});

test('a replay up to an instant takes no later reading of the clock', () => {
  const first = live();
  first.run.advance(Infinity, 100_000);
  first.run.readClock(180_000);
  const { run } = live(LAMP, { inputs: first.inputs });
  run.advance(Infinity, 150_000);
  expect([run.nowUs, run.nextUs]).toEqual([100_000, 180_000]);
  expect(run.apply(inject('goal', 'wish'))).toMatchObject({ faults: [{ message: 'A replay cannot be changed.' }] });
});

test('what falls due while the agent is behind runs late', () => {
  const { run, probes } = live();
  run.advance(Infinity, 100_000);
  run.readClock(245_000);
  run.advance(Infinity, 245_000);
  expect(probes()).toEqual(['100 saw 0', '245 saw 0']);
});

describe('a bad change is refused and leaves no mark', () => {
  test.each<[Change, RegExp, object?]>([
    [inject('fact', '(mk.val lmap light 3)'), /lmap/, { column: 9, endColumn: 13 }],
    [inject('fact', '(mk.val lmap light 3 1)'), /lmap/, { column: 9, endColumn: 13 }],
    [inject('fact', '(mk.val lamp light X:)'), /X/, { column: 20 }],
    [inject('fact', '(mk.val lamp light (+ 1 2))'), /Write the value/],
    [inject('fact', '(fact lamp now now 1 1)'), /only what the fact says/],
    [inject('fact', ''), /Write one thing/],
    [inject('fact', 'lamp light 3'), /Write one thing/],
    [inject('fact', '12'), /Write one thing/],
    [inject('fact', 'lamp', 0), /length of time/],
    [edited('(+ Level 1)', '(+ Level one)'), /one/, { file: 'seed' }],
    [edited('; A lamp', '; The lamp'), /No state, model or program differs/],
    [edited('light:(ont 1)', 'light:(ont 0)'), /light is no state, model or program/],
    [{ kind: 'setting', name: 'base_period', value: 1 }, /not among the settings/],
    [{ kind: 'setting', name: 'tpx_dsr_thr', value: NaN }, /from 0 to 1/],
    [{ kind: 'group-threshold', group: idOf('lamp'), name: 'sln_thr', value: 1 }, /no such group/],
    [{ kind: 'drive', drive: idOf('primary'), muted: true, priority: null }, /no such drive/],
  ])('%#', (change, message, location) => {
    const { run, events, inputs } = live();
    run.advance(20);
    const fault = { message: expect.stringMatching(message), ...(location && { location }) };
    expect(run.apply(change)).toMatchObject({ status: 'refused', faults: [fault] });
    run.advance(Infinity);
    expect([events, inputs]).toEqual([runText(LAMP).events, []]);
  });
});
