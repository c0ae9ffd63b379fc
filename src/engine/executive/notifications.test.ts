import { expect, test } from 'vitest';
import { runText } from '../run/test-support.ts';
import { at, group, HARBOUR, inject, program, say, type GroupNumbers } from './test-support.ts';

/** When `office` hears of a boat of saliency 0.5 that comes at 10 ms for five updates. */
function notices(marker: string, numbers: GroupNumbers, more = '') {
  const hasChange = marker.endsWith('chg');
  const inputs = `(ptn (mk.${marker} : ${hasChange ? 'by: ' : ''}0) [])`;
  const listener = program('listener', { inputs, prods: say(marker, hasChange ? 'by' : ''), host: 'office' });
  const arrival = at(10, inject('(boat 1 1)', { host: 'bay', sln: 0.5, res: 5 }));
  return runText(HARBOUR + group('bay', numbers) + listener + arrival + more, { run_time: 650 }).probes;
}

test('mk.new tells of an object made during the run, and not of a definition', () => {
  const definition = `b2:(boat 2 1) |[]\n${at(20, inject('b2', { host: 'bay' }))}`;
  expect(notices('new', { ntf_new: 1 }, definition)).toEqual(['10 new']);
});

test('mk.low_res comes at every update that leaves little', () => {
  expect(notices('low_res', { low_res_thr: 3 })).toEqual(['300 low_res', '400 low_res']);
});

test('mk.high_sln comes after so many updates in a row, and the count starts again', () => {
  expect(notices('high_sln', { high_sln_thr: 0.25, sln_ntf_prd: 2 })).toEqual(['200 high_sln', '400 high_sln']);
});

test('a saliency beyond both thresholds counts as low', () => {
  const numbers = { high_sln_thr: 0.25, low_sln_thr: 0.75, sln_ntf_prd: 3 };
  expect([notices('low_sln', numbers), notices('high_sln', numbers)]).toEqual([['300 low_sln'], []]);
});

test('mk.sln_chg comes at update P and then at every (P + 1)th, with the signed change', () => {
  const numbers = { sln_chg_thr: 0.05, sln_chg_prd: 1, dcy_per: -0.5, dcy_prd: 1, dcy_auto: 1 };
  expect(notices('sln_chg', numbers)).toEqual(['100 sln_chg -0.25', '300 sln_chg -0.1875']);
});

test('activation is watched for programs only', () => {
  const idler = program('idler', { prods: '', mode: 'RUN_ONCE 0us STATIC SILENT', host: 'bay', act: 0.25, res: 3 });
  expect(notices('low_act', { low_act_thr: 0.5 }, idler)).toEqual(['100 low_act', '200 low_act']);
});
