import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadTarget } from '../../src/cli/load-target.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { loadParts } from '../../src/engine/run/parts.ts';
import { NewsFilter } from '../../src/engine/run/recording/timeline/console-line.ts';
import { pastOf } from '../../src/engine/run/why/test-support.ts';
import { why } from '../../src/engine/run/why/why.ts';
import type { Settings } from '../../src/engine/settings/settings.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';
import type { Shown } from '../../src/engine/trace/shown.ts';
import { PLACES, THINGS } from '../../src/engine/worlds/interview/names.ts';

const { target, program } = loadTarget('resources/examples/interview', {});
await loadParts(program!, target.settings);

/** All four phases, each as short as it can be. */
const BRIEF = { babbling: 6, watching: 1, answering: 1, asking: 1 };

function start(settings: Partial<Settings>) {
  const events: TraceEvent[] = [];
  const world = new Map<string, Shown>();
  const onEvent = (event: TraceEvent): void => {
    events.push(event);
    if (event.kind === 'world') world.set(`${event.thing} ${event.attribute}`, event.value);
  };
  const run = createRun(program!, { ...target.settings, ...settings }, { onEvent });
  const wait = (seconds: number) => run.advance(Infinity, run.nowUs + seconds * 1e6);
  const disturb = (thing: string, attribute: string, value: Shown) =>
    run.apply({ kind: 'disturb', thing, attribute, value });
  return { run, events, world, wait, disturb };
}

describe('after its four phases', () => {
  const { run, events, world, wait, disturb } = start({ seed: 5, scenario: BRIEF });
  wait(20);
  const learned = run.lessons().map(({ name }) => name);
  const looksOf = (thing: string): string =>
    `${String(world.get(`${thing} color`))} ${String(world.get(`${thing} shape`))}`;
  const freePlaces = () => PLACES.filter((place) => !THINGS.some((thing) => world.get(`${thing} position`) === place));
  const say = (sentence: string): void => {
    disturb('user', 'sentence', sentence);
    wait(3.6);
  };

  test('the page counts its constructs rightly, both ways', () => {
    const definitions = run.agent.executive.objects.definitions.filter(({ cls }) => cls.isSchema);
    const speech = definitions.filter(({ site }) => program!.locate(site).file.endsWith('hearing.replicode')).length;
    const [authored, all] = [definitions.length, definitions.length + learned.length];
    const share = (count: number): string => `${Math.round((100 * count) / all)}%`;
    const rows = readFileSync('docs/interview.md', 'utf8').replaceAll(/ +/g, ' ');
    expect([learned.length, authored, speech]).toEqual([16, 4, 2]);
    expect(rows).toContain(`| ${authored - speech} | ${learned.length + speech} | ${share(learned.length + speech)} |`);
    expect(rows).toContain(`| ${authored} | ${learned.length} | ${share(learned.length)} |`);
    for (const name of learned) expect(rows).toContain(name.slice(0, name.lastIndexOf('_')));
  });

  test('a movement for Anna came from the drive, through both learned interview models', () => {
    const requested = events.findIndex((event) => event.kind === 'world' && event.value === 'answering');
    const grab = events
      .slice(requested)
      .find((event) => event.kind === 'command' && event.fact.payload.includes('grab'));
    const { steps } = why(pastOf(program!, events), { seq: grab!.seq }, 1000)!;
    const story = steps.map(({ sentence }) => sentence).join('\n');
    for (const name of [
      'top_level',
      'goal_changes_thanks',
      'goal_works_given_goal',
      'note_wish',
      'grab_hand_changes_attachment',
    ])
      expect(story).toContain(name);
  });

  test('it does what the user says and points at, and knows what "it" is', () => {
    const [first = '', second = ''] = freePlaces();
    disturb('user', 'pointing', first);
    say(`Put the ${looksOf('thing_5')} there.`);
    expect(world.get('thing_5 position')).toBe(first);
    say('take it');
    expect(world.get('own_hand attachment')).toBe('thing_5');
    disturb('user', 'pointing', second);
    say('put it there');
    expect([world.get('thing_5 position'), world.get('own_hand attachment')]).toEqual([second, 'nothing']);
    expect(world.get('self reply') ?? null).toBeNull();
  });

  test('it follows a thing that the user moves meanwhile', () => {
    disturb('user', 'sentence', `take a ${looksOf('thing_2')}`);
    wait(1.1);
    disturb('thing_2', 'position', freePlaces()[0]!);
    wait(2.5);
    expect(world.get('own_hand attachment')).toBe('thing_2');
  });

  test('it says what it has not understood, and does nothing', () => {
    const absent = ['red', 'green', 'blue'].flatMap((color) => [`${color} cube`, `${color} ball`]);
    const missing = absent.find((looks) => !THINGS.map(looksOf).includes(looks))!;
    const seen = events.length;
    say('fetch the cube');
    expect(world.get('self reply')).toMatch(/^I do not know the word fetch\. I understand “take the red cube”/);
    say(`take the ${missing}`);
    expect(world.get('self reply')).toMatch(`I see no ${missing} on the table.`);
    say('put it there');
    expect(world.get('self reply')).toMatch('point at a free place');
    expect(
      events.slice(seen).filter((event) => event.kind === 'command' && event.fact.payload.includes('_hand')),
    ).toEqual([]);
    expect(run.lessons().map(({ name }) => name)).toEqual(learned);
  });

  test('the world refuses what cannot be said or pointed at', () => {
    const refusal = (...change: Parameters<typeof disturb>): string => JSON.stringify(disturb(...change));
    expect(refusal('user', 'sentence', ' ?! ')).toContain('Say 1 to 12 words');
    expect(refusal('user', 'pointing', world.get('thing_1 position')!)).toContain('Choose a free place');
    expect(refusal('thing_2', 'position', freePlaces()[0]!)).toContain("in somebody's hand");
    expect(refusal('anna', 'role', 'observer')).toContain("You can change a thing's position");
  });
});

test('the console says once that there is no plan, and not between every two requests', () => {
  const { events, world, wait } = start({ scenario: { ...BRIEF, answering: 3 } });
  while (world.get('umpire carried_out') !== 3 && wait(1) === 'running');
  expect(world.get('umpire carried_out')).toBe(3);
  const filter = new NewsFilter();
  expect(events.filter((event) => filter.isNews(event) && event.kind === 'no-plan')).toHaveLength(1);
});

test('the example as it opens has the blue cube that its page speaks of', () => {
  const { world, wait } = start({});
  wait(1);
  const looks = THINGS.map((thing) => [world.get(`${thing} color`), world.get(`${thing} shape`)]);
  expect(looks).toContainEqual(['blue', 'cube']);
});

test('the seed varies the things and their places', () => {
  const tables = [1, 2].map((seed) => {
    const { world, wait } = start({ seed });
    wait(0.1);
    return [...world];
  });
  expect(tables[0]).not.toEqual(tables[1]);
});

test('a misspelt scenario is an error', () => {
  const { wait, events } = start({ scenario: { watchng: 0 } });
  expect(wait(1)).toBe('failed');
  expect(events.at(-1)).toMatchObject({ kind: 'problem', message: expect.stringContaining('"watchng"') });
});
