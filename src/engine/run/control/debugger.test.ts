import { expect, test } from 'vitest';
import type { Change } from '../../trace/change.ts';
import { runText } from '../test-support.ts';
import { BREAK_EVENTS, type Breakpoints, type Hit, type Place } from './breakpoint.ts';
import { Debugger, type Awaited } from './debugger.ts';
import { inject, LAMP, live } from './test-support.ts';

const WISH = inject('goal', 'wish', 200_000);

/** As the window would give it after two lines were typed above. */
function placeOf(start: string): Place {
  const lines = LAMP.split('\n');
  const at = lines.findIndex((line) => line.startsWith(start));
  return { file: 'seed', line: at + 3, heading: lines[at] ?? '' };
}

/** Makes the change at 200 ms, and continues from each pause to the end. */
function debugged(breakpoints: Partial<Breakpoints>, change: Change = WISH, awaited?: Awaited) {
  const { run, events, inputs } = live(LAMP, { onEvent: (event) => watcher.see(event) });
  const watcher = new Debugger(run.agent);
  watcher.breakAt({ places: [], events: [], ...breakpoints });
  watcher.await(awaited);
  const hits: (Hit & { atMs: number })[] = [];
  const runTo = (untilUs: number): void => {
    do {
      run.advance(Infinity, untilUs);
      hits.push(...watcher.takeHits().map((hit) => ({ ...hit, atMs: run.nowUs / 1000 })));
    } while (run.agent.executive.scheduler.isHalted);
  };
  runTo(200_000);
  run.apply(change);
  runTo(Infinity);
  return { hits, events, inputs };
}

test('a state shows its bindings, inputs and instance', () => {
  expect(debugged({ places: [placeOf('lit:')] }).hits[0]).toMatchObject({
    atMs: 100,
    name: 'lit',
    location: { line: 5 },
    bindings: [
      ['Lamp', 'lamp'],
      ['Level', '0'],
      ['T0', '0s:100ms:0us'],
      ['T1', '0s:200ms:0us'],
    ],
    inputs: ['(mk.val lamp light 0) from 100 to 200 ms'],
    products: [expect.stringContaining('(icst lit [] [lamp 0]')],
  });
});

test('a breakpoint in another Masterplan’s file does not pause this one, though the label is the same', () => {
  expect(debugged({ places: [{ ...placeOf('lit:'), file: 'other' }] }).hits).toEqual([]);
});

test('a model pauses when its plan is committed and when it predicts, but not within the simulation', () => {
  const { hits } = debugged({ places: [placeOf('turning:')] });
  expect(hits.map(({ atMs, deed }) => `${atMs} ${deed}`)).toEqual(['250 raised a goal', '250 made a prediction']);
  expect(hits[1]?.bindings).toContainEqual(['Next', '1']);
});

test.each(['watch:', '(ipgm watch'])('a program is found by its own line or that of its instance: %s', (start) => {
  const [first] = debugged({ places: [placeOf(start)] }).hits;
  expect(first).toMatchObject({ atMs: 100, kind: 'program', name: 'watch', bindings: [['Seen', '0']] });
});

test('a failed prediction, a lesson and a failed drive each pause the run', () => {
  const deeds = BREAK_EVENTS.map((event) => [...new Set(debugged({ events: [event] }).hits.map(({ deed }) => deed))]);
  expect(deeds).toEqual([['made a prediction that failed'], ['was learned'], ['did not meet its drive']]);
  expect(debugged({ events: ['prediction-failed'] }).hits[0]).toMatchObject({
    inputs: [expect.stringContaining('(cmd move [lamp 1])'), expect.stringContaining('(mk.val lamp light 0)')],
    products: [expect.stringContaining('(mk.val lamp light 1)')],
  });
});

test('a step to the next command pauses at each', () => {
  expect(debugged({}, WISH, 'command').hits).toMatchObject([{ atMs: 250, name: '(cmd move [lamp 1])' }]);
});

test('pausing at every reduction leaves the trace as it is', () => {
  const { hits, events, inputs } = debugged({ events: BREAK_EVENTS }, WISH, 'reduction');
  expect(hits.slice(0, 4).map(({ name }) => name)).toEqual(['sense', 'lit', 'watch', 'can_turn']);
  expect(events).toEqual(runText(LAMP, {}, 10_000, { inputs }).events);
});
