import { sortBy } from 'es-toolkit';
import { expect, test } from 'vitest';
import type { Run } from '../../src/engine/run/contract.ts';
import { idOf, inject, LAMP } from '../../src/engine/run/control/test-support.ts';
import { seededRandom } from '../../src/engine/run/random.ts';
import { groups, histogram, views } from '../../src/engine/run/recording/memory-queries.ts';
import type { Recording } from '../../src/engine/run/recording/recording.ts';
import { finish } from '../../src/engine/run/sliced.ts';
import { readControl } from '../../src/engine/terms/control.ts';
import { reading } from '../../src/host/recordings/format.ts';
import { scratch } from '../cli/scratch.ts';
import { EXAMPLES, folderOf } from '../examples/catalogue.ts';
import { opened, recording, recordingOfTarget, runToEnd, SEED } from './support.ts';

const THRESHOLDS = ['sln_thr', 'act_thr', 'vis_thr', 'c_sln', 'c_act', 'low_res_thr', 'sln_chg_prd'] as const;

function held({ agent }: Run): unknown {
  return [...agent.executive.objects.groups].map((group) => [
    group.id,
    THRESHOLDS.map((name) => readControl(group.get(name))),
    [...group.hosted].slice(0, 2000).map((view) => {
      const { object, sync, sln, levelName, level, resilience } = view;
      const res = resilience === Infinity ? null : readControl(resilience);
      return [object.id, sync, readControl(sln), levelName ? readControl(level) : null, res].join();
    }),
  ]);
}

function recalled(read: Recording, atUs: number): unknown {
  return groups(read, atUs).map(({ id, numbers }) => [
    id,
    THRESHOLDS.map((name) => numbers[name]),
    finish(views(read, { atUs, group: id, limit: 2000 })).items.map(({ object, sync, sln, level, res }) =>
      [object, sync, sln, level, res].join(),
    ),
  ]);
}

/** Stops at random moments, and afterwards asks the recording about them in another order. */
function checkMoments(path: string, run: Run, end: () => void, atMoment?: (count: number) => void): void {
  const random = seededRandom(1);
  const moments: { atUs: number; memory: unknown; rank: number }[] = [];
  for (let atUs = 0; moments.length < 12 && run.advance(Infinity, atUs) === 'running';) {
    atMoment?.(moments.length);
    run.advance(Infinity, atUs);
    moments.push({ atUs, memory: held(run), rank: random() });
    atUs += Math.ceil(random() * 16) * 10_000;
  }
  end();
  const read = opened(path);
  expect(moments.length).toBeGreaterThan(0);
  for (const { atUs, memory } of sortBy(moments, ['rank'])) expect(recalled(read, atUs), `at ${atUs}`).toEqual(memory);
}

test.each(EXAMPLES)('memory at any moment of %s is what the executive held', (name) => {
  const path = scratch()('a.mprun');
  const { run, finish: end } = recordingOfTarget(folderOf(name), '--record', path);
  checkMoments(path, run, () => end('interrupted'));
});

const CHURN = `${LAMP}
den:(grp 1 0.5 0 0 1 0 1 0 -0.5 0 4 1 1 0 1 0 0 0 1 0 0 1 1 0 0 1 0 0 0 0 [nil] 1) [[SYNC_ONCE now 0 12 root nil COV_OFF 0]]
moth:(ent 1) [[SYNC_HOLD now 0.9 forever den nil]]
stir:(pgm [] [] [] [
   (inj [(mk.val lamp light (rnd 9) 1) [SYNC_ONCE now 0.8 3 den nil]])
   (inj [lamp [SYNC_PERIODIC now (rnd 1) 4 primary nil]])
   (inj [(grp 1 0 0 0 1 0 1 0 0 0 0 0 1 0 1 0 0 0 1 0 0 1 1 0 0 1 0 0 0 0 [nil] 1) [SYNC_ONCE now 1 3 root nil COV_OFF 0]])
   (mod [this.vw.act -0.03])
   (mod [drives.low_res_thr 1])
   (mod [stdin.sln_chg_prd 1])
   (mod [primary.sln_thr 0.01])] 1) |[]
(ipgm stir [] RUN_ALWAYS 70ms VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]
`;

test('so it is with decay, renewals, groups that come and go, changes by hand, and many keyframes', () => {
  const path = scratch()('a.mprun');
  const { run, flush, finish: end } = recording(path, { text: CHURN, run_time: 2000, budgetBytes: 40_000 });
  const changes = [
    { kind: 'group-threshold', group: idOf('stdin'), name: 'act_thr', value: 0.3 },
    inject('goal', 'wish'),
    { kind: 'define', files: { [SEED]: CHURN.replace('(+ Level 1)', '(+ Level 2)') } },
  ] as const;
  const steer = (count: number): void => {
    const change = changes[count - 2];
    if (change) expect(run.apply(change)).toMatchObject({ status: 'applied' });
    flush();
  };
  checkMoments(path, run, () => end({ status: 'stopped' }), steer);
  const keyframes = reading(path, (file) => [...file.blocks()].filter(({ type }) => type === 'keyframe'));
  expect(keyframes.length).toBeGreaterThan(1);
});

test('views are paged, filtered and counted by value, and a quiet memory is written once', () => {
  const path = scratch()('a.mprun');
  const things = Array.from(
    { length: 10 },
    (_, i) => `thing${i}:(ent 1) [[SYNC_ONCE now 0.${i} forever drives nil]]\n`,
  );
  runToEnd(recording(path, { text: things.join('') }));
  const read = opened(path);
  const at = { atUs: 500_000, group: read.names.idOf('drives')! };
  const page = finish(views(read, { ...at, search: 'THING', order: 'sln', offset: 1, limit: 2 }));
  expect(page).toMatchObject({ total: 10, items: [{ name: 'thing8', sln: 0.8 }, { name: 'thing7' }] });
  expect(histogram(read, { ...at, of: 'sln', bins: 10 })).toEqual([1, 1, 1, 1, 1, 1, 1, 1, 1, 1]);
  expect(histogram(read, { ...at, of: 'act', bins: 2 })).toEqual([0, 0]);
  expect(reading(path, (file) => [...file.blocks()].filter(({ type }) => type === 'keyframe'))).toHaveLength(1);
});

test('a number that a program sets at once shows from that very instant', () => {
  const path = scratch()('a.mprun');
  const text = `turn:(pgm [] [] [] [(mod [drives.low_res_thr 1]) (mod [primary.low_res_thr 1]) (mod [primary.sln_thr 0.25])] 1) |[]
(ipgm turn [] RUN_ALWAYS 70ms VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]\n`;
  runToEnd(recording(path, { text }), 1_000_000);
  const read = opened(path);
  const numbers = (atUs: number, label: string) => groups(read, atUs).find((group) => group.label === label)?.numbers;
  expect([69_999, 70_000, 139_999, 140_000].map((atUs) => numbers(atUs, 'drives')?.low_res_thr)).toEqual([0, 1, 1, 2]);
  expect(numbers(99_999, 'primary')).toMatchObject({ low_res_thr: 1, sln_thr: 0 });
  expect(numbers(100_000, 'primary')).toMatchObject({ low_res_thr: 1, sln_thr: 0.25 });
});
