import { expect, test } from 'vitest';
import { Seed, type DriveOptions } from '../reasoning/test-support.ts';
import { idOf, inject, live } from '../run/control/test-support.ts';
import { DriveHistory } from './drive-history.ts';
import type { TraceEvent } from './event.ts';

function historyOf(events: readonly TraceEvent[]): DriveHistory {
  const history = new DriveHistory();
  for (const event of events) history.add(event);
  return history;
}

function stories(history: DriveHistory): string[] {
  return history.records().map(({ moments }) => moments.map(({ atUs, state }) => `${atUs / 1000} ${state}`).join(', '));
}

function rivals(thrifty: DriveOptions, thriving: DriveOptions, start = 10, obeys = true): DriveHistory {
  const seed = new Seed(600).action('watering', {
    command: 'water bed Dose',
    needs: ['bed moisture Old'],
    gives: ['bed moisture New'],
    forward: ['New:(+ Old Dose)'],
    backward: ['Dose:(- New Old)'],
  });
  if (!obeys) seed.disobedient();
  seed.world([`bed moisture ${start}`]).drive('thrifty', 'bed moisture 20', thrifty);
  return historyOf(seed.drive('thriving', 'bed moisture 42', thriving).run().events);
}

test('only changes are kept, however often a drive is raised', () => {
  expect(stories(rivals({ priority: 0.5 }, { priority: 0.9 }))).toEqual([
    '110 planning, 160 held-back',
    '110 planning, 160 pursued, 200 met',
  ]);
});

test('a moment says which drive won, with what, and against which', () => {
  const history = rivals({ priority: 0.5 }, { priority: 0.9 });
  const [winner, loser] = history.at(160_000);
  expect(winner).toMatchObject({ state: 'pursued', commands: ['(cmd water [bed 32])'] });
  expect(winner?.prevailsOver).toEqual([{ model: loser?.model, rule: 'priority' }]);
  expect(loser).toMatchObject({ priority: 0.5, target: { payload: '(mk.val bed moisture 20)' } });
  expect(history.at(159_999).map(({ state }) => state)).toEqual(['planning', 'planning']);
  expect(history.at(0)).toEqual([]);
});

test.each([
  ['order', {}, 10],
  ['importance', { withinMs: 500 }, 10],
  ['secured', {}, 42],
])('among equals, a drive comes first by %s', (rule, thriving, start) => {
  const statuses = rivals({}, thriving, start, false).at(160_000);
  expect(statuses.flatMap(({ heldBy }) => heldBy?.rule ?? [])).toEqual([rule]);
});

test('a drive below the threshold is ignored', () => {
  const { run, events } = live();
  run.advance(Infinity, 100_000);
  run.apply({ kind: 'group-threshold', group: idOf('primary'), name: 'sln_thr', value: 0.9 });
  run.apply({ kind: 'define', files: { seed: weakened(run.agent.program.textOf('seed')!) } });
  run.advance(Infinity, 300_000);
  run.apply(inject('goal', 'wish', 500_000));
  run.advance(Infinity, 400_000);
  expect(stories(historyOf(events))).toEqual(['300 ignored']);
});

function weakened(text: string): string {
  return text.replace('[stdin drives] 1 1 1 1 1', '[stdin drives] 1 1 0.8 1 1');
}

test('a drive is muted until it is given back, and then has the priority that was set', () => {
  const { run, events } = live();
  const raiseAt = (atUs: number) => {
    run.advance(Infinity, atUs);
    run.apply(inject('goal', 'wish', 500_000));
    run.advance(Infinity, atUs + 90_000);
  };
  raiseAt(100_000);
  run.apply({ kind: 'drive', drive: idOf('wish'), muted: true, priority: null });
  raiseAt(200_000);
  run.apply({ kind: 'drive', drive: idOf('wish'), muted: false, priority: 0.3 });
  raiseAt(300_000);
  const { entity, moments } = historyOf(events).records()[0]!;
  expect(entity).toBe(idOf('wish'));
  expect(moments.slice(0, 4).map(({ state, priority }) => `${state} ${priority}`)).toEqual([
    'planning 1',
    'pursued 1',
    'muted 1',
    'planning 0.3',
  ]);
});
