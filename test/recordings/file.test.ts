import { spawnSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'es-toolkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { idOf, inject, LAMP } from '../../src/engine/run/control/test-support.ts';
import { EXPORTERS } from '../../src/engine/run/recording/export-events.ts';
import { groups, views } from '../../src/engine/run/recording/memory-queries.ts';
import { INDEXES } from '../../src/engine/run/recording/queries.ts';
import { replay } from '../../src/engine/run/recording/replay.ts';
import { finish } from '../../src/engine/run/sliced.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';
import type { Change } from '../../src/engine/trace/change.ts';
import { encodeBlock, FORMAT_VERSION, newHeader, reading } from '../../src/host/recordings/format.ts';
import { RecordingFile } from '../../src/host/recordings/recording-file.ts';
import { compileRecorded, recordedSources } from '../../src/host/recordings/sources.ts';
import { scratch } from '../cli/scratch.ts';
import { opened, recording, runToEnd, SEED } from './support.ts';

function edit(old: string, text: string): Change {
  return { kind: 'define', files: { [SEED]: LAMP.replace(old, text) } };
}

function steered(path: string, settings: Parameters<typeof recording>[1] = {}): ReturnType<typeof recording> {
  const recorded = recording(path, settings);
  const script = [inject('goal', 'wish', 200_000), edit('wish:(ent 1) |[]', 'wish:(ent 1) |[]\nbulb:(ent 1) |[]')];
  for (const [at, change] of script.entries()) {
    recorded.run.advance(Infinity, (at + 1) * 200_000);
    expect(recorded.run.apply(change)).toMatchObject({ status: 'applied' });
    recorded.flush();
  }
  return runToEnd(recorded);
}

test('a steered run reopens with its events, inputs and names, and replays exactly', () => {
  const path = scratch()('a.mprun');
  const { events } = steered(path);
  const read = opened(path);
  expect([...read.store.events()]).toEqual(events);
  expect(read.readInputs().map(({ change }) => change.kind)).toEqual(['inject', 'define']);
  expect(read.names.describe(idOf('turning'))).toMatchObject({ className: 'mdl', location: { file: SEED, line: 6 } });
  expect(read.names.describe(read.names.idOf('bulb')!)).toMatchObject({ origin: 'edited', location: { line: 5 } });
  expect(finish(replay(read))).toEqual({ same: events.length, difference: null });
});

test('readings of the real clock are replayed', () => {
  const path = scratch()('a.mprun');
  const recorded = recording(path);
  recorded.run.advance(20);
  recorded.run.readClock(345_000);
  const { events } = runToEnd(recorded);
  expect(events.some(({ atUs }) => atUs === 345_000)).toBe(true);
  expect(finish(replay(opened(path)))).toEqual({ same: events.length, difference: null });
});

test('every prefix of a recording opens, gives a prefix of its events, and replays', () => {
  const at = scratch();
  const { events } = steered(at('whole.mprun'));
  const bytes = readFileSync(at('whole.mprun'));
  const edges = reading(at('whole.mprun'), (file) => [...file.blocks()].flatMap(({ end }) => [end - 1, end]));
  const counts = new Set<number>();
  const property = fc.property(fc.nat(bytes.length), (length) => {
    writeFileSync(at('cut.mprun'), bytes.subarray(0, length));
    const file = new RecordingFile(at('cut.mprun'));
    const { endSeq, warning, ending } = file.read();
    expect([warning, ending === null]).toEqual([null, length < bytes.length]);
    expect([...(file.recording?.store.events() ?? [])]).toEqual(events.slice(0, endSeq));
    if (file.recording) expect(finish(replay(file.recording))).toEqual({ same: endSeq, difference: null });
    counts.add(endSeq);
  });
  const examples = [0, 3, 9, 16, 20, ...edges].map((length): [number] => [length]);
  fc.assert(property, { seed: 1, examples, numRuns: examples.length + 30 });
  expect(counts.size).toBeGreaterThan(5);
});

test('a changed byte never gives a wrong event', () => {
  const at = scratch();
  const { events } = steered(at('a.mprun'));
  const bytes = readFileSync(at('a.mprun'));
  let warnings = 0;
  const property = fc.property(fc.integer({ min: 16, max: bytes.length - 1 }), (offset) => {
    writeFileSync(at('b.mprun'), bytes.with(offset, bytes[offset]! ^ 0x10));
    const file = new RecordingFile(at('b.mprun'));
    const { endSeq, warning } = file.read();
    expect([...(file.recording?.store.events() ?? [])]).toEqual(events.slice(0, endSeq));
    if (endSeq < events.length) expect(warning).toMatch(/damaged after byte/);
    if (warning) warnings++;
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
  expect(warnings).toBeGreaterThan(10);
});

test('a reader follows a run that is paused, without being told', async () => {
  const path = scratch()('a.mprun');
  const recorded = recording(path);
  const file = new RecordingFile(path);
  recorded.run.advance(Infinity, 300_000);
  await expect.poll(() => file.read()).toMatchObject({ isLive: true, endUs: 300_000, endSeq: recorded.events.length });
  runToEnd(recorded);
  expect(file.read()).toMatchObject({ isLive: false, ending: { status: 'finished' }, endSeq: recorded.events.length });
});

test('a recording whose writer has died is not live', () => {
  const path = scratch()('a.mprun');
  const { pid } = spawnSync(process.execPath, ['--version']);
  const about = { title: '', seed: SEED, product: '', startedAtMs: Date.now(), settings: DEFAULT_SETTINGS };
  const isLive = (pid: number): boolean => {
    writeFileSync(path, Buffer.concat([newHeader(), encodeBlock('about', 0, { ...about, pid })]));
    return new RecordingFile(path).read().isLive;
  };
  expect([isLive(process.pid), isLive(pid)]).toEqual([true, false]);
});

test('past its budget it keeps the recent past, and still replays', () => {
  const at = scratch();
  const budgetBytes = 40_000;
  const { events } = steered(at('a.mprun'), { budgetBytes, run_time: 20_000 });
  steered(at('whole.mprun'), { run_time: 20_000 });
  expect(statSync(at('whole.mprun')).size).toBeGreaterThan(2 * budgetBytes);
  expect(statSync(at('a.mprun')).size).toBeLessThan(1.05 * budgetBytes);
  const [cut, whole] = [opened(at('a.mprun')), opened(at('whole.mprun'))];
  const { firstSeq } = cut.store;
  expect(cut.startUs).toBeGreaterThan(10_000_000);
  expect([...cut.store.events()]).toEqual(events.slice(firstSeq));
  expect(groups(cut, 19_900_000)).toEqual(groups(whole, 19_900_000));
  expect(finish(replay(cut))).toEqual({ same: events.length - firstSeq, difference: null });
});

test('a folder that cannot be made gives one warning, and the run goes on', () => {
  const { warnings, run } = runToEnd(recording(scratch({ file: '' })('file/a.mprun')));
  expect(warnings).toEqual([
    expect.stringMatching(/^Cannot write .*a\.mprun: .*The run goes on, but it is not recorded/),
  ]);
  expect(run.nowUs).toBe(1_000_000);
});

test('so does a fault half way, and what was written stays', () => {
  const at = scratch({ 'a.mprun.trimming/in-the-way': '' });
  const { warnings, run } = runToEnd(recording(at('a.mprun'), { budgetBytes: 30_000, run_time: 10_000 }));
  expect(warnings).toEqual([expect.stringContaining('the rest of it is not recorded')]);
  expect(run.nowUs).toBe(10_000_000);
  expect(opened(at('a.mprun')).store.endSeq).toBeGreaterThan(0);
});

test('a newer format is refused', () => {
  const path = scratch()('a.mprun');
  runToEnd(recording(path));
  writeFileSync(path, readFileSync(path).with(8, FORMAT_VERSION + 1));
  expect(() => opened(path)).toThrow('it has format version 2, and this Masterplan Workbench reads up to 1');
});

test('the recorded library is compiled, not the one of this version', () => {
  const text = '(fact relic 0s:0ms:0us 0s:0ms:0us 1 1) |[]\n';
  const sources = recordedSources({ seed: SEED, classes: null, load: [], sources: { [SEED]: { text } } });
  const name = 'bundled:user.classes.replicode';
  const library = { ...sources.library, [name]: `${sources.library[name]}\nrelic:(ent 1) |[]\n` };
  expect(compileRecorded(sources).program).toBeUndefined();
  expect(compileRecorded({ ...sources, library }).diagnostics).toEqual([]);
});

// Once released, a fixture is never made again. Until then: WRITE_FIXTURE=1 npx vitest run test/recordings/file
// A later build may run its sources differently, so nothing here replays it or names the time of an event.
test.each(range(1, FORMAT_VERSION + 1))('a recording of format version %i opens', (version) => {
  const path = join(import.meta.dirname, `version-${version}.mprun`);
  if (process.env.WRITE_FIXTURE === '1' && version === FORMAT_VERSION) steered(path);
  expect(readFileSync(path).readUInt32LE(8)).toBe(version);
  const file = new RecordingFile(path, INDEXES);
  expect(file.read()).toMatchObject({ progress: 1, warning: null });
  const read = file.recording!;
  expect(read).toMatchObject({ endUs: 1_000_000, ending: { status: 'finished' }, changes: { length: 2 } });
  expect(read.program).toBeDefined();
  const [command] = read.store.select({ fromUs: 0, toUs: read.endUs, kinds: ['command'] });
  expect(command).toMatchObject({ fact: { payload: '(cmd move [lamp 1])' } });
  const { items } = finish(views(read, { atUs: 0, group: read.names.idOf('primary')!, className: 'cst' }));
  expect(items).toMatchObject([{ name: 'lit' }]);
  for (const exporter of Object.values(EXPORTERS))
    expect([...exporter(read)].join('')).toContain('(cmd move [lamp 1])');
});
