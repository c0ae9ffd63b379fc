import { expect, test } from 'vitest';
import { cut, settingsAt } from '../../src/engine/run/recording/agent/cuts.ts';
import { drives, driveStrip } from '../../src/engine/run/recording/agent/drives.ts';
import { totals } from '../../src/engine/run/recording/agent/totals.ts';
import { views } from '../../src/engine/run/recording/memory-queries.ts';
import { finish } from '../../src/engine/run/sliced.ts';
import { scratch } from '../cli/scratch.ts';
import { opened, recording, recordTarget, runToEnd } from './support.ts';

const recordingOf = (target: string) => opened(recordTarget(target, scratch()('a.mprun')));

test('two drives say which won and why, and the winner its plan', () => {
  const read = recordingOf('test/challenges/tasks/two-drives.replicode');
  expect(drives(read, 0)).toMatchObject([
    { name: 'thriving', modelName: 'tending', status: null },
    { name: 'thrifty', status: null },
  ]);
  const [winner, loser] = drives(read, 290_000);
  expect(winner?.status).toMatchObject({
    state: 'pursued',
    priority: 0.9,
    wants: 'bed’s moisture to be 42',
    plan: ['water(bed, 32)'],
    contests: ['Wins over thrifty: it has a higher priority.'],
  });
  expect(loser?.status).toMatchObject({
    state: 'held-back',
    contests: ['Yields to thriving, which has a higher priority.'],
  });
  expect(driveStrip(read, winner!.model).map(({ state }) => state)).toContain('met');
  expect(driveStrip(read, loser!.model).map(({ state }) => state)).toContain('failed');
});

test('the totals count a drive once, by its latest outcome', () => {
  const read = recordingOf('test/challenges/tasks/two-drives.replicode');
  const outcomes = drives(read, 0).map(({ model }) =>
    driveStrip(read, model).flatMap(({ state }) => (state === 'met' || state === 'failed' ? state : [])),
  );
  expect(outcomes.flat().length).toBeGreaterThan(2);
  expect(outcomes.map((states) => states.at(-1))).toEqual(['met', 'failed']);
  expect(totals(read)).toMatchObject({ drivesMet: 1, drivesFailed: 1 });
});

test('a threshold cuts as the executive does, and names what is nearest under it', () => {
  const path = scratch()('a.mprun');
  const text = [0, 0.3, 0.7, 0.9].map((sln, at) => `thing${at}:(ent 1) [[SYNC_ONCE now ${sln} forever drives nil]]\n`);
  const recorded = recording(path, { text: text.join('') });
  recorded.run.advance(Infinity, 200_000);
  recorded.run.apply({ kind: 'setting', name: 'mdl_inertia_cnt_thr', value: 2 });
  runToEnd(recorded);
  const read = opened(path);
  const group = read.names.idOf('drives')!;
  const question = { atUs: 0, group, of: 'sln', value: 0.7, bins: 2, max: 1 } as const;
  expect(cut(read, { ...question, isInclusive: false })).toMatchObject({
    below: { count: 3, bins: [2, 1] },
    above: { count: 1, bins: [0, 1] },
    nearest: [{ label: 'thing2' }, { label: 'thing1' }],
  });
  expect(cut(read, { ...question, isInclusive: true }).above.count).toBe(2);
  expect([0, 200_000].map((atUs) => settingsAt(read, atUs).mdl_inertia_cnt_thr)).toEqual([6, 2]);
  const page = finish(views(read, { atUs: 0, group, order: 'sln', isReversed: true, sought: 'thing2' }));
  expect(page.items.map(({ under }) => under)).toEqual(['sln_thr', null, null, null]);
  expect(page.found).toEqual({ label: 'thing2', place: 2 });
});

test('models are cut by their ratings at the moment, and views are said in words', () => {
  const read = recordingOf('resources/examples/greenhouse');
  const question = { of: 'cnt', group: null, value: 2, isInclusive: true, bins: 10, max: 10 } as const;
  const cutAt = (atUs: number) => cut(read, { ...question, atUs }).nearest.map(({ words }) => words);
  expect(cutAt(0)).toContain('watering');
  expect(cutAt(read.endUs)).not.toContain('watering');
  const { items } = finish(views(read, { atUs: 390_000, group: read.names.idOf('primary')!, search: 'expects' }));
  expect(items).toContainEqual(
    expect.objectContaining({ kind: 'prediction', words: 'expects tomatoes’ moisture to be 60' }),
  );
});
