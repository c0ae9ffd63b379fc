import { describe, expect, test } from 'vitest';
import { runText } from '../run/test-support.ts';
import { at, group, HARBOUR, inject, lookout, program } from './test-support.ts';

const probes = (text: string, run_time = 450) => runText(HARBOUR + text, { run_time }).probes;
const seenBy = (host: string, cov: string) => `[[SYNC_ONCE now 0 forever ${host} nil ${cov} 1]]`;
const arrival = (host: string, sln = 1) => inject('(boat 1 1)', { host, sln });

describe('injection', () => {
  test('equal objects are not merged', () => {
    expect(probes(lookout() + at(10, arrival('harbour'), arrival('harbour')))).toEqual([
      '10 harbour 1',
      '10 harbour 1',
    ]);
  });

  test('a salient view that is injected again is not offered again', () => {
    const text = `b1:(boat 1 1) |[]\n${lookout()}${at(10, inject('b1'))}${at(20, inject('b1'))}`;
    expect(probes(text)).toEqual(['10 harbour 1']);
  });

  test('a view that is not salient is offered when a salient one renews it, and again at the update', () => {
    const text = `b1:(boat 1 1) [[SYNC_ONCE now 0 9 harbour nil]]\n${lookout('harbour', 'b.vw.res')}`;
    expect(probes(text + at(210, inject('b1', { res: 5 })))).toEqual(['210 harbour 1 5', '300 harbour 1 4']);
  });

  test("the origin is the injecting program's host", () => {
    expect(probes(lookout('harbour', 'b.vw.org') + at(10, arrival('harbour')))).toEqual(['10 harbour 1 office']);
  });

  test('a host that turns out not to be a group is reported', () => {
    const sender = program('sender', { inputs: '(ptn (crate g: :) [])', prods: arrival('g') });
    const { of } = runText(HARBOUR + sender + at(10, inject('(crate self 1)')));
    expect(of('problem')).toMatchObject([{ severity: 'warning', code: 'host-not-a-group' }]);
  });
});

describe('visibility', () => {
  test('seeing goes one level deep', () => {
    const groups = group('bay', {}, seenBy('harbour', 'COV_OFF')) + group('cove', {}, seenBy('bay', 'COV_OFF'));
    expect(probes(groups + lookout() + lookout('bay') + at(10, arrival('cove')))).toEqual(['10 bay 1']);
  });

  test.each([
    [0.5, 0.25, 0.75, '0.375'],
    [0.25, 0.5, 0.75, '1'],
    [0, 0.5, 0.25, '0.75'],
    [0, 0.5, 0.75, '1'],
    [0.5, 0, 0.25, '0.25'],
  ])('a copy from threshold %d to %d scales saliency %d to %s', (from, to, sln, scaled) => {
    const groups = group('bay', { sln_thr: to }) + group('cove', { sln_thr: from }, seenBy('bay', 'COV_ON'));
    const text = groups + lookout('bay', 'b.vw.sln b.vw.org') + at(10, arrival('cove', sln));
    expect(probes(text)).toEqual([`10 bay 1 ${scaled} cove`]);
  });

  test('a second view of a group is seen, and ends, like any other', () => {
    const show = inject('bay', { res: 2, more: 'COV_OFF 1' });
    const text = group('bay') + lookout() + at(10, show) + at(20, arrival('bay')) + at(220, arrival('bay'));
    expect(probes(text)).toEqual(['20 harbour 1']);
  });

  test('groups that copy each other come to rest', () => {
    const text = group('bay', {}, seenBy('harbour', 'COV_ON')) + lookout() + lookout('bay');
    const show = inject('harbour', { host: 'bay', more: 'COV_ON 1' });
    expect(probes(text + at(10, show) + at(20, arrival('bay')))).toEqual(['20 bay 1', '20 harbour 1']);
  });
});

describe('propagation of saliency', () => {
  /** The first boat gains 0.25 at 100 ms. */
  const moored = (markerViews: string, threshold = 0) => `${group('bay', { sln_thr: 0.5 })}
b1:(boat 1 ${threshold}) [[SYNC_ONCE now 0.625 forever bay nil]]
b2:(boat 2 1) [[SYNC_ONCE now 0.375 forever bay nil]]
(mk.moored b1 b2 0.125) ${markerViews}
${program('raise', { inputs: '(ptn b:(boat 1 :) [])', prods: '(mod [b.vw.sln 0.25])', host: 'bay' })}${lookout('bay')}`;

  test('a change moves one step with each update', () => {
    expect(probes(moored('[[SYNC_ONCE now 0 forever bay nil]]'))).toEqual(['0 bay 1', '300 bay 2']);
  });

  test('it passes through a marker that has no view', () => {
    expect(probes(moored('|[]'))).toEqual(['0 bay 1', '200 bay 2']);
  });

  test('psln_thr holds it back', () => {
    expect(probes(moored('|[]', 0.25))).toEqual(['0 bay 1']);
  });
});
