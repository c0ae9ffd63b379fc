import { expect, test } from 'vitest';
import { commandsIn, Seed, type DriveOptions } from '../test-support.ts';

const WATERING = {
  command: 'water bed Dose',
  needs: ['bed moisture Old'],
  gives: ['bed moisture New'],
  forward: ['New:(+ Old Dose)'],
  backward: ['Dose:(- New Old)'],
};

function rivals(thrifty: DriveOptions, thriving: DriveOptions, start = 10) {
  const seed = new Seed(800).action('watering', WATERING).world([`bed moisture ${start}`]);
  return commandsIn(
    seed.drive('thrifty', 'bed moisture 20', thrifty).drive('thriving', 'bed moisture 42', thriving).run(),
  );
}

test('of two drives that exclude each other the higher is served, for good', () => {
  expect(rivals({ priority: 0.5 }, { priority: 0.9 })).toEqual(['160 water bed 32']);
  expect(rivals({ priority: 0.9 }, { priority: 0.5 })).toEqual(['160 water bed 10']);
});

test('a higher drive takes over from a lower one that is met', () => {
  expect(rivals({ priority: 0.5 }, { priority: 0.9 }, 20)).toEqual(['160 water bed 22']);
});

test('priority counts for more than a near deadline', () => {
  expect(rivals({ priority: 0.5, withinMs: 200 }, { priority: 0.9 })).toEqual(['160 water bed 32']);
});

test('a lower drive is served once the deadline of the higher has passed', () => {
  const commands = rivals({ priority: 0.5 }, { priority: 0.9, atMs: [110, 210], byMs: 400 });
  expect(commands).toEqual(['160 water bed 32', '460 water bed -22']);
});

test('at equal priority the nearer deadline wins, then the model defined first, and the winner stays', () => {
  expect(rivals({}, { withinMs: 500 })).toEqual(['160 water bed 32']);
  expect(rivals({}, {})).toEqual(['160 water bed 10']);
});

test('at equal priority a drive that is met is left alone', () => {
  expect(rivals({ withinMs: 500 }, {}, 42)).toEqual([]);
});

test('equal drives whose plans undo each other by side effects do not take turns', () => {
  const run = new Seed(900)
    .action('opening', {
      command: 'open pane',
      needs: ['room air stale'],
      gives: ['room air fresh', 'room warmth cold'],
    })
    .action('heating', {
      command: 'heat room',
      needs: ['room warmth cold'],
      gives: ['room warmth warm', 'room air stale'],
    })
    .world(['room air stale', 'room warmth cold'])
    .drive('airy', 'room air fresh')
    .drive('cosy', 'room warmth warm')
    .run();
  expect(commandsIn(run)).toEqual(['160 open pane']);
});

test('a higher drive with no plan holds nobody back', () => {
  const run = new Seed(500)
    .action('lighting', { command: 'light lamp', needs: ['lamp glow off'], gives: ['lamp glow dim'] })
    .world(['lamp glow off'])
    .drive('dazzle', 'lamp glow bright', { priority: 0.9 })
    .drive('read', 'lamp glow dim', { priority: 0.5 })
    .run();
  expect(commandsIn(run)).toEqual(['160 light lamp']);
});

test('a higher drive whose target is on its way is still protected', () => {
  const run = new Seed(400)
    .action('brightening', {
      command: 'charge lamp',
      needs: ['lamp glow off'],
      gives: ['lamp glow bright'],
      delayMs: 400,
    })
    .action('lighting', { command: 'light lamp', needs: ['lamp glow off'], gives: ['lamp glow dim'] })
    .steady(['lamp glow off'])
    .drive('dazzle', 'lamp glow bright', { priority: 0.9 })
    .drive('read', 'lamp glow dim', { priority: 0.5 })
    .run();
  expect(commandsIn(run)).toEqual(['160 charge lamp']);
});

function errand() {
  return new Seed(200)
    .action('wading', { command: 'wade', needs: ['me bank near'], gives: ['me bank far', 'me boots wet'] })
    .action('rowing', { command: 'row', needs: ['me bank near'], gives: ['me bank far'], rating: '0 9 0.8' })
    .action('greasing', { command: 'grease', needs: ['me bank near'], gives: ['me boots greased'] })
    .facts(100, ['me bank near', 'me boots dry'])
    .disobedient();
}

test('a plan goes round what a higher drive wants to avoid', () => {
  const crossing = () => errand().drive('arrive', 'me bank far', { priority: 0.5 });
  expect(commandsIn(crossing().run())).toEqual(['160 wade']);
  expect(commandsIn(crossing().drive('comfort', 'not me boots wet').run())).toEqual(['160 row']);
});

test('a plan does not make a real goal fail', () => {
  const run = errand().goal('me boots greased', 110, 900).drive('arrive', 'me bank far').run();
  expect(commandsIn(run)).toEqual(['110 grease', '160 row']);
  const [harm] = run.of('decided')[0]?.branches[0]?.deadEnds ?? [];
  expect(harm).toMatchObject({ reason: 'forbidden', claim: { payload: '(mk.val me boots greased)' } });
  expect(harm).not.toHaveProperty('drive');
});

test.each([
  ['the higher first', 0.9, ['left', 'red', 'right', 'blue']],
  ['in the order of their models if they are equal', 0.5, ['right', 'blue', 'left', 'red']],
])('two drives that share one hand take turns with it: %s', (_, priority, expected) => {
  const run = new Seed(900)
    .action('moving', {
      command: 'shift To',
      needs: ['claw place From'],
      gives: ['claw place To'],
      backward: ['(<> From To)'],
    })
    .action('pressing', {
      command: 'press B',
      needs: ['B spot P', 'claw place P', 'B state up'],
      gives: ['B state down'],
    })
    .always(['red spot left', 'blue spot right'])
    .world(['claw place middle', 'red state up', 'blue state up'])
    .drive('blue_down', 'blue state down', { priority: 0.5 })
    .drive('red_down', 'red state down', { priority })
    .run();
  expect(commandsIn(run)).toEqual(expected.map((word, i) => `${160 + i * 100} ${i % 2 ? 'press' : 'shift'} ${word}`));
  const deadEnds = run.of('decided').flatMap(({ branches }) => branches.flatMap((branch) => branch.deadEnds));
  expect(deadEnds.find(({ reason }) => reason === 'reserved')).toMatchObject({
    drive: { rule: priority > 0.5 ? 'priority' : 'order' },
  });
});
