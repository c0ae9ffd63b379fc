import { describe, expect, test } from 'vitest';
import { Seed } from '../../reasoning/test-support.ts';
import { DEFAULT_SETTINGS } from '../../settings/settings.ts';
import type { Change } from '../../trace/change.ts';
import type { TraceEvent } from '../../trace/event.ts';
import { edited, idOf, inject, LAMP, live } from './test-support.ts';

const TURN = inject('fact', '(cmd move [lamp 1])');
const WISH = inject('goal', 'wish', 200_000);

/** Makes each change at its time in ms, and runs to the end. */
function steered(...script: [number, Change][]): ReturnType<typeof live> {
  const steering = live(LAMP, {}, { ...DEFAULT_SETTINGS, learning: false });
  for (const [atMs, change] of script) {
    steering.run.advance(Infinity, atMs * 1000);
    expect(steering.run.apply(change)).toMatchObject({ status: 'applied' });
  }
  expect(steering.run.advance(Infinity)).toBe('finished');
  return steering;
}

function facts(events: readonly TraceEvent[], kind: 'predicted' | 'command', by?: number): string[] {
  return events.flatMap((event) => {
    const isReal = event.kind === kind && (event.kind === 'command' || (event.footing === 'real' && event.by === by));
    return isReal ? `${event.fact.afterUs / 1000} ${event.fact.payload}` : [];
  });
}

describe('injecting', () => {
  test('a fact reaches the programs, with or without its last threshold', () => {
    const { probes } = steered(
      [100, inject('fact', '(mk.val lamp light 7)')],
      [200, inject('fact', '(mk.val lamp light 8 1)')],
    );
    expect(probes()).toEqual(expect.arrayContaining(['100 saw 7', '200 saw 8']));
  });

  test('a goal on its entity raises a drive', () => {
    expect(facts(steered([200, WISH]).events, 'command')).toEqual(['250 (cmd move [lamp 1])']);
  });
});

describe('editing', () => {
  test('a model takes the place of the old one, and its requirement still enables it', () => {
    const { events } = steered([100, edited('(+ Level 1)', '(* Level 5)')], [200, TURN]);
    expect(facts(events, 'predicted', idOf('turning'))).toEqual(['300 (mk.val lamp light 0)']);
    expect(events.filter(({ kind }) => kind === 'deleted')).toEqual([]);
    const defined = [{ id: idOf('turning'), name: 'turning', how: 'replaced', location: { file: 'seed', line: 6 } }];
    expect(events.find(({ kind }) => kind === 'changed')).toMatchObject({ change: { defined } });
  });

  test('a model that was deleted for failing comes back with its requirement', () => {
    const { events } = steered(
      [100, TURN],
      [200, TURN],
      [300, TURN],
      [500, edited('(+ Level 1)', '(* Level 5)')],
      [600, TURN],
    );
    expect(events).toContainEqual(expect.objectContaining({ kind: 'deleted', model: idOf('can_turn') }));
    expect(facts(events, 'predicted', idOf('turning')).at(-1)).toBe('700 (mk.val lamp light 0)');
  });

  test('the instances of a program go on with its new code, and the old timer ends', () => {
    const { probes } = steered([200, edited('light 0 1) now', 'light 4 1) now')]);
    expect(probes().slice(0, 4)).toEqual(['100 saw 0', '200 saw 0', '300 saw 4', '400 saw 4']);
  });

  test.each(['(ipgm watch', '(ipgm sense'])('what is removed from the text stops: %s', (start) => {
    expect(steered([200, edited(start, `; ${start}`)]).probes()).toEqual(['100 saw 0', '200 saw 0']);
  });

  test('new names and macros can be used by new code and by later injections', () => {
    const more = `!def LOUD "heard"\nbell:(ent 1) |[]\nlisten:(pgm [] [(ptn (fact bell ::) [])] [] [(prb [1 "print" LOUD []])] 1) |[]
(ipgm listen [] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever stdin nil 1]]\n`;
    const { probes } = steered([100, { kind: 'define', files: { seed: LAMP + more } }], [300, inject('fact', 'bell')]);
    expect(probes()).toContain('300 heard');
  });

  test('what only a restart can bring in is named, and the rest is applied', () => {
    const seed = LAMP.replace('"saw"', '"noticed"').replace('light:(ont 1)', 'light:(ont 0)');
    expect(live().run.apply({ kind: 'define', files: { seed } })).toMatchObject({
      defined: [{ name: 'watch' }],
      skipped: [{ message: expect.stringContaining('restart'), location: { line: 3 } }],
    });
  });
});

describe('numbers', () => {
  test("raising a group's activation threshold stops its programs, and lowering it starts them", () => {
    const threshold = (value: number): Change => ({
      kind: 'group-threshold',
      group: idOf('primary'),
      name: 'act_thr',
      value,
    });
    const { probes } = steered([200, threshold(1)], [700, threshold(0.4)]);
    expect(probes().slice(0, 4)).toEqual(['100 saw 0', '200 saw 0', '300 saw 0', '900 saw 0']);
  });

  test('a shorter horizon commits sooner', () => {
    const { events } = steered([100, { kind: 'setting', name: 'max_sim_time_horizon', value: 20_000 }], [200, WISH]);
    expect(facts(events, 'command')).toEqual(['220 (cmd move [lamp 1])']);
  });

  test.each([
    ['thrifty', false, 1],
    ['thriving', true, null],
  ])('the lower of two rival drives is served after a word on %s', (name, muted, priority) => {
    const effect = { gives: ['bed moisture New'], forward: ['New:(+ Old Dose)'], backward: ['Dose:(- New Old)'] };
    const { text } = new Seed(800)
      .action('watering', { command: 'water bed Dose', needs: ['bed moisture Old'], ...effect })
      .world(['bed moisture 10'])
      .drive('thrifty', 'bed moisture 20', { priority: 0.5 })
      .drive('thriving', 'bed moisture 42', { priority: 0.9 });
    const { run, events } = live(text, {}, { ...DEFAULT_SETTINGS, io_device: 'none' });
    run.apply({ kind: 'drive', drive: run.agent.executive.objects.labelled(name)!.id, muted, priority });
    run.advance(Infinity, 200_000);
    expect(facts(events, 'command')).toEqual(['160 (cmd water [bed 10])']);
  });

  test('a muted drive is not pursued until it is heard again', () => {
    const mute = (muted: boolean): Change => ({ kind: 'drive', drive: idOf('wish'), muted, priority: null });
    const { events } = steered([100, mute(true)], [200, WISH], [500, mute(false)], [600, WISH]);
    expect(facts(events, 'command')).toEqual(['650 (cmd move [lamp 1])']);
  });

  test('muting a drive drops the plan that is being made for it', () => {
    const mute: Change = { kind: 'drive', drive: idOf('wish'), muted: true, priority: null };
    const { events } = steered([200, WISH], [210, mute]);
    expect(events.filter(({ kind }) => kind === 'command' || kind === 'outcome')).toEqual([]);
  });
});
