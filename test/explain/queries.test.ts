import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Seed } from '../../src/engine/reasoning/test-support.ts';
import type { Run } from '../../src/engine/run/contract.ts';
import { askable } from '../../src/engine/run/recording/explain/askable.ts';
import { explain, type Question } from '../../src/engine/run/recording/explain/explain.ts';
import type { Recording } from '../../src/engine/run/recording/recording.ts';
import { finish } from '../../src/engine/run/sliced.ts';
import { opened, recording, runToEnd } from '../recordings/support.ts';

const folder = mkdtempSync(join(tmpdir(), 'explain-'));
afterAll(() => rmSync(folder, { recursive: true }));
let count = 0;

/** A cart is to roll to town. `steer` may change the run, and says whether it goes on to its end. */
function errand(activation: number, steer: (run: Run) => boolean = () => true): Recording {
  const { text } = new Seed(600)
    .action('rolling', { command: 'roll cart', needs: ['cart place home'], gives: ['cart place town'], activation })
    .world(['cart place home'])
    .drive('errand', 'cart place town', { withinMs: 300 });
  const path = join(folder, `${count++}.mprun`);
  const recorded = recording(path, { text, run_time: 600, io_device: 'none' });
  if (steer(recorded.run)) runToEnd(recorded);
  else recorded.finish({ status: 'stopped' });
  return opened(path);
}

const ask = (recorded: Recording, question: Question) => finish(explain(recorded, question));

test('a run offers its names, and what happened first in it', () => {
  const recorded = errand(1);
  const { names, failure, happenings } = askable(recorded, '');
  expect([names.slice(0, 2), failure]).toEqual([['errand', 'roll'], null]);
  expect(happenings.map(({ sentence }) => sentence)).toEqual([
    'The drive errand was met.',
    'obey carried out roll(cart).',
  ]);
  expect(askable(recorded, 'ING_W').names).toEqual(['rolling_works']);
});

test('why of what never happened goes on to why not, and an unknown name gets advice', () => {
  const recorded = errand(0.1);
  expect(askable(recorded, '').failure?.sentence).toBe('The drive errand failed.');
  expect(ask(recorded, { kind: 'why', name: 'rolling' })).toMatchObject({
    absence: expect.stringContaining('never happened'),
    answer: { cause: { reason: 'activation' } },
    differsAtUs: null,
    isPastEnd: false,
  });
  for (const kind of ['why', 'why-not'] as const) {
    expect(ask(recorded, { kind, name: 'erand' })).toEqual({
      kind: 'none',
      reason: expect.stringContaining('"errand"'),
    });
  }
  expect(ask(recorded, { kind: 'why', seq: 1e9 }).kind).toBe('none');
  expect(ask(recorded, { kind: 'not-learned' })).toMatchObject({ answer: { cause: { reason: 'no-auto-focus' } } });
});

test('why not replays the changes that were made by hand, and says when a replay is another run', () => {
  const recorded = errand(1, (run) => {
    const drive = run.agent.program.definitions.find(({ object }) => object.label === 'errand')!.object.id;
    run.advance(Infinity, 50_000);
    return run.apply({ kind: 'drive', drive, muted: true, priority: null }).status === 'applied';
  });
  const question = { kind: 'why-not', name: 'errand' } as const;
  expect(ask(recorded, question)).toMatchObject({ answer: { cause: { reason: 'muted' } }, differsAtUs: null });
  recorded.readInputs = () => [];
  expect(ask(recorded, question)).toMatchObject({ answer: { verdict: 'happened' }, differsAtUs: expect.any(Number) });
});

test('why not replays a stopped run to the end of its last frame, and says what came after the recording', () => {
  const recorded = errand(1, (run) => run.advance(Infinity, 120_000) !== 'running');
  expect(ask(recorded, { kind: 'why-not', name: 'rolling' })).toMatchObject({
    answer: { summary: 'rolling fired at 160 ms.' },
    isPastEnd: true,
    differsAtUs: null,
  });
  expect(ask(recorded, { kind: 'why-not', name: 'errand', atUs: 400_000 })).toMatchObject({
    answer: { summary: expect.stringContaining('before the time asked about') },
  });
});
