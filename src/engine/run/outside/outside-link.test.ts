import { expect, test } from 'vitest';
import { programOf } from '../../language/test-support.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../settings/settings.ts';
import type { Input } from '../../trace/change.ts';
import type { TraceEvent } from '../../trace/event.ts';
import { createRun } from '../create-run.ts';
import { runText } from '../test-support.ts';
import type { OutsideDevice, OutsidePort, OutsideWorld } from './outside-device.ts';

const said = (events: TraceEvent[]) => events.flatMap((event) => ('message' in event ? event.message : []));

const SOURCE = `
mover:(pgm [] []
   (ptn (fact (mk.val hand position P: :) : : : :) [])
[] []
   (cmd move [hand (+ P 1)] 1)
1) |[]
(ipgm mover [] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]
`;

/** It reports its frame's number, refuses the first move, and cuts those above 2 short. */
function counter(port: OutsidePort): OutsideDevice {
  let frame = 0;
  return {
    tick: () => port.sense('hand', 'position', frame++),
    eject: (_, [hand = null, by]) => (Number(by) > 2 ? [hand, 2] : by === 2),
  };
}

function live(outside: OutsideWorld, settings: Partial<Settings> = {}) {
  const inputs: Input[] = [];
  const events: TraceEvent[] = [];
  const all = { ...DEFAULT_SETTINGS, run_time: 350, ...settings };
  const run = createRun(programOf(SOURCE), all, {
    outside,
    onInput: (input) => inputs.push(input),
    onEvent: (event) => events.push(event),
  });
  return { run, events, replay: () => runText(SOURCE, all, 7, { inputs: JSON.parse(JSON.stringify(inputs)) }) };
}

test('readings, refusals and altered commands replay without the device', () => {
  const { run, events, replay } = live(counter);
  run.advance(Infinity);
  const again = replay();
  expect(again.of('command-refused').map(({ command }) => command)).toEqual(['(cmd move [hand 1])']);
  expect(again.commands.slice(0, 2)).toEqual(['120 (cmd move [hand 2])', '220 (cmd move [hand 2])']);
  expect(again.events).toEqual(events);
});

test.each<Partial<Settings>>([{}, { clock: 'budgeted', capacity: 100 }])(
  'waiting for frames leaves no mark on the trace: %j',
  (clock) => {
    const settings = { run_time: 2000, ...clock };
    let frames = 1;
    const waiting = live((port) => {
      const device = counter(port);
      return {
        ...device,
        tick: () => (expect(frames--).toBeGreaterThan(0), device.tick()),
        waitsFor: (isFrameNext) => (isFrameNext && frames === 0 ? 'a frame' : undefined),
      };
    }, settings);
    while (waiting.run.advance(Infinity) === 'running') {
      expect(waiting.run.waitsFor).toBe('a frame');
      frames++;
    }
    const free = live(counter, settings);
    free.run.advance(Infinity);
    expect(waiting.events).toEqual(free.events);
  },
);

test('notes between two jobs replay in their places, and an error ends the run', () => {
  let outside!: OutsidePort;
  const { run, events, replay } = live((port) => counter((outside = port)));
  outside.note('info', 'listening', 'Listening.');
  run.advance(Infinity, 150_000);
  outside.note('warning', 'lost', 'Lost.');
  run.advance(3);
  outside.note('error', 'gone', 'Gone.');
  expect(run.advance(3)).toBe('failed');
  expect(said(events)).toEqual(['Listening.', 'Lost.', 'Gone.']);
  expect(replay().events).toEqual(events);
});

test('a reading that the sources have no words for is dropped, with one warning', () => {
  const { run, events } = live((port) => ({
    tick() {
      port.sense('foot', 'position', 1);
      port.sense('hand', 'position', { class: 'vec3', members: [1, 2] });
      port.sense('hand', 'position', NaN);
    },
    eject: () => true,
  }));
  run.advance(Infinity);
  expect(said(events)).toEqual([
    'A reading of foot position is dropped, because the sources have nothing labelled foot.',
    'A reading of hand position is dropped, because the number of members of a vec3 is 3, not 2.',
    'A reading of hand position is dropped, because NaN is no number in Replicode.',
  ]);
  expect(events.filter(({ kind }) => kind === 'command')).toEqual([]);
});
