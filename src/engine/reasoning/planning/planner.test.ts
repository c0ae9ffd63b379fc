import { describe, expect, test } from 'vitest';
import { commandsIn, Seed, timeline } from '../test-support.ts';
import type { Action } from '../test-text.ts';

function hop(from: string, to: string, successRate = 1): Action {
  return {
    command: `hop ${from} ${to}`,
    needs: [`frog pad ${from}`],
    gives: [`frog pad ${to}`],
    rating: `0 9 ${successRate}`,
  };
}

function firstHop(...hops: Action[]) {
  const seed = new Seed(200);
  for (const [i, action] of hops.entries()) seed.action(`hopping${i}`, action);
  return commandsIn(seed.facts(100, ['frog pad a']).drive('home', 'frog pad z').run());
}

describe('the choice among plans', () => {
  test('goes by the product of the success rates along the whole plan', () => {
    const [risky, safe] = [
      [hop('a', 'b', 0.6), hop('b', 'z')],
      [hop('a', 'c', 0.9), hop('c', 'd'), hop('d', 'z', 0.9)],
    ];
    expect(firstHop(...risky, ...safe)).toEqual(['160 hop a c']);
  });

  test('passes over a single step that is less sure than a detour', () => {
    expect(firstHop(hop('a', 'z', 0.75), hop('a', 'b', 0.9), hop('b', 'z'))).toEqual(['160 hop a b']);
  });

  test('on a tie takes the fewest backward steps', () => {
    expect(firstHop(hop('a', 'b'), hop('b', 'c'), hop('c', 'z'), hop('a', 'd'), hop('d', 'z'))).toEqual([
      '160 hop a d',
    ]);
  });

  test('and then the model defined first', () => {
    expect(firstHop(hop('a', 'c'), hop('a', 'b'), hop('b', 'z'), hop('c', 'z'))).toEqual(['160 hop a c']);
  });

  test('does not count on the less confident of two conflicting effects', () => {
    const slip = (successRate: number) => ({ ...hop('a', 'b', successRate), gives: ['frog pad water'] });
    expect(firstHop(hop('a', 'b', 0.7), slip(0.6), hop('b', 'z'))).toEqual(['160 hop a b']);
    expect(firstHop(slip(0.9), hop('a', 'b', 0.7), hop('b', 'z'))).toEqual([]);
  });
});

describe('a strong requirement in a plan', () => {
  function canal(channels: string[], shoals: string[]) {
    const crossing = { command: 'cross B To', needs: ['B berth From', 'From channel To'], gives: ['B berth To'] };
    return new Seed(600)
      .action('crossing', { ...crossing, unless: [['B berth From', 'From shoal To']] })
      .always([...channels.map((ends) => ends.replace(' ', ' channel ')), ...shoals])
      .world(['barge berth wharf'])
      .drive('delivery', 'barge berth mill')
      .run();
  }

  test('that blocks the last step now leads to a detour', () => {
    const run = canal(['wharf mill', 'wharf lock', 'lock mill'], ['wharf shoal mill']);
    expect(commandsIn(run)).toEqual(['160 cross barge lock', '260 cross barge mill']);
  });

  test('that blocks only in simulation shows in the trace, once for each simulation', () => {
    const channels = ['wharf weir', 'wharf pool', 'weir mill', 'pool mill', 'wharf lock', 'lock basin', 'basin mill'];
    const run = canal(channels, ['weir shoal mill', 'pool shoal mill']);
    expect(commandsIn(run)).toEqual(['160 cross barge lock', '260 cross barge basin', '360 cross barge mill']);
    expect(run.of('required', 'crossing_fails_1')).toMatchObject([
      { atUs: 160_000, footing: 'simulated', fact: { negated: true } },
    ]);
  });
});

test('a condition that holds now is brought about again after an earlier step has undone it', () => {
  const run = new Seed(700)
    .action('shutting', { command: 'shut', needs: ['oven door open'], gives: ['oven door closed'] })
    .action('opening', { command: 'open', needs: ['oven door closed'], gives: ['oven door open'] })
    .action('baking', { command: 'bake', needs: ['oven door closed', 'loaf state raw'], gives: ['loaf state baked'] })
    .action('serving', {
      command: 'serve',
      needs: ['oven door open', 'loaf state baked'],
      gives: ['loaf state served'],
    })
    .world(['oven door open', 'loaf state raw'])
    .drive('supper', 'loaf state served')
    .run();
  expect(commandsIn(run)).toEqual(['160 shut', '260 bake', '360 open', '460 serve']);
});

describe('effects that take time', () => {
  const pottery = (byMs: number) =>
    new Seed(600)
      .action('lighting', { command: 'light', needs: ['kiln heat cold'], gives: ['kiln heat hot'], delayMs: 300 })
      .action('firing', { command: 'fire', needs: ['kiln heat hot'], gives: ['pot state fired'] })
      .steady(['kiln heat cold'], 100, 400)
      .facts(400, ['kiln heat hot'])
      .facts(500, ['kiln heat hot', 'pot state fired'])
      .drive('order', 'pot state fired', { byMs });

  test('are waited for, and the command is not given again meanwhile', () => {
    expect(commandsIn(pottery(1000).run())).toEqual(['160 light', '460 fire']);
  });

  test('give no plan if they come too late', () => {
    expect(commandsIn(pottery(500).run())).toEqual([]);
  });

  test('can come through a chain of causal models', () => {
    const run = new Seed(400)
      .action('opening', { command: 'open sluice', needs: ['sluice gate down'], gives: ['sluice gate up'] })
      .model('flowing', 'sluice gate up', 'race water high')
      .model('turning', 'race water high', 'wheel motion fast')
      .facts(100, ['sluice gate down'])
      .steady(['sluice gate up'], 200)
      .facts(300, ['race water high'])
      .drive('milling', 'wheel motion fast')
      .run();
    expect(commandsIn(run)).toEqual(['160 open sluice']);
  });

  test('can come from a causal model before a command', () => {
    const run = new Seed(400)
      .action('opening', { command: 'open sluice', needs: ['sluice gate down'], gives: ['sluice gate up'] })
      .model('flowing', 'sluice gate up', 'race water high')
      .action('grinding', { command: 'grind', needs: ['race water high'], gives: ['grain state flour'] })
      .facts(100, ['sluice gate down'])
      .steady(['sluice gate up'], 200)
      .facts(300, ['race water high'])
      .drive('milling', 'grain state flour')
      .run();
    expect(commandsIn(run)).toEqual(['160 open sluice', '360 grind']);
  });
});

test('a command without requirements can be any step of a plan', () => {
  const run = new Seed(600)
    .action('waking', { command: 'wake', gives: ['clerk state awake'] })
    .action('asking', { command: 'ask', needs: ['clerk state awake', 'form state none'], gives: ['form state held'] })
    .world(['clerk state asleep', 'form state none'])
    .drive('permit', 'form state held')
    .run();
  expect(commandsIn(run)).toEqual(['160 wake', '260 ask']);
});

test('a requirement on a requirement is planned for', () => {
  const run = new Seed(400)
    .action('stoking', { command: 'stoke', needs: ['kiln door shut'], gives: ['kiln heat hot'] })
    .requirement('drawing', 'kiln flue clear', '(imdl stoking_works [] [U0 U1] : :)')
    .action('sweeping', { command: 'sweep', needs: ['kiln flue blocked'], gives: ['kiln flue clear'] })
    .facts(100, ['kiln flue blocked', 'kiln door shut'])
    .facts(200, ['kiln flue clear', 'kiln door shut'])
    .drive('firing', 'kiln heat hot', { atMs: [110, 210] })
    .run();
  expect(commandsIn(run)).toEqual(['160 sweep', '260 stoke']);
});

describe('a deadline too near for one command a frame', () => {
  function stage(runTimeMs: number) {
    const lamps = ['a', 'b', 'c'];
    const seed = new Seed(runTimeMs);
    for (const lamp of lamps)
      seed.action(`lighting_${lamp}`, {
        command: `light ${lamp}`,
        needs: [`${lamp} glow off`],
        gives: [`${lamp} glow on`],
      });
    return seed.action('starting', {
      command: 'start',
      needs: lamps.map((lamp) => `${lamp} glow on`),
      gives: ['play act one'],
    });
  }

  test('gets several commands in one frame', () => {
    const seed = stage(300)
      .facts(100, ['a glow off', 'b glow off', 'c glow off'])
      .facts(200, ['a glow on', 'b glow on', 'c glow on']);
    const run = seed.drive('show', 'play act one', { byMs: 400 }).run();
    expect(commandsIn(run)).toEqual(['160 light a', '160 light b', '160 light c', '260 start']);
  });

  test('gets only one at a time while the others could still follow together', () => {
    const seed = stage(700).world(['a glow off', 'b glow off', 'c glow off', 'play act none']);
    const run = seed.drive('show', 'play act one', { withinMs: 400 }).run();
    expect(commandsIn(run)).toEqual(['160 light a', '260 light b', '360 light c', '460 start']);
  });

  test('never gets commands that interfere with each other', () => {
    const run = new Seed(200)
      .action('frying', { command: 'fry', needs: ['pan load none'], gives: ['egg state done', 'pan load egg'] })
      .action('searing', { command: 'sear', needs: ['pan load none'], gives: ['ham state done', 'pan load ham'] })
      .action('serving', { command: 'serve', needs: ['egg state done', 'ham state done'], gives: ['meal state done'] })
      .facts(100, ['pan load none'])
      .drive('breakfast', 'meal state done', { byMs: 400 })
      .run();
    expect([commandsIn(run), run.of('no-plan').length]).toEqual([[], 1]);
  });
});

test('the target of a drive can be that a model fires', () => {
  const seed = new Seed(200).action('first', hop('a', 'b')).action('second', hop('b', 'z'));
  const run = seed.facts(100, ['frog pad a']).drive('leap', '(imdl second [:] [: :] : :)').run();
  expect(commandsIn(run)).toEqual(['160 hop a b']);
});

test('a drive that is raised before the facts of its frame is planned with them', () => {
  const seed = new Seed(200).action('hopping', hop('a', 'z')).drive('home', 'frog pad z', { atMs: [100] });
  expect(commandsIn(seed.facts(120, ['frog pad a']).run())).toEqual(['150 hop a z']);
});

describe('steps of a fixed size', () => {
  function shift(command: string, step: number): Action {
    const guards = { forward: [`New:(+ Old ${step})`], backward: [`Old:(- New ${step})`] };
    return { command, needs: ['kiln heat Old'], gives: ['kiln heat New'], ...guards };
  }

  function heatTo(heat: number, withinMs: number) {
    const seed = new Seed(800).action('stoking', shift('stoke', 30)).action('fanning', shift('fan', -20));
    return seed.world(['kiln heat 20']).drive('firing', `kiln heat ${heat}`, { withinMs }).run();
  }

  test.each([1000, 1_000_000_000])('are repeated and mixed, with a deadline in %d ms', (withinMs) => {
    const run = heatTo(90, withinMs);
    expect(
      commandsIn(run)
        .map((command) => command.slice(4))
        .toSorted(),
    ).toEqual(['fan', 'stoke', 'stoke', 'stoke']);
    expect(run.of('problem')).toEqual([]);
    expect(run.of('subgoal').length).toBeLessThan(10_000);
  });

  test('that can never reach the target spend the budget, and the warning names their models', () => {
    const seed = new Seed(200).action('stoking', shift('stoke', 30)).action('fanning', shift('fan', -20));
    const run = seed.facts(100, ['kiln heat 20']).drive('firing', 'kiln heat 25', { withinMs: 1_000_000_000 }).run();
    expect(commandsIn(run)).toEqual([]);
    expect(run.of('problem')).toMatchObject([{ severity: 'warning', code: 'simulation-budget' }]);
    expect(run.of('decided')[0]?.branches.map(({ deadEnds }) => deadEnds[0]?.reason)).toContain('budget');
    for (const name of ['wants_firing', 'stoking', 'fanning'])
      expect(run.of('problem')[0]?.message).toContain(`"${name}"`);
  });
});

test('the trace tells the steps of the committed plan', () => {
  const seed = new Seed(200).action('first', hop('a', 'b')).action('second', hop('b', 'z'));
  const run = seed.facts(100, ['frog pad a']).drive('home', 'frog pad z').run();
  expect(timeline(run.of('step'))).toEqual(['160 hop a b', '160 hop b z']);
  expect(run.of('committed').map(({ steps }) => steps)).toEqual([run.of('step').map(({ fact }) => fact.id)]);
});
