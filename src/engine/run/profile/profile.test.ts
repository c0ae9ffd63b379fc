import { sumBy } from 'es-toolkit';
import { expect, test } from 'vitest';
import { programOf } from '../../language/test-support.ts';
import { DEFAULT_SETTINGS } from '../../settings/settings.ts';
import type { RunOptions } from '../contract.ts';
import { createRun } from '../create-run.ts';
import { finish } from '../sliced.ts';
import { layOutFlame } from './flame.ts';
import { rowsBy, type Profile } from './profile.ts';
import { profileRun } from './profiler.ts';

const program = programOf(`
lamp:(ent 1) [[SYNC_ONCE now 0 forever root nil]]
glow:(ont 1) [[SYNC_ONCE now 0 forever root nil]]
fade:(mdl [] []
   (fact (mk.val lamp glow 1 :) T0: T1: ::)
   (fact (mk.val lamp glow 0 :) T2: T3: ::)
[]
   T2:(+ T0 100ms)
   T3:(+ T1 100ms)
|[]
[stdin] 1 1 1 1 1) [[SYNC_ONCE now 0 forever primary nil 1]]
blink:(pgm [] |[] |[] []
   (inj [(fact (mk.val lamp glow 1 1) now (+ now 100ms) 1 1) [SYNC_ONCE now 1 1 primary nil]])
1) |[]
(ipgm blink [] RUN_ALWAYS 100ms VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever primary nil 1]]
`);

const start = (options: RunOptions) => createRun(program, { ...DEFAULT_SETTINGS, run_time: 1000 }, options);

function profiled(fromUs: number, toUs: number): Profile {
  let ticks = 0;
  return finish(profileRun(start, () => ticks++, { fromUs, toUs }));
}

test('each table accounts for all the work of the run, by name and place', () => {
  const profile = profiled(0, 2_000_000);
  const plain = start({});
  plain.advance(Infinity);
  expect(profile.work).toBe(plain.work);
  for (const rows of [profile.actors, profile.groups, profile.drives, profile.tree.children]) {
    expect(sumBy(rows, ({ work }) => work)).toBe(profile.work);
    expect(sumBy(rows, ({ wallMs }) => wallMs)).toBe(profile.wallMs);
  }
  expect(rowsBy(profile, 'model')).toMatchObject([{ name: 'fade', location: { line: expect.any(Number) } }]);
  expect(rowsBy(profile, 'program').map(({ name }) => name)).toContain('blink');
  expect(JSON.parse(JSON.stringify(profile))).toEqual(profile);
});

test('two stretches add up to the whole', () => {
  const [early, late] = [profiled(0, 399_999).work, profiled(400_000, 2_000_000).work];
  expect(Math.min(early, late)).toBeGreaterThan(0);
  expect(early + late).toBe(profiled(0, 2_000_000).work);
});

test('a flame is as wide as its work, and a zoom gives it the whole width', () => {
  const { tree, work } = profiled(0, 2_000_000);
  const rects = layOutFlame(tree, 'work');
  for (const { frame, width } of rects) expect(width).toBeCloseTo(frame.work / work);
  const zoom = ['primary', 'fade'];
  expect(rects.find(({ path }) => path.join() === zoom.join())?.width).toBeLessThan(1);
  expect(layOutFlame(tree, 'work', { zoom }).map(({ frame, width }) => [frame.title, width])).toEqual([
    ['the run', 1],
    ['primary', 1],
    ['fade', 1],
  ]);
  expect(layOutFlame(tree, 'work', { leastWidth: 2 })).toHaveLength(1);
});
