import { describe, expect, test } from 'vitest';
import { commandsIn, Seed } from './test-support.ts';

const WAYS_TO_ASK = {
  'a drive': { ask: (seed: Seed) => seed.drive('firing', 'kiln heat hot'), firstMs: 160 },
  'a goal without simulation': { ask: (seed: Seed) => seed.goal('kiln heat hot', 110, 900), firstMs: 110 },
};

describe.each(Object.entries(WAYS_TO_ASK))('lifting a block for %s', (_, { ask, firstMs }) => {
  /** A world that would let the kiln be stoked at any time, so that only the agent's models hold it back. */
  function commandsFor(needs: string[], unless: string[][]) {
    const seed = new Seed(700)
      .action('stoking', { command: 'stoke kiln', needs, unless, gives: ['kiln heat hot'] })
      .action('sweeping', { command: 'sweep kiln', needs: ['kiln flue blocked'], gives: ['kiln flue clear'] })
      .action('drying', { command: 'dry kiln', needs: ['kiln fuel damp'], gives: ['kiln fuel crisp'] })
      .world(['kiln flue blocked', 'kiln fuel damp', 'kiln heat cold']);
    const commands = commandsIn(ask(seed).run()).map((command) => command.split(' '));
    // One command in each frame, from the first.
    expect(commands.map(([ms]) => Math.floor(Number(ms) / 100))).toEqual(commands.map((_, i) => i + 1));
    expect(Number(commands[0]?.[0])).toBe(firstMs);
    return commands.map(([, verb]) => verb);
  }

  describe.each([
    ['with a weak requirement', ['kiln heat cold']],
    ['with strong requirements alone', []],
  ])('%s', (_, needs) => {
    test('one block', () => {
      expect(commandsFor(needs, [['kiln flue blocked']])).toEqual(['sweep', 'stoke']);
    });

    test('two blocks', () => {
      expect(commandsFor(needs, [['kiln flue blocked'], ['kiln fuel damp']])).toEqual(['sweep', 'dry', 'stoke']);
    });

    test('a block of two members, of which one is enough to undo', () => {
      expect(commandsFor(needs, [['kiln flue blocked', 'kiln fuel damp']])).toEqual(['sweep', 'stoke']);
    });
  });
});

test('a goal that is blocked by a strong requirement alone goes on when the block lapses', () => {
  const run = new Seed(600)
    .action('stoking', { command: 'stoke kiln', unless: [['sky weather rain']], gives: ['kiln heat hot'] })
    .steady(['sky weather rain'], 100, 300)
    .goal('kiln heat hot', 110, 900)
    .run();
  expect(commandsIn(run)).toEqual(['310 stoke kiln']);
});

test('a blocked model leaves the goal to one that is not', () => {
  const run = new Seed(400)
    .action('stoking', { command: 'stoke kiln', unless: [['kiln flue blocked']], gives: ['kiln heat hot'] })
    .action('sweeping', { command: 'sweep kiln', needs: ['kiln flue blocked'], gives: ['kiln flue clear'] })
    .action('switching', { command: 'switch kiln', gives: ['kiln heat hot'] })
    .steady(['kiln flue blocked'])
    .goal('kiln heat hot', 110, 900)
    .disobedient()
    .run();
  expect(commandsIn(run)).toEqual(['110 switch kiln']);
});

test('a goal to end something is served step by step without simulation', () => {
  const run = new Seed(600)
    .action('unlocking', { command: 'unlock tap', needs: ['tap lock on'], gives: ['tap lock off'] })
    .action('closing', { command: 'close tap', needs: ['tap lock off'], gives: ['tap flow off'] })
    .world(['tap flow on', 'tap lock on'])
    .goal('not tap flow on', 110, 900)
    .run();
  expect(commandsIn(run)).toEqual(['110 unlock tap', '210 close tap']);
});

test('a command is withdrawn when the prediction that enabled it is refuted, and given again when it can be', () => {
  const run = new Seed(500)
    .action('firing', { command: 'fire', needs: ['kiln heat hot'], gives: ['pot state fired'] })
    .model('warming', 'kiln fuel peat', 'kiln heat hot')
    .facts(100, ['kiln fuel peat'])
    .facts(200, ['kiln heat cold'])
    .facts(300, ['kiln heat hot'])
    .goal('pot state fired', 110, 900)
    .disobedient()
    .run();
  expect(commandsIn(run)).toEqual(['110 fire', '300 fire']);
});

test('no sub-goal is raised for what is already predicted', () => {
  const kiln = (weather: string) =>
    new Seed(200)
      .action('stoking', { command: 'stoke kiln', gives: ['kiln fire lit'] })
      .model('warming', 'kiln fire lit', 'kiln heat hot')
      .model('striking', 'sky weather storm', 'kiln fire lit', { delayMs: 300 })
      .facts(100, [`sky weather ${weather}`])
      .goal('kiln heat hot', 110, 900);
  expect(commandsIn(kiln('calm').run())).toEqual(['110 stoke kiln']);
  expect(commandsIn(kiln('storm').run())).toEqual([]);
});
