import { afterEach, expect, test, vi } from 'vitest';
import { LEARNING_LIMITS } from '../settings/learning-limits.ts';
import { Kiln, live, play, see, trial } from './test-support.ts';

const stoking = trial(1, 'north heat', 200, 'stoke [north 35]', 235);

afterEach(() => vi.restoreAllMocks());

test('a lesson keeps its extractor and its evidence, long after those facts have gone', () => {
  const failure = trial(6, 'north heat', 9, 'stoke [north 1]', 9);
  const lessons = play([stoking, failure], { frames: 100 }).run.lessons();
  const summaries = lessons.map(({ extractor, atUs, evidence }) => [
    extractor,
    atUs,
    evidence.slice(1).map(({ payload }) => payload),
  ]);
  expect(summaries[1]).toEqual([
    'CTPX',
    200_000,
    ['(mk.val north heat 200)', '(cmd stoke [north 35])', '(mk.val north heat 235)'],
  ]);
  expect(summaries[3]).toEqual(['PTPX', 700_000, ['(mk.val north heat 10)']]);
});

test.each([
  ['no-cause', [see(1, 'north heat 1'), see(2, 'north heat 2')]],
  ['no-guard', trial(1, 'north heat', 200, 'stoke [north 35]', 7)],
  ['no-state', trial(1, 'lamp heat', 200, 'stoke [lamp 35]', 235)],
  ['unbound-effect', trial(1, 'north hitched', 'tug', 'press [north]', 'lamp')],
  [
    'already-known',
    [stoking, trial(6, 'north heat', 9, 'stoke [north 1]', 9), trial(11, 'north heat', 5, 'stoke [north 2]', 7)],
  ],
])('a candidate is rejected with the reason %s', (reason, tape) => {
  const rejections = play(tape).run.rejections();
  expect(rejections).toMatchObject([{ extractor: 'CTPX', reason }]);
  expect(rejections[0]?.evidence.at(-1)?.payload).toMatch(/^\(mk.val (north|lamp) /);
});

test('at the limit on what is learned, a candidate is rejected', () => {
  vi.spyOn(LEARNING_LIMITS, 'learned', 'get').mockReturnValue(3);
  const { knows, reasons } = play([stoking, trial(6, 'tug flame', 'dark', 'light [tug]', 'lit')]);
  expect({ knows: knows.length, reasons }).toEqual({ knows: 3, reasons: ['limit'] });
});

test('only the latest rejections are kept', () => {
  const frames = 2.5 * LEARNING_LIMITS.rejections;
  const kiln = new Kiln(
    1,
    (heat) => heat + 7,
    () => 0.5,
  );
  const rejections = live(kiln, { frames }).run.rejections();
  expect(rejections).toHaveLength(LEARNING_LIMITS.rejections);
  expect(rejections.at(-1)?.atUs).toBe(frames * 100_000);
});
