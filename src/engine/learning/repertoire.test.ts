import { describe, expect, test } from 'vitest';
import { IN_PRIMARY, play, see, stateOf, trial } from './test-support.ts';

/** Far enough apart that each failure has one frame to blame. */
const trials = (outcomes: string) =>
  Array.from(outcomes, (sign, i) =>
    trial(1 + 5 * i, 'north heat', 50 + i, 'stoke [north 3]', 50 + i + (sign === '+' ? 3 : 0)),
  );

describe('the black list', () => {
  const tape = trials('++-++++-');

  test('keeps a model that failed from being learned again', () => {
    const agent = play(tape, { frames: 40 });
    expect(agent.framesOf('deleted', 'stoke_fails_given_heat')).toEqual([22]);
    expect(agent.framesOf('learned', 'stoke_fails_given_heat')).toEqual([12]);
    expect(agent.reasons.at(-1)).toBe('black-listed');
  });

  test('forgets it after secondary_thz', () => {
    expect(play(tape, { frames: 40, secondary_thz: 1 }).framesOf('learned', 'stoke_fails_given_heat')).toEqual([
      12, 37,
    ]);
  });

  test('does not take in a model that was deleted for idleness', () => {
    const twice = [trials('+'), trial(50, 'north heat', 1, 'stoke [north 3]', 4)];
    const agent = play(twice, { frames: 52, primary_thz: 1, secondary_thz: 2 });
    expect(agent.framesOf('learned', 'stoke_changes_heat')).toEqual([2, 51]);
  });
});

describe('a model of the seed, in other words than a learned one', () => {
  const stoking = (views: string) => `stoking:(mdl [Q0: (ti T0: T1:)]
    [(fact (cmd stoke [X: A:] :) C0: C1: : :) (fact (mk.val X: heat Q1: :) U0: U1: : :)]
    [Q1:(+ Q0 A) U0:(+ T0 100ms) U1:(+ T1 100ms)]
    [A:(- Q1 Q0) T0:(- U0 100ms) T1:(- U1 100ms) C0:(- U0 80ms) C1:(- U1 100ms)] [stdin] 1 1 1 1 1) ${views}\n`;

  test('is not learned again, but can gain a requirement', () => {
    const requirement = `(mdl [] [(fact (icst trough_heat [] [X: Q0:] : :) T0: T1: : :)
      (fact (imdl stoking [Q0: (ti T0: T1:)] [X: A: Q1: U0: U1:] : :) T0: T1: : :)] |[] |[] [stdin] 1 1 1 1 1) ${IN_PRIMARY}`;
    const agent = play(trials('++'), { source: stateOf('trough', 'heat') + stoking(IN_PRIMARY) + requirement });
    expect(agent.knows).toEqual(['heat_and_kind_kiln', 'stoke_works_given_heat']);
    expect(agent.of('predicted', 'stoking')).toHaveLength(1);
  });

  test('is black-listed for good if it has no view', () => {
    const { learned, reasons } = play(trials('+++++'), { source: stoking('|[]'), secondary_thz: 0.2 });
    expect(learned).toEqual([]);
    expect(new Set(reasons)).toEqual(new Set(['black-listed']));
  });
});

describe('names', () => {
  const namesOf = (...args: Parameters<typeof play>) =>
    play(...args)
      .run.lessons()
      .map(({ name }) => name);

  test('do not depend on when, from what values, or in what order of inputs a model was learned', () => {
    const first = namesOf([see(1, 'north damper open'), trial(1, 'north heat', 200, 'stoke [north 35]', 235)]);
    const later = namesOf([
      trial(1, 'tug flame', 'dark', 'light [tug]', 'lit'),
      [trial(9, 'south heat', 4, 'stoke [south 1]', 5), see(9, 'south damper open')],
    ]);
    expect(first).toHaveLength(3);
    expect(later.slice(3)).toEqual(first);
  });

  test('differ for models that the same words describe', () => {
    const names = namesOf([
      trial(1, 'north heat', 2, 'stoke [north 5]', 7),
      trial(6, 'pit heat', 2, 'stoke [pit 5]', 10),
    ]);
    expect(new Set(names.filter((name) => name.startsWith('stoke_changes_heat'))).size).toBe(2);
  });

  test('keep clear of the labels of the seed', () => {
    const [, taken = ''] = namesOf(trials('+'));
    const [, name] = namesOf(trials('+'), { source: `${taken}:(ent 1) |[]` });
    expect(name).toMatch(/^stoke_changes_heat_\w{5}$/);
  });
});
