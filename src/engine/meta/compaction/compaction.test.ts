import { describe, expect, test } from 'vitest';
import { programOf } from '../../language/test-support.ts';
import { event as happens, play } from '../../learning/test-support.ts';
import { commandsIn, Seed, timeline } from '../../reasoning/test-support.ts';
import { program } from '../../reasoning/test-text.ts';
import { Debugger } from '../../run/control/debugger.ts';
import { live } from '../../run/control/test-support.ts';
import { createRun } from '../../run/create-run.ts';
import { finish } from '../../run/sliced.ts';
import { whyNot } from '../../run/why-not/why-not.ts';
import { pastOf } from '../../run/why/test-support.ts';
import { why } from '../../run/why/why.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../settings/settings.ts';
import type { Change } from '../../trace/change.ts';
import { CompactionHistory, isCompactedStep } from '../../trace/compaction.ts';
import { Chain, compactions, conduct, plainStages, STRONG } from './test-support.ts';

const ON = { compaction: true };
const TEN = 'm1 m2 m3 m4 m5 m6 m7 m8 m9 m10';
/** A wave passes ten models in 1.2 s. The whole path is compacted in the third. */
const startOf = (wave: number) => 100 + 1200 * wave;

type Asked = 'goal' | 'drive' | undefined;

function ten(waves: number, asked?: Asked, faults: Record<number, number> = {}): Chain {
  const chain = new Chain(startOf(waves), plainStages(10), asked ? 'command' : 'fact');
  const starts = Array.from({ length: waves }, (_, wave) => startOf(wave));
  for (const [wave, ms] of starts.entries()) chain.wave(ms, 5, faults[wave]);
  return asked ? chain.order(asked, starts, 5) : chain;
}

function settingsOf({ runTimeMs }: Seed, more: Partial<Settings> = ON): Settings {
  return { ...DEFAULT_SETTINGS, run_time: runTimeMs - 1, io_device: 'none', ...more };
}

/** The run with compaction, once it is seen to do what the run without does. */
function checked(seed: Seed, settings: Partial<Settings> = {}) {
  const run = seed.run({ ...settings, ...ON });
  expect(conduct(run)).toEqual(conduct(seed.run(settings)));
  return run;
}

function pathsAtEnd(run: Parameters<typeof compactions>[0]): string[] {
  const history = new CompactionHistory();
  for (const event of run.events) history.add(event);
  const { definitions } = run.run.agent.program;
  const paths = history.pathsAt(run.run.nowUs);
  return paths.map(({ path }) => path.map((id) => definitions[id]?.object.label).join(' ')).sort();
}

function lineOf(text: string, label: string): number {
  return text.split('\n').findIndex((line) => line.startsWith(`${label}:`)) + 1;
}

describe('the work on a stable chain of ten', () => {
  /** In the fifth wave, or its first moments: all units, and those of the planner's backward phase and search. */
  function workOf(text: string, settings: Settings, forMs: number = 1200) {
    const open: [activity: string, units: number][] = [];
    let searching = 0;
    const run = createRun(programOf(text), settings, {
      onWork: {
        enter: ({ activity }, units) => open.push([activity, units]),
        leave(units) {
          const [activity, before] = open.pop()!;
          if (activity === 'simulating') searching += units - before;
        },
      },
    });
    const { meter } = run.agent.executive;
    run.advance(Infinity, 1000 * startOf(4));
    const before = { all: meter.units, searching };
    run.advance(Infinity, 1000 * (startOf(4) + forMs));
    return { all: meter.units - before.all, searching: searching - before.searching };
  }

  function works(asked: Asked, forMs?: number) {
    const { seed } = ten(6, asked);
    const withoutModels = seed.text.replaceAll(/^m\d+:\(mdl[^]*?primary nil 1]]/gm, '');
    return {
      world: workOf(withoutModels, settingsOf(seed, {}), forMs),
      plain: workOf(seed.text, settingsOf(seed, {}), forMs),
      compacted: workOf(seed.text, settingsOf(seed), forMs),
    };
  }

  test.each([undefined, 'goal', 'drive'] as const)(
    'is a third or less, with the same conduct (asked by: %s)',
    (asked) => {
      const run = checked(ten(6, asked).seed);
      expect(pathsAtEnd(run)).toEqual([TEN]);
      expect(commandsIn(run)).toHaveLength(asked ? 6 : 0);
      expect(run.of('predicted', 'm10').filter(({ footing }) => footing !== 'simulated')).toHaveLength(60);
      const { world, plain, compacted } = works(asked);
      expect(plain.all - world.all).toBeGreaterThanOrEqual(3 * (compacted.all - world.all));
    },
  );

  function flowing(frames: number, asked: Asked): Seed {
    const values = Array.from({ length: frames }, (_, i) => 20 * i);
    const chain = new Chain(100 * frames, plainStages(10), asked ? 'command' : 'fact').flow(values);
    if (asked) for (const [i, value] of values.entries()) chain.order(asked, [100 + 100 * i], value);
    return chain.seed;
  }

  test.each([undefined, 'goal'] as const)('is a third or less of a whole run in full flow (asked by: %s)', (asked) => {
    expect(pathsAtEnd(checked(flowing(16, asked)))).toEqual([TEN]);
    const seed = flowing(100, asked);
    const compiled = programOf(seed.text);
    const [plain, compacted] = [{}, ON].map((more) => {
      const run = createRun(compiled, settingsOf(seed, more));
      run.advance(Infinity);
      return run.agent.executive.meter.units;
    });
    expect(plain).toBeGreaterThanOrEqual(3 * compacted!);
  });

  test('is a third or less from a goal to its command', () => {
    const { plain, compacted } = works('goal', 10);
    expect(plain.all).toBeGreaterThanOrEqual(3 * compacted.all);
  });

  test('is a third or less in finding a plan', () => {
    const { plain, compacted } = works('drive');
    expect(compacted.searching).toBeGreaterThan(0);
    expect(plain.searching).toBeGreaterThanOrEqual(3 * compacted.searching);
  });

  test.each(['goal', 'drive'] as const)('is the same with a listener (asked by: %s)', (asked) => {
    const { seed } = ten(6, asked, { 3: 4 });
    const unheard = createRun(programOf(seed.text), settingsOf(seed));
    unheard.advance(Infinity);
    expect(seed.run(ON).run.agent.executive.meter.units).toBe(unheard.agent.executive.meter.units);
  });
});

describe('what is compacted', () => {
  test('nothing, unless it is asked for', () => {
    expect(compactions(ten(4).seed.run())).toEqual([]);
  });

  test('no model until it is strong', () => {
    const chain = new Chain(4000, plainStages(3).with(2, { gain: 1, frames: 1, rating: '0 1 1' }));
    for (let wave = 0; wave < 9; wave++) chain.wave(100 + 400 * wave, wave);
    expect(compactions(checked(chain.seed))).toEqual([
      '900 compacted m1 m2',
      '2500 extended m1 m2',
      '2500 compacted m1 m2 m3',
    ]);
  });

  test.each([
    ['feeds two models', 'line s5 V', 'not side level V', ['m1 m2 m3 m4', 'm6 m7 m8 m9 m10']],
    ['is fed by two', 'side level V', 'line s5 V', ['m1 m2 m3 m4 m5', 'm7 m8 m9 m10']],
    ['is reused', '(imdl m5 [] [V: W: A: B:] : :)', 'not side level V', ['m1 m2 m3 m4', 'm6 m7 m8 m9 m10']],
  ])('a model that %s stays in place', (_, left, right, paths) => {
    expect(pathsAtEnd(checked(ten(4).seed.model('side_effect', left, right, { rating: STRONG })))).toEqual(paths);
  });

  test('a path ends where a state or a program wants the prediction', () => {
    const seed = ten(4).seed.state('third', ['line s3 V']);
    seed.program(
      ['(fact (pred (fact (mk.val line s7 12 :) ::) ::) ::)'],
      [],
      ['(prb [1 "print" "soon" []])'],
      'primary',
    );
    const run = checked(seed);
    expect(pathsAtEnd(run)).toEqual(['m1 m2 m3', 'm4 m5 m6 m7', 'm8 m9 m10']);
    expect(run.probes).toHaveLength(4 * 7);
  });

  test('a first model with a requirement waits for it, and is blocked without it', () => {
    const chain = ten(6, 'goal');
    chain.seed.requirement('powered', 'line power on', '(imdl m1 [] [V: W: A: B:] : :)');
    for (const wave of [0, 1, 2, 3, 5]) chain.seed.facts(startOf(wave) + 30, ['line power on']);
    const run = checked(chain.seed);
    expect(pathsAtEnd(run)).toEqual([TEN]);
    expect(commandsIn(run)).toEqual([0, 1, 2, 3, 5].map((wave) => `${startOf(wave) + 30} push 5`));
  });

  test('a circle is cut at one place, and ends as it does without', () => {
    const chain = new Chain(3000, plainStages(3));
    chain.seed.model('m4', 'line s3 V', 'line s0 V', { rating: STRONG });
    for (let wave = 0; wave < 8; wave++) chain.wave(100 + 400 * wave, 3 * wave);
    expect(pathsAtEnd(checked(chain.seed))[0]?.split(' ').sort()).toEqual(['m1', 'm2', 'm3', 'm4']);
  });

  test('a chain that was learned, once it has become strong', () => {
    const happenings = ['bell sound ringing', 'lamp flame lit', 'north damper open', 'tug hitched barge'];
    const tape = Array.from({ length: 12 }, (_, i) => happenings.map((each, j) => happens(1 + 12 * i + 2 * j, each)));
    const [plain, compacted] = [{}, ON].map((more) => play(tape, { cross_extractor: true, frames: 145, ...more }));
    expect(conduct(compacted!)).toEqual(conduct(plain!));
    expect(compacted!.of('compacted').at(-1)?.path).toEqual(compacted!.of('learned').map(({ model }) => model));
    expect(compacted!.learned).toHaveLength(3);
  });

  test('a chain of sixty', () => {
    const chain = new Chain(500, plainStages(60), 'command').order('goal', [100, 200, 300, 400], 5);
    const run = checked(chain.seed.disobedient());
    expect(run.of('compacted').map(({ path }) => path.length)).toEqual([60]);
    expect(commandsIn(run)).toHaveLength(4);
  });

  test('goals alone show a path, and fail on it as they do without', () => {
    const chain = new Chain(startOf(5), plainStages(10), 'command').order('goal', [0, 1, 2, 3].map(startOf), 5);
    const run = checked(chain.seed.disobedient());
    expect(compactions(run)).toEqual([`2510 compacted ${TEN}`]);
    expect(run.of('outcome').filter(({ atUs }) => atUs > 1000 * startOf(3))).toHaveLength(10);
  });
});

describe('a fact that bears out an inner prediction', () => {
  test('does not leave the rest standing if it is only within the tolerance', () => {
    const chain = new Chain(startOf(4), plainStages(10));
    for (let wave = 0; wave < 3; wave++) chain.wave(startOf(wave), 5);
    chain.seed.facts(startOf(3), ['line s0 5']).facts(startOf(3) + 100, ['line s1 6.25']);
    const run = checked(chain.seed, { float_tolerance: 0.5 });
    expect(timeline(run.of('predicted', 'm10'))).toContain(`${startOf(3) + 100} line s10 15.25`);
  });

  test('does not leave standing what a guard read from the clock', () => {
    const chain = new Chain(startOf(5), plainStages(9));
    chain.seed.model('m10', 'line s9 V', 'not line due T', { rating: STRONG, forward: ['T:(+ now 0us)'] });
    for (let wave = 0; wave < 5; wave++) chain.wave(startOf(wave), 5);
    expect(pathsAtEnd(checked(chain.seed))).toEqual([TEN]);
  });

  test('gives a program that reads the last prediction a new one', () => {
    const { seed } = ten(4);
    seed.program(
      ['(fact (pred (fact (mk.val line s10 V: :) ::) ::) ::)'],
      [],
      ['(prb [1 "print" "due" []])'],
      'primary',
    );
    const run = checked(seed);
    expect(pathsAtEnd(run)).toEqual([TEN]);
    expect(run.probes).toHaveLength(4 * 10);
  });
});

describe('a context switch', () => {
  test('a failed prediction restores the models, which are rated as ever, and the parts that hold are compacted again', () => {
    const run = checked(ten(8, 'drive', { 3: 5, 4: 5, 5: 5, 6: 5, 7: 5 }).seed);
    expect(compactions(run)).toContain(`${startOf(3) + 500} failed ${TEN}`);
    expect(run.of('rated', 'm5').at(-1)?.sr).toBeLessThan(0.5);
    expect(pathsAtEnd(run).join(' ')).toMatch(/m6 m7 m8 m9 m10$/);
    expect(pathsAtEnd(run).join(' ')).not.toContain('m5');
  });

  test.each([
    ['share a deadline', 0, true],
    ['end with their frame', 100, false],
  ])('goals that %s fail as they do without', (_, delayMs, debug) => {
    const seed = new Seed(2000).model('m1', 'a is V', 'b is V', { rating: STRONG, delayMs });
    seed.model('m2', 'b is V', 'c is V', { rating: STRONG });
    for (let i = 0; i < 4; i++) seed.goal(`c is ${i}`, 110 + 400 * i, (i === 3 ? 300 : 400) + 400 * i);
    expect(pathsAtEnd(checked(seed, { debug }))).toEqual(['m1 m2']);
  });

  const VIEW = '[[SYNC_ONCE now 0 forever primary nil 1]]';
  const adding =
    (more: string) =>
    (text: string): Change => ({ kind: 'define', files: { seed: `${text}\n${more}\n` } });
  const SEEN = '(fact (pred (fact (mk.val line s5 V: :) ::) ::) ::)';
  const CHANGES: [what: string, reason: string, change: (text: string) => Change][] = [
    ['an edit', 'removed', (text) => ({ kind: 'define', files: { seed: text.replace('(+ V 1)', '(+ 1 V)') } })],
    ['a deletion', 'removed', (text) => ({ kind: 'define', files: { seed: text.replace(/^m5:[^]*?nil 1]]/m, '') } })],
    [
      'a threshold',
      'inactive',
      (text) => {
        const group = programOf(text).definitions.findIndex(({ object }) => object.label === 'primary');
        return { kind: 'group-threshold', group, name: 'act_thr', value: 1 };
      },
    ],
    [
      'a new requirement',
      'requirement',
      adding(
        `never:(mdl [] [(fact (mk.val line line 1 :) A: B: : :) (fact (imdl m5 [] [V: W: C: D:] : :) A: B: : :)] [] [] [senses] 1 1 1 1 1) ${VIEW}`,
      ),
    ],
    [
      'a new state',
      'shared',
      adding(`fifth:(cst [] [(fact (mk.val line s5 V: :) A: B: : :)] [] [] [senses] 1) ${VIEW}`),
    ],
    ['a new program', 'shared', adding(program('watch', [SEEN], [], ['(prb [1 "print" "soon" [V]])'], 'primary'))],
  ];

  test.each(CHANGES)('%s in the middle of a wave restores them', (_, reason, change) => {
    const { seed } = ten(5, 'goal');
    const [plain, compacted] = [{}, ON].map((settings) => {
      const steered = live(seed.text, {}, settingsOf(seed, settings));
      steered.run.advance(Infinity, 1000 * (startOf(3) + 250));
      expect(steered.run.apply(change(seed.text)).status).toBe('applied');
      steered.run.advance(Infinity);
      return steered;
    });
    expect(compactions(compacted!).filter((line) => line.endsWith(TEN))[1]).toMatch(
      new RegExp(`^(3910|4000) ${reason}`),
    );
    expect(conduct(compacted!)).toEqual(conduct(plain!));
  });
});

describe('looking into a compacted path', () => {
  const members = TEN.split(' ');

  test.each([
    ['a prediction', undefined, 'predicted', 'm10'],
    ['the goal on a command', 'goal', 'subgoal', 'm1'],
    ['a plan', 'drive', 'subgoal', 'm1'],
  ] as const)('why leads from %s through each model, at its own line', (_, asked, kind, by) => {
    const { seed } = ten(4, asked);
    const { run, events, of } = seed.run(ON);
    const event = of(kind, by).find(({ atUs, footing }) => atUs >= 1000 * startOf(3) && footing !== 'simulated')!;
    expect(isCompactedStep(event)).toBe(true);
    const { steps } = why(pastOf(run.agent.program, events), { seq: event.seq }, 100)!;
    const lines = steps.map(({ location }) => location?.line);
    expect(lines).toEqual(expect.arrayContaining(members.map((label) => lineOf(seed.text, label))));
  });

  test.each([undefined, 'goal', 'drive'] as const)('why not answers as it does without (asked by: %s)', (asked) => {
    const { seed } = ten(4, asked, { 3: 7 });
    const ask = (settings: Partial<Settings>) =>
      [{}, { name: 'm5', atUs: 1000 * startOf(3) + 20_000 }, { name: 'm5', atUs: 1000 * startOf(3) + 700_000 }].map(
        (question) => finish(whyNot(programOf(seed.text), settingsOf(seed, settings), question)),
      );
    expect(ask(ON)).toEqual(ask({}));
  });

  test('a breakpoint on a member is hit as often, with the same values', () => {
    const { seed } = ten(4, 'goal');
    const line = lineOf(seed.text, 'm5');
    const hitsWith = (settings: Partial<Settings>) => {
      const run = createRun(programOf(seed.text), settingsOf(seed, settings));
      const watcher = new Debugger(run.agent);
      watcher.breakAt({ places: [{ file: 'seed', line, heading: seed.text.split('\n')[line - 1]! }], events: [] });
      const hits = [];
      while (run.advance(Infinity) === 'running') hits.push(...watcher.takeHits());
      return hits;
    };
    expect(hitsWith(ON)).toEqual(hitsWith({}));
    expect(hitsWith(ON)).toHaveLength(4 * 6);
  });
});
