/** The reasons that come of how a run goes, and not of a slip in the text. */
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BUNDLED_FILES } from '../../src/engine/language/library.ts';
import { finish } from '../../src/engine/run/sliced.ts';
import type { Question } from '../../src/engine/run/why-not/answer.ts';
import { whyNot } from '../../src/engine/run/why-not/why-not.ts';
import { RUN_LIMITS } from '../../src/engine/settings/run-limits.ts';
import type { Settings } from '../../src/engine/settings/settings.ts';
import { resolveTarget } from '../../src/host/target/resolve-target.ts';
import { compiled } from './mutants.ts';
import { ask, filesOf, lineOf, type Edit } from './plans.ts';

function askExample(name: string, settings: Partial<Settings>, question: Question = {}) {
  const target = resolveTarget(path.join(import.meta.dirname, '../../resources/examples', name));
  return finish(whyNot(compiled(target).program!, { ...target.settings, ...settings }, question));
}

/** The real limits take seconds to reach. */
function lower(limit: 'immediateTimers' | 'situations' | 'subgoals') {
  const spy = vi.spyOn(RUN_LIMITS as Record<typeof limit, number>, limit, 'get').mockReturnValue(200);
  onTestFinished(() => spy.mockRestore());
}

describe('under load', () => {
  const SLOW = { clock: 'budgeted', capacity: 3000 } as const;

  test('an agent that ran late says so, and blames no line', () => {
    const { cause } = ask(filesOf('vault'), { name: 'enter' }, SLOW);
    expect(cause).toMatchObject({ reason: 'late', nearestMiss: expect.stringContaining('instant clock'), related: [] });
    expect(cause?.location).toBeUndefined();
  });

  test('a mistake is found although the agent ran late', () => {
    const files = filesOf('vault', [['[D: Room:]', '[Room: D:]']]);
    expect(ask(files, { name: 'enter' }, SLOW).cause?.location).toMatchObject(lineOf(files, '[Room: D:]'));
  });

  const DIM_DRIVE: Edit = [
    '400ms] RUN_ALWAYS 0us VOLATILE SILENT 1) (RUNS_IN primary)',
    '400ms] RUN_ALWAYS 0us VOLATILE SILENT 1) [[SYNC_ONCE now 0 forever primary nil 0.5]]',
  ];
  const DIM_MODEL: Edit = ['(RUNS_IN primary); unbolting', '[[SYNC_ONCE now 0 forever primary nil 0.7]]'];
  const FAINT_DRIVE: Edit = ['SYNC_ONCE Soon 1 1', 'SYNC_ONCE Soon 0.5 1'];

  test.for([
    ['drives', DIM_DRIVE, 'switched off enter'],
    ['activation', DIM_MODEL, 'from 0.4 to 0.85, which cuts off unbolting at 0.7'],
    ['saliency', FAINT_DRIVE, 'raised the sln_thr of primary'],
  ] as const)('the countermeasure %s is named, and no line', ([name, edit, words]) => {
    const files = filesOf('vault', [edit]);
    expect(ask(files, { name: 'enter' }).verdict).toBe('happened');
    const { cause } = ask(files, { name: 'enter' }, { countermeasures: { [name]: 3 } });
    expect(cause).toMatchObject({ reason: 'countermeasure', text: expect.stringContaining(words) });
    expect(cause?.location).toBeUndefined();
  });

  test('a shortened horizon is named, with the plan that it hid', () => {
    const { cause } = askExample('ferry', { countermeasures: { horizon: 4 } });
    expect(cause).toMatchObject({ reason: 'countermeasure', text: expect.stringMatching(/horizon .* embark/) });
  });
});

describe('a drive that lacks a model that was to be learned', () => {
  test.for([
    ['learning-off', { learning: false }],
    ['countermeasure', { countermeasures: { learning: 4 } }],
    ['out-of-range', { model_ranges: true }],
  ] as const)('ends in %s', ([reason, settings]) => {
    expect(askExample('crane', settings).cause?.reason).toBe(reason);
  });

  test('and the name "learning" asks the same directly', () => {
    expect(askExample('crane', { learning: false }, { name: 'learning hook' }).summary).toBe(
      'Nothing was learned about hook.',
    );
  });
});

test('nothing is learned by an auto-focus whose extractors are off', () => {
  const files = filesOf('brewery');
  const std = [...BUNDLED_FILES.values()].find((text) => text.includes('"auto_focus"'))!;
  files['std.replicode'] = std.replaceAll('[true true true true', '[true false false false');
  expect(ask(files, { about: 'learning' }).cause?.reason).toBe('no-auto-focus');
});

test('a model that nothing uses is phased out, and later deleted', () => {
  const settings = { primary_thz: 1, secondary_thz: 2, run_time: 4000 };
  const reasons = [500_000, 1_500_000, 3_900_000].map(
    (atUs) => ask(filesOf('vault'), { name: 'airing', atUs }, settings).cause?.reason,
  );
  expect(reasons).toEqual(['no-input', 'phased-out', 'deleted']);
});

test('an error that ends the run comes first', () => {
  lower('immediateTimers');
  const spinner = `again:(pgm [] [] [] [(inj [(ins again [] RUN_ONCE MAX_TIME VOLATILE SILENT) [SYNC_ONCE now 0 1 stdin nil 1]])] 1) |[]
(ipgm again [] RUN_ONCE MAX_TIME VOLATILE SILENT 1) (RUNS_IN stdin)`;
  const files = filesOf('orchard', [['siren:(pgm', spinner + '\nsiren:(pgm']]);
  expect(ask(files).cause).toMatchObject({ reason: 'run-failed', location: lineOf(files, 'again:') });
});

test('steps that can never add up to the target spend the budget', () => {
  lower('situations');
  lower('subgoals');
  const step = (name: string, by: number) => `
${name}:(mdl [V: L: (ti T0: T1:)] [(fact (cmd stir [V: ${by}] :) C0: C1: : :) (fact (mk.val V: level N: :) T2: T3: : :)]
[N:(+ L ${by}) T2:(+ T0 100ms) T3:(+ T1 100ms)] [L:(- N ${by}) T0:(- T2 100ms) T1:(- T3 100ms) C0:(- T2 80ms) C1:(- T3 100ms)] [stdin] 1 1 1 1 1) (RUNS_IN primary)
(mdl [] [(fact (mk.val V: level L: :) T0: T1: : :) (fact (imdl ${name} [V: L: (ti T0: T1:)] [N: T2: T3:] : :) T0: T1: : :)] [] [] [stdin] 1 1 1 1 1) (RUNS_IN primary)`;
  const files = filesOf('brewery', [
    ['(< Litres 8)', '(< Litres -1e9)'],
    ['(+ T1 100ms) 1 1', '(+ T1 10000000ms) 1 1'],
    ['\nthirst:', `${step('up', 4)}${step('down', -4)}\nthirst:`],
  ]);
  expect(ask(files, { name: 'brew' }, { run_time: 200 }).cause).toMatchObject({
    reason: 'budget',
    text: expect.stringContaining('budget of'),
  });
});
