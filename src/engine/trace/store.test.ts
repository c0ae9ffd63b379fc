import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { TraceEvent } from './event.ts';
import { TraceStore } from './store.ts';

const id = fc.constantFrom(0, 1, 2, 1023, 1024, 5_000_000_000);
const body = fc.oneof(
  fc.record({ kind: fc.constant('program-fired' as const), by: id, from: fc.array(id, { maxLength: 3 }) }),
  fc.record({ kind: fc.constant('injected' as const), object: id, text: fc.constant('x'), group: id }),
  fc.record({ kind: fc.constant('phased-in' as const), model: id }),
);
const trace = fc
  .tuple(fc.nat(50), fc.array(fc.tuple(fc.nat(2), body), { maxLength: 120, size: 'max' }))
  .map(([firstSeq, steps]) => {
    let atUs = 0;
    return steps.map(([stepUs, event], at): TraceEvent => ({ seq: firstSeq + at, atUs: (atUs += stepUs), ...event }));
  });

function storeOf(events: readonly TraceEvent[], chunkLength: number, store = new TraceStore()): TraceStore {
  for (let at = 0; at < events.length; at += chunkLength) store.append(events.slice(at, at + chunkLength));
  return store;
}

test('every lookup gives what a scan gives', () => {
  const property = fc.property(trace, fc.integer({ min: 1, max: 5 }), id, fc.nat(80), fc.nat(130), (...given) => {
    const [events, chunkLength, who, fromUs, toUs] = given;
    const store = storeOf(events, chunkLength);
    const seqs = (holds: (event: TraceEvent) => boolean) => events.filter(holds).map(({ seq }) => seq);
    const inTime = events.filter(({ atUs }) => atUs >= fromUs && atUs <= toUs);
    expect(events.map(({ seq }) => [store.event(seq), store.timeOf(seq)])).toEqual(events.map((e) => [e, e.atUs]));
    expect([store.event(store.firstSeq - 1), store.event(store.endSeq)]).toEqual([undefined, undefined]);
    expect([...store.between(fromUs, toUs)]).toEqual(inTime);
    expect([...store.seqsOfKind('injected')]).toEqual(seqs(({ kind }) => kind === 'injected'));
    expect([...store.seqsOfActor(who)]).toEqual(seqs((e) => ('by' in e ? e.by : 'model' in e && e.model) === who));
    expect([...store.seqsOfConsumers(who)]).toEqual(seqs((e) => e.kind === 'program-fired' && e.from.includes(who)));
    expect(store.introducing(who)).toEqual(events.find((e) => e.kind === 'injected' && e.object === who));
    const kinds = ['phased-in', 'program-fired'] as const;
    expect([...store.select({ fromUs, toUs, kinds })]).toEqual(inTime.filter(({ kind }) => kind !== 'injected'));
    expect([...store.select({ fromUs, toUs, kinds, by: who })]).toEqual(
      inTime.filter((e) => 'by' in e && e.by === who),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

const phased = (seq: number): TraceEvent => ({ seq, atUs: seq, kind: 'phased-in', model: 1 });

test('an index sees each event once, whenever it is first asked for', () => {
  class Seen {
    readonly seqs: number[] = [];
    add({ seq }: TraceEvent): void {
      this.seqs.push(seq);
    }
  }
  const store = storeOf([0, 1, 2].map(phased), 2);
  store.index(Seen);
  expect(storeOf([3, 4].map(phased), 1, store).index(Seen).seqs).toEqual([0, 1, 2, 3, 4]);
});

test('old chunks are let go, and read again when they are needed', () => {
  const store = new TraceStore();
  const reloaded: number[] = [];
  for (let seq = 0; seq < 200; seq++) store.append([phased(seq)], () => (reloaded.push(seq), [phased(seq)]));
  expect([0, 0, 199].map((seq) => store.event(seq)?.seq)).toEqual([0, 0, 199]);
  expect(reloaded).toEqual([0]);
});
