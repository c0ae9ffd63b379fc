import { describe, expect, test } from 'vitest';
import type { Device, DevicePort } from '../../src/engine/executive/device.ts';
import { programOf } from '../../src/engine/language/test-support.ts';
import { LAMP, live } from '../../src/engine/run/control/test-support.ts';
import { Recording } from '../../src/engine/run/recording/recording.ts';
import { WORLD_QUERIES as ask } from '../../src/engine/run/recording/world/queries.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';
import { scratch } from '../cli/scratch.ts';
import { opened, recordTarget } from './support.ts';

const example = (name: string) => opened(recordTarget(`resources/examples/${name}`, scratch({})('run.mprun')));
const rowAt = (recording: Recording, ms: number, search: string) =>
  ask.worldRows(recording, { atUs: ms * 1000, search }).items[0]!;
const claimsAt = (recording: Recording, ms: number, search: string) =>
  rowAt(recording, ms, search).claims.map(({ kind, status, value }) => `${kind} ${status} ${String(value)}`);

function recordingOf(text: string, events: readonly TraceEvent[]): Recording {
  const recording = new Recording(programOf(text), DEFAULT_SETTINGS);
  recording.store.append(events);
  return recording;
}

const TANK = 'tank:(ent 1) |[]\nlevel:(ont 1) |[]\n';

function traceOf(tick: (port: DevicePort, frame: number) => void, frames = 5): readonly TraceEvent[] {
  const device = (port: DevicePort): Device => ({
    tick: () => tick(port, port.nowUs / port.frameUs),
    eject: () => undefined,
  });
  const { run, events } = live(TANK, { device }, { ...DEFAULT_SETTINGS, run_time: 10_000 });
  run.advance(Infinity, frames * 100_000);
  return events;
}

describe('a bundled example', () => {
  test('shows what is sensed, given, predicted and wanted', () => {
    const ferry = example('ferry');
    expect([0, 299, 300].map((ms) => rowAt(ferry, ms, 'ferry berth').value)).toEqual(['yard', 'mainland', 'cape']);
    expect(rowAt(ferry, 0, 'mainland route').sensed).toEqual(['inlet', 'cape']);
    expect(claimsAt(ferry, 280, 'berth')).toEqual(['prediction open cape']);
    expect(claimsAt(ferry, 300, 'berth')).toEqual(['prediction met cape']);
    expect(claimsAt(ferry, 300, 'van')).toEqual(['goal open island']);
    expect(ask.worldMoment(ferry, { atUs: 300_000 }).commands).toMatchObject([{ title: 'sail(ferry, cape)' }]);
    expect(new Map(ask.worldOutline(ferry).commands).get('sail')).toContain('ferry island');
  });

  test('wants the facts of a state that it wants, but not those that it only tries out', () => {
    const crane = example('crane');
    expect(claimsAt(crane, 690, 'height')).toEqual(['goal open 18']);
    expect(claimsAt(crane, 800, 'height')).toEqual(['goal met 18', 'prediction met 18']);
    expect(rowAt(crane, 500, 'height')).toMatchObject({ history: [2, 2, 2, 7, 7, 4], bounds: [[2, 18]] });
  });
});

test('a failure stays in sight for three frames, and a moment looks the same whatever follows it', () => {
  const { run, events } = live();
  run.advance(Infinity, 100_000);
  run.apply({ kind: 'act', command: '(cmd move [lamp 1])' });
  run.advance(Infinity, 600_000);
  const whole = recordingOf(LAMP, events);
  const failed = ['prediction failed 1'];
  expect([150, 200, 499, 500].map((ms) => claimsAt(whole, ms, 'lamp'))).toEqual([
    ['prediction open 1'],
    failed,
    failed,
    [],
  ]);
  for (let atUs = 100_000; atUs < 600_000; atUs += 50_000) {
    const part = recordingOf(
      LAMP,
      events.filter((event) => event.atUs <= atUs),
    );
    expect(ask.worldRows(part, { atUs })).toEqual(ask.worldRows(whole, { atUs }));
  }
});

test('a disturbance overrules what the programs of a world have in store, and shows at once', () => {
  const text = `${TANK}store:(std_grp 2 0 0 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]
(mk.val tank level 50 1) [[SYNC_HOLD now 1 1000 store nil]]
drain:(pgm [] [(ptn Old:(mk.val tank level Level: :) [])] [] [(inj [(fact (mk.val tank level Level 1) now (+ now 100ms) 1 1) [SYNC_PERIODIC now 1 1 stdin nil]]) (set [Old.vw.res 0]) (inj [(mk.val tank level (- Level 1) 1) [SYNC_HOLD (+ now 100ms) 1 1000 store nil]])] 1) |[]
(ipgm drain [] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever store nil 1]]
`;
  const { run, events } = live(text);
  const change = { kind: 'disturb', thing: 'tank', attribute: 'level' } as const;
  run.advance(Infinity, 100_000);
  expect(run.apply({ ...change, value: 'tank' }).status).toBe('refused');
  run.apply({ ...change, value: 20 });
  run.advance(Infinity, 300_000);
  const rows = [100, 200, 300].map((ms) => rowAt(recordingOf(text, events), ms, 'level'));
  expect(rows).toMatchObject([
    { value: 20, sensed: [49] },
    { value: 20, sensed: [20] },
    { value: 19, sensed: [19] },
  ]);
});

test('the truth of a device stands beside what the agent is told', () => {
  const pixels = Array.from({ length: 100 }, (_, at) => at);
  const events = traceOf((port, frame) => {
    if (frame < 3) port.sense(port.labelled('tank')!, port.labelled('level')!, Math.min(frame, 1) / 3);
    port.show('tank', 'level', frame / 3);
    port.show('tank', 'leak', frame < 2 ? true : null);
    pixels[0] = frame;
    port.show('camera', 'pixels', pixels);
  });
  const tank = recordingOf(TANK, events);
  expect(rowAt(tank, 100, 'level')).toMatchObject({ isHidden: false, isMisread: false });
  expect(rowAt(tank, 200, 'level')).toMatchObject({ value: 2 / 3, isMisread: true, lapsedUs: null });
  expect(rowAt(tank, 400, 'level')).toMatchObject({ isMisread: false, lapsedUs: 300_000 });
  expect(rowAt(tank, 100, 'leak')).toMatchObject({ value: true, isHidden: true });
  expect(rowAt(tank, 200, 'leak').value).toBeNull();
  expect(rowAt(tank, 300, 'pixels').value).toEqual(pixels.with(0, 3));
  expect(events.filter((event) => event.kind === 'world' && event.attribute === 'leak')).toHaveLength(2);
});

test('a crowd is paged, and what never changes outlasts the start of a long recording', () => {
  const events = traceOf((port, frame) => {
    if (frame === 0) port.show('wall', 'colour', 'red');
    for (let at = 0; at < 3500; at++) port.show(`ant${at}`, 'position', [at, frame]);
  }, 20);
  const crowd = recordingOf(TANK, events.slice(60_000));
  expect(rowAt(crowd, 2000, 'wall').value).toBe('red');
  const page = ask.worldRows(crowd, { atUs: 2_000_000, offset: 3000, limit: 10 });
  expect([page.total, page.items.length]).toEqual([3501, 10]);
  expect(ask.worldMoment(crowd, { atUs: 2_000_000, onlyPositions: true, search: 'ANT3499' }).items).toMatchObject([
    { value: [3499, 20] },
  ]);
});
