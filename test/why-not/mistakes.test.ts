/** One mistake at a time in the Masterplans of `plans/`, asked about with no name, and in turn by a name or at a time. */
import { expect, test } from 'vitest';
import { MISTAKES } from './mistakes.ts';
import { ask, filesOf, lineOf } from './plans.ts';

test.for(MISTAKES.map((mistake, i) => [mistake.plan, mistake.kind, mistake, i] as const))(
  '%s: %s',
  ([plan, , { edit, blames, reason, names, isRelated }, i]) => {
    const files = filesOf(plan, [edit], i % 2 === 0 ? '\n' : '\r\n');
    const location = blames ? lineOf(files, blames) : lineOf(filesOf(plan), edit[0]);
    const questions = [...names.map((name) => ({ name })), { name: names[0], atUs: 50_000 }];
    for (const question of [{}, questions[i % questions.length]]) {
      const { cause } = ask(files, question);
      const places = [cause, ...(isRelated ? (cause?.related ?? []) : [])].map((link) => link?.location);
      expect({ question, reason: cause?.reason }).toEqual({ question, reason });
      expect(places, JSON.stringify(question)).toContainEqual(expect.objectContaining(location));
    }
  },
);

test.for(['vault', 'brewery'] as const)('%s as it is written gets no blame', (plan) => {
  expect(ask(filesOf(plan)).verdict).toBe('nothing-failed');
});

test('a program that only lacks its occasion is not said to have failed', () => {
  expect(ask(filesOf('orchard')).summary).toBe('No drive, goal or prediction failed, but gale never acted.');
});

test('of two drives that fail, a model is led to the one that needs it', () => {
  const files = filesOf('vault', [
    ['(fact (mk.val hatch kind door 1) A: B: 1 1)', '(fact (mk.val hatch kind ajar 1) A: B: 1 1)'],
    ['[D: Room:]', '[Room: D:]'],
  ]);
  expect(ask(files).summary).toContain('The drive rest');
  expect(ask(files, { name: 'swinging' }).cause?.location).toMatchObject(lineOf(files, '[Room: D:]'));
});

test('a prediction that an old reading contradicts is not put down to the secondary group', () => {
  const { cause } = ask(
    filesOf('vault', [['bolted 1) (TRUE_IN site)', 'bolted 1) [[SYNC_HOLD now 1 forever site nil]]']]),
  );
  expect(cause).toMatchObject({ reason: 'prediction-failed', nearestMiss: expect.stringContaining('came as well') });
});
