import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Driver } from '../../src/host/runs/driver.ts';
import type { Pause, RunBatch, RunListener, RunOrder, RunRequest } from '../../src/protocol/run.ts';
import { CHATTERBOX, requestFor } from './masterplans.ts';

const drive = async (request: RunRequest, listener: RunListener) => (await Driver.start(request, listener)).drive();

test('a slow window slows the run: one batch at a time, each of bounded size, and no line is lost', async () => {
  const request = requestFor(CHATTERBOX, 2_000_000);
  const batches: RunBatch[] = [];
  let unanswered = 0;
  const end = await drive(request, {
    async progress(batch) {
      expect(++unanswered).toBe(1);
      batches.push(batch);
      await setTimeout(batches.length === 1 ? 1500 : 5);
      unanswered--;
    },
  });
  expect(end.status).toBe('finished');
  expect(Math.max(...batches.map(({ lines }) => lines.length))).toBeLessThanOrEqual(2000);
  const texts = batches.flatMap(({ lines }) => lines.map(({ text }) => text));
  expect(texts.length).toBeGreaterThan(19_000);
  expect(texts).toEqual(texts.map((_text, count) => `tick ${count}`));
});

test('a Masterplan with errors does not start, even if the window asks', async () => {
  const batches: RunBatch[] = [];
  const run = drive(requestFor('(mk.val nobody', 1000), { progress: async (batch) => void batches.push(batch) });
  await expect(run).rejects.toThrow(/^\/seed\.replicode:1:\d+: error: /);
  expect(batches).toEqual([]);
});

test('a goal that has no plan in frame after frame is one line of the console', async () => {
  const seed = `
(mdl [] [(fact (mk.val self role cube 1) T0: T1: 1 1) (fact run T0: T1: ::)] [] [] [stdin drives] 0 1 1 1 1) [[SYNC_ONCE now 0 forever primary nil 1]]
urge:(pgm [] [] [] [(inj [(fact (goal (fact run now (+ now 2s) 1 1) self nil 1) now now 1 1) [SYNC_ONCE now 1 1 primary nil]])] 1) |[]
(ipgm urge [] RUN_ALWAYS 100ms VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]
`;
  const batches: RunBatch[] = [];
  await drive(requestFor(seed, 1000), { progress: async (batch) => void batches.push(batch) });
  expect(batches.flatMap(({ lines }) => lines)).toMatchObject([
    { atUs: 150_000, kind: 'no-plan', text: 'No plan found for self role cube', location: { line: 2 } },
  ]);
});

test('a run steps, runs until a time and goes on to its end, and the window hears of each pause', async () => {
  const orders: RunOrder[] = [
    { kind: 'step', step: 'frame' },
    { kind: 'resume', untilUs: 450_000 },
    { kind: 'step', step: 'reduction' },
    { kind: 'resume', untilUs: null },
  ];
  const pauses = new Map<number, [number, Pause['reason'], string?]>();
  const request = { ...requestFor(CHATTERBOX, 1000), orders: [{ kind: 'step', step: 'reduction' }] } as const;
  const driver = await Driver.start(request, {
    async progress({ pause, nowUs }) {
      if (pause === null || pauses.has(pause.number)) return;
      pauses.set(pause.number, [nowUs / 1000, pause.reason, pause.hits[0]?.bindings.join()]);
      await setTimeout(1);
      driver.steer(orders.shift()!);
    },
  });
  expect(await driver.drive()).toMatchObject({ status: 'finished' });
  expect([...pauses.values()]).toEqual([
    [0, 'step', 'Count,0'],
    [100, 'step', undefined],
    [400, 'time', undefined],
    [500, 'step', 'Count,5'],
  ]);
});
