import { expect, test } from 'vitest';
import { Seed } from './test-support.ts';

test('a model in another group hears only that group, and reports only to its output groups', () => {
  const told = (group: string) => [`(prb [1 "print" "${group}" []])`];
  const seed = new Seed(500)
    .add('annex:(std_grp 2 0 0 0 []) [[SYNC_ONCE now 0 forever root nil COV_OFF 0]]')
    .model('warming', 'kiln fuel peat', 'kiln heat 700')
    .facts(100, ['kiln fuel peat']).add(`smoking:(mdl [] []
   (fact (mk.val kiln fuel peat :) T0: T1: : :)
   (fact (mk.val kiln heat 800 :) T0: T1: : :)
|[] |[] [world] 0 9 1 1 1) [[SYNC_ONCE now 0 forever annex nil 1]]`);
  const later = '(fact (mk.val kiln fuel peat 1) (+ now 300ms) (+ now 400ms) 1 1)';
  seed.program([], [], [`(inj [${later} [SYNC_ONCE (+ now 300ms) 1 1 annex nil]])`], 'script');
  for (const group of ['senses', 'world']) seed.program(['(mk.rdx ::)'], [], told(group), group);
  expect(seed.run().probes).toEqual(['100 senses', '300 world']);
});
