/** Small, ordinary tasks that OpenAERA cannot do, and two of its own seeds on which it repeats its work without end. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, type TestContext } from 'vitest';
import { nearestClasses } from '../../src/host/target/resolve-target.ts';
import { command, commandsOf, eventsOf } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { readCase, seedOf } from '../conformance/cases.ts';

type Events = ReturnType<typeof eventsOf>;

async function trace(...args: string[]) {
  const { exitCode, stdout, stderr } = await command('run', ...args, '--json');
  expect(exitCode, stderr).toBe(0);
  const events = eventsOf(stdout);
  expect(events.filter(({ kind }) => kind === 'problem')).toEqual([]);
  return events;
}

function runTask(name: string) {
  return trace(path.join(import.meta.dirname, 'tasks', `${name}.replicode`), '--for', '2s');
}

/** The start, in ms, of each reading with this payload. */
function framesWith(events: Events, payload: string) {
  const facts = events.flatMap((event) => (event.kind === 'injected' ? (event.fact ?? []) : []));
  return [
    ...new Set(facts.filter((fact) => fact.payload === payload && !fact.negated).map(({ afterUs }) => afterUs / 1000)),
  ];
}

function deedsOf(events: Events) {
  return commandsOf(events).map((line) => line.replace(/^\d+ \(cmd (\w+) \[\w+(.*)\]\)$/, '$1$2'));
}

test.each([
  ['lift-reopen', ['board', 'shut_doors', 'travel 2', 'open_doors', 'alight']],
  ['lift-fetch', ['shut_doors', 'travel -1', 'open_doors', 'board', 'shut_doors', 'travel 2', 'open_doors', 'alight']],
])('%s delivers the rider', async (name, plan) => {
  const events = await runTask(name);
  expect(deedsOf(events)).toEqual(plan);
  expect(framesWith(events, '(mk.val rider place 3)')).toContain(1900);
});

test('two-drives serves the higher drive and stays there', async () => {
  const events = await runTask('two-drives');
  expect(deedsOf(events)).toEqual(['water 32']);
  const lastSecond = Array.from({ length: 10 }, (_, i) => 1000 + i * 100);
  expect(framesWith(events, '(mk.val bed moisture 42)')).toEqual(expect.arrayContaining(lastSecond));
});

function runPublic(name: string, skip: TestContext['skip'], edit = (text: string) => text) {
  const seed = seedOf(readCase(`public/suite/behaviour/${name}`), skip);
  const classes = nearestClasses(path.dirname(seed)) ?? expect.unreachable(`no classes file above ${seed}`);
  return trace(scratch({ 'seed.replicode': edit(readFileSync(seed, 'utf8')) })('seed.replicode'), '--classes', classes);
}

/** No model says the same twice from the same inputs, and no instant is crowded. */
function expectNoBurst(events: Events) {
  const perInstant = new Map<number, number>();
  for (const { atUs } of events) perInstant.set(atUs, (perInstant.get(atUs) ?? 0) + 1);
  expect(Math.max(...perInstant.values())).toBeLessThan(300);
  const predictions = events.flatMap((event) =>
    event.kind === 'predicted' ? [event.by, event.from[0], event.fact.payload, event.fact.afterUs].join() : [],
  );
  expect(predictions).toEqual([...new Set(predictions)]);
}

test('solution-diversity plans without a burst', async ({ skip }) => {
  const events = await runPublic('solution-diversity', skip);
  expect(deedsOf(events)).toEqual(['open_valve', 'wait', 'wait', 'wait']);
  expectNoBurst(events);
});

test('bathtub-hgs-parallel plans without a burst', async ({ skip }) => {
  const events = await runPublic('bathtub-hgs-parallel', skip);
  expect(deedsOf(events)).toEqual(['open_valve', 'wait', 'wait', 'wait', 'wait', 'wait']);
  expectNoBurst(events);
});

test('bathtub-hgs-parallel with M7 switched on does both tasks at once, without a burst', async ({ skip }) => {
  const withM7 = (text: string) => text.replace(/^;M7:.*\r?\n(;.*\r?\n){5}/m, (model) => model.replaceAll(/^;/gm, ''));
  const events = await runPublic('bathtub-hgs-parallel', skip, withM7);
  expect(deedsOf(events).filter((deed) => deed !== 'wait')).toEqual([
    'open_valve',
    'move -20',
    'move -5',
    'release',
    'grab',
    'move 15',
  ]);
  // The two top-level models share one drive, which the first success ends. So the bath lacks its last wait.
  expect(deedsOf(events).filter((deed) => deed === 'wait')).toHaveLength(4);
  expectNoBurst(events);
});
