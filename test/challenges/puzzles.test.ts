/** Tasks from the planning literature. The agent has only models of the single moves, and one drive. */
import { expect, test } from 'vitest';
import { commandsIn, outcomesIn, Seed } from '../../src/engine/reasoning/test-support.ts';

/** @returns the commands that met a drive for all the conditions, without their times */
function solve(seed: Seed, start: string[], conditions: string[]) {
  seed.world(start).state('solved', conditions).drive('solve', '(icst solved [] [] : :)', { withinMs: seed.runTimeMs });
  const run = seed.run();
  expect(run.of('problem')).toEqual([]);
  expect(outcomesIn(run, 'drive').join()).toContain('met');
  return commandsIn(run).map((command) => command.replace(/^\d+ /, ''));
}

test('pottery: ten steps, with the door shut twice and opened twice', () => {
  const seed = new Seed(1400)
    .action('opening', { command: 'open', needs: ['kiln door shut', 'kiln heat cold'], gives: ['kiln door ajar'] })
    .action('closing', { command: 'close', needs: ['kiln door ajar'], gives: ['kiln door shut'] })
    .action('loading', { command: 'load', needs: ['kiln door ajar', 'pot place bench'], gives: ['pot place kiln'] })
    .action('unloading', { command: 'unload', needs: ['kiln door ajar', 'pot place kiln'], gives: ['pot place bench'] })
    .action('shaping', { command: 'shape', needs: ['pot place bench', 'pot stage clay'], gives: ['pot stage shaped'] })
    .action('glazing', {
      command: 'glaze',
      needs: ['pot place bench', 'pot stage shaped'],
      gives: ['pot stage glazed'],
    })
    .action('cooling', { command: 'cool', needs: ['kiln heat hot'], gives: ['kiln heat cold'] })
    .action('firing', {
      command: 'fire',
      needs: ['kiln door shut', 'pot place kiln', 'pot stage glazed'],
      gives: ['pot stage fired', 'kiln heat hot'],
    });
  const start = ['kiln door shut', 'kiln heat cold', 'pot place bench', 'pot stage clay'];
  const commands = solve(seed, start, ['pot stage fired', 'pot place bench', 'kiln door shut']);
  expect(commands.slice(0, 3).toSorted()).toEqual(['glaze', 'open', 'shape']);
  expect(commands.slice(3)).toEqual(['load', 'close', 'fire', 'cool', 'open', 'unload', 'close']);
});

test.each([3, 4])('towers of Hanoi with %d discs, in the fewest moves', (count) => {
  const discs = Array.from({ length: count }, (_, i) => `disc${i}`);
  const seed = new Seed(2 ** count * 100 + 300);
  for (const [i, disc] of discs.entries()) {
    const needs = [`${disc} peg From`, 'From beside To', ...discs.slice(0, i).map((smaller) => `${smaller} peg Third`)];
    const given = i === 0 ? [] : ['(<> Third From)', '(<> Third To)'];
    seed.action(`moving_${disc}`, { command: `shift ${disc} To`, needs, given, gives: [`${disc} peg To`] });
  }
  seed.always(['a b', 'a c', 'b a', 'b c', 'c a', 'c b'].map((pegs) => pegs.replace(' ', ' beside ')));
  const all = (peg: string) => discs.map((disc) => `${disc} peg ${peg}`);
  expect(solve(seed, all('a'), all('c'))).toHaveLength(2 ** count - 1);
});

test('wolf, goat and cabbage', () => {
  const seed = new Seed(1100).always(['west faces east', 'east faces west']);
  const perils = [
    ['wolf', 'goat'],
    ['goat', 'cabbage'],
  ];
  for (const cargo of ['nothing', 'wolf', 'goat', 'cabbage']) {
    const aboard = cargo === 'nothing' ? ['farmer'] : ['farmer', cargo];
    seed.action(`ferrying_${cargo}`, {
      command: `ferry ${cargo}`,
      needs: [...aboard.map((who) => `${who} bank From`), 'From faces To'],
      unless: perils.filter((pair) => !pair.includes(cargo)).map((pair) => pair.map((who) => `${who} bank From`)),
      gives: aboard.map((who) => `${who} bank To`),
    });
  }
  const all = (bank: string) => ['farmer', 'wolf', 'goat', 'cabbage'].map((who) => `${who} bank ${bank}`);
  expect(solve(seed, all('west'), all('east')).join().replaceAll('ferry ', '')).toMatch(
    /^goat,nothing,(wolf,goat,cabbage|cabbage,goat,wolf),nothing,goat$/,
  );
});

function blocks() {
  const [held, free] = [['claw holds B'], ['claw holds nothing', 'B top clear']];
  const [lifted, lowered] = [['claw holds B', 'B on claw'], ['claw holds nothing']];
  return new Seed(2000)
    .action('taking', { command: 'take B', needs: [...free, 'B on table'], gives: lifted })
    .action('unstacking', {
      command: 'unstack B',
      needs: [...free, 'B on C', 'C top covered'],
      gives: [...lifted, 'C top clear'],
    })
    .action('dropping', { command: 'drop B', needs: [...held, 'B on claw'], gives: [...lowered, 'B on table'] })
    .action('stacking', {
      command: 'stack B C',
      needs: [...held, 'B on claw', 'C top clear'],
      given: ['(<> B C)'],
      gives: [...lowered, 'B on C', 'C top covered'],
    });
}

test("blocks: Sussman's anomaly", () => {
  const start = [
    'claw holds nothing',
    'a on table',
    'b on table',
    'c on a',
    'a top covered',
    'b top clear',
    'c top clear',
  ];
  const commands = solve(blocks(), start, ['a on b', 'b on c']);
  expect(commands).toEqual(['unstack c', 'drop c', 'take b', 'stack b c', 'take a', 'stack a b']);
});

test('blocks: a tower of five is turned over', () => {
  const tower = ['a on b', 'b on c', 'c on d', 'd on e', 'e on table'];
  const tops = ['a top clear', ...['b', 'c', 'd', 'e'].map((block) => `${block} top covered`)];
  expect(
    solve(blocks(), ['claw holds nothing', ...tower, ...tops], ['e on d', 'd on c', 'c on b', 'b on a']),
  ).toHaveLength(10);
});

test('a dozen independent conditions', () => {
  const seed = new Seed(1600)
    .action('lighting', { command: 'light L', needs: ['L glow off'], gives: ['L glow on'] })
    .action('dousing', { command: 'douse L', needs: ['L glow on'], gives: ['L glow off'] });
  const all = (glow: string) => Array.from({ length: 12 }, (_, i) => `lamp${i} glow ${glow}`);
  expect(solve(seed, all('off'), all('on'))).toHaveLength(12);
});

test('keys and doors, with room for one key in the hand', () => {
  const seed = new Seed(1800)
    .action('walking', {
      command: 'walk To',
      needs: ['me room From', 'From adjoins To', 'To door open'],
      gives: ['me room To'],
    })
    .action('taking', {
      command: 'take K',
      needs: ['K lies R', 'me room R', 'me holds nothing'],
      gives: ['me holds K', 'K lies pocket'],
    })
    .action('unlocking', {
      command: 'unlock To',
      needs: ['me room From', 'From adjoins To', 'K fits To', 'me holds K'],
      gives: ['To door open', 'me holds nothing'],
    })
    .always(['brass fits study', 'iron fits cellar', 'gold fits vault'])
    .always(['study', 'cellar', 'vault'].flatMap((room) => [`hall adjoins ${room}`, `${room} adjoins hall`]));
  const doors = ['hall door open', 'study door locked', 'cellar door locked', 'vault door locked'];
  const start = [
    'me room hall',
    'me holds nothing',
    'brass lies hall',
    'iron lies study',
    'gold lies cellar',
    ...doors,
  ];
  expect(solve(seed, start, ['me room vault', 'vault door open']).join(', ')).toBe(
    'take brass, unlock study, walk study, take iron, walk hall, unlock cellar, walk cellar, take gold, walk hall, unlock vault, walk vault',
  );
});
