import { describe, expect, test } from 'vitest';
import { Recording } from '../../src/engine/run/recording/recording.ts';
import type { Outlook } from '../../src/engine/run/recording/timeline/board.ts';
import type { Place } from '../../src/engine/run/recording/timeline/items.ts';
import { TIMELINE_QUERIES as ask } from '../../src/engine/run/recording/timeline/queries.ts';
import { finish } from '../../src/engine/run/sliced.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';
import { Digest } from '../../src/host/runs/digest.ts';
import { scratch } from '../cli/scratch.ts';
import { opened, recordingOfTarget, recordTarget } from './support.ts';

const ALL: Outlook = { filter: '', folded: [], showsSimulated: false };
const FRAME = { fromUs: 0, toUs: 1_000_000, bucketUs: 1024, top: 0, bottom: 100, selected: null };
const START = { lane: '', startUs: 0, seq: -1 };

const example = (name: string) => opened(recordTarget(`resources/examples/${name}`, scratch({})('run.mprun')));
const rowsOf = (recording: Recording, outlook = ALL, frame = {}) =>
  ask.timelineRows(recording, outlook, { ...FRAME, ...frame }).rows;

/** A fact for each payload, a frame apart. */
function sensing(payloads: readonly string[], recording = new Recording(undefined, DEFAULT_SETTINGS)): Recording {
  const events = payloads.map((text, index): TraceEvent => {
    const seq = recording.store.endSeq + index;
    const [atUs, payload] = [seq * 100_000, text.replace(/^not /, '')];
    const fact = {
      id: seq,
      negated: payload !== text,
      payload,
      afterUs: atUs,
      beforeUs: atUs + 100_000,
      confidence: 1,
    };
    return { seq, atUs, kind: 'injected', object: seq, text, group: 0, fact };
  });
  recording.store.append(events);
  return recording;
}

describe('lanes', () => {
  test.each([
    ['ferry', ['delivery', 'Commands', 'Facts', 'van location', 'ferry berth']],
    ['greenhouse', ['thirst', 'Commands', 'Facts', 'tomatoes moisture']],
    ['crane', ['delivery', 'Commands', 'Learning', 'Facts', 'hook bearing', 'hook height']],
  ])('those that tell the story of %s come first', (name, titles) => {
    const rows = rowsOf(example(name));
    expect(rows.slice(0, titles.length).map(({ title }) => title)).toEqual(titles);
    expect(rows.at(-1)?.section).toBe('Constant facts');
  });

  test('a number is a plot with its predictions, and what was simulated shows only on request', () => {
    const recording = example('greenhouse');
    const looks = (outlook: Outlook) =>
      rowsOf(recording, { ...outlook, filter: 'MOIST tom' })[1]?.series.map(
        ({ look, isSimulated, buckets }) =>
          `${isSimulated ? 'simulated ' : ''}${look} ${buckets.map((it) => it[7]).join(' ')}`,
      );
    expect(looks(ALL)).toEqual(['fact 55 50 45 40 60 55 50 45 40 60', 'goal 60 60', 'prediction 60 60']);
    expect(looks({ ...ALL, showsSimulated: true })).toContain('simulated prediction 60 60');
    const readings = ask.timelineReadings(recording, ['value tomatoes moisture', 'Commands'], 399_999);
    expect(readings).toEqual({ 'value tomatoes moisture': '40' });
  });

  test.each([
    ['watering', 'greenhouse', ['Commands', 'tomatoes moisture', 'Goals', 'Outcomes']],
    ['sense', 'crane', ['hook bearing', 'hook height']],
    ['nobody', 'greenhouse', []],
  ])('the items of %s are highlighted', (selected, name, titles) => {
    const rows = rowsOf(example(name), ALL, { selected });
    const lit = rows.filter(({ series }) => series.some(({ buckets }) => buckets.some((bucket) => bucket[4])));
    expect(lit.map(({ title }) => title)).toEqual(titles);
  });

  test('vectors plot each component, and a denial or a symbol is a span', () => {
    const values = ['(vec3 1 -2 3)', '(vec3 4 5 6e-7)', 'lost'].map((value) => `(mk.val arm tip ${value})`);
    const [, row] = rowsOf(sensing([...values, 'not (mk.val arm tip 5)']));
    expect(row).toMatchObject({ height: 2, scale: [-2, 5] });
    expect(row?.series.map(({ look, buckets }) => [look, buckets.at(-1)?.slice(3)])).toEqual([
      ['fact', ['', 0, 4, 4, 4, 5, 5, 5, 6e-7, 6e-7, 6e-7]],
      ['fact', ['lost', 0]],
      ['denied', ['not 5', 0]],
    ]);
  });

  test('a constant fact moves up once it changes, and of many lanes only those asked for are given', () => {
    const recording = sensing(Array.from({ length: 20_000 }, (_, index) => `(mk.val box${index} lid shut)`));
    const titles = (outlook: Outlook, top: number) =>
      rowsOf(recording, outlook, { top, bottom: top + 3 }).map(({ title }) => title);
    expect(titles(ALL, 15_000)).toEqual(['box14999 lid', 'box15000 lid', 'box15001 lid']);
    sensing(['(mk.val box77 lid open)'], recording);
    expect(titles({ ...ALL, folded: ['Constant facts'] }, 0)).toEqual(['Facts', 'box77 lid', 'Constant facts']);
    expect(ask.timelineRow(recording, ALL, 'Facts', 1e9)).toMatchObject({ title: 'box19999 lid', top: 20_001 });
  });

  test('a resolution that no screen has is refused', () => {
    expect(() => rowsOf(sensing([]), ALL, { bucketUs: 1 })).toThrow(/at most 8192 buckets/);
  });
});

describe('items', () => {
  test('steps go through a lane in words, and stop at its ends', () => {
    const recording = example('greenhouse');
    const first = ask.timelineStep(recording, { ...START, lane: 'Commands' }, 1, false)!;
    expect(first).toMatchObject({ startUs: 360_000, actor: { name: 'watering' } });
    expect(first.sentence).toBe('The command water(tomatoes, 20) was carried out.');
    const second = ask.timelineStep(recording, first, 1, false)!;
    expect(ask.timelineStep(recording, second, 1, false)).toBeNull();
    expect(ask.timelineStep(recording, second, -1, false)).toEqual(first);
    expect(ask.timelineItems(recording, first, 0, 860_000)).toEqual({ items: [first, second], total: 2 });
  });

  test('a search counts what it finds, goes both ways and wraps', () => {
    const recording = example('ferry');
    let place: Place = START;
    const find = (direction: 1 | -1, text = 'Command SAIL') => {
      const { item, position, total } = finish(ask.timelineSearch(recording, ALL, text, place, direction));
      place = item ?? place;
      return `${position} of ${total} at ${item?.startUs}`;
    };
    expect([find(1), find(1), find(-1), find(-1), find(1)]).toEqual([
      '1 of 4 at 60000',
      '2 of 4 at 260000',
      '1 of 4 at 60000',
      '4 of 4 at 460000',
      '1 of 4 at 60000',
    ]);
    expect(find(1, 'kraken')).toBe('0 of 0 at undefined');
  });
});

test.each(['ferry', 'crane'])('the console reads the same from the recording of %s as from its run', (name) => {
  const file = scratch({})('run.mprun');
  const { run, finish: end } = recordingOfTarget(`resources/examples/${name}`, '--record', file);
  run.advance(Infinity);
  end('finished');
  const [recording, digest] = [opened(file), new Digest(run.agent)];
  for (const event of recording.store.events()) digest.add(event);
  const { lines } = digest.take(run.nowUs);
  expect(lines.map(({ kind }) => kind)).toContain('drive-met');
  expect(ask.consoleLines(recording, {}).lines).toEqual(lines);
  const passed = lines.filter(({ atUs }) => atUs <= 300_000).length;
  expect(ask.consoleExtent(recording, 300_000)).toEqual({ total: lines.length, passed });
});
