import { expect, test } from 'vitest';
import { factParts, factTitle, factWords, timeWords } from './fact-words.ts';

const WISH = '(fact (mk.val van location island) 0s:0ms:0us 0s:800ms:0us 1)';

test.each([
  ['(mk.val ferry berth cape)', 'ferry’s berth is cape', 'ferry’s berth not to be cape'],
  ['(mk.val tomatoes moisture -2.5)', 'tomatoes’ moisture is −2.5', 'tomatoes’ moisture not to be −2.5'],
  ['(mk.val sign text "a (b] c")', 'sign’s text is "a (b] c"', 'sign’s text not to be "a (b] c"'],
  ['(cmd move [h (vec3 1 2 3)])', 'move(h, (vec3 1 2 3)) is done', 'move(h, (vec3 1 2 3)) not to be done'],
  ['(cmd stop [])', 'stop is done', 'stop not to be done'],
  ['(icst open [] [: cape] false)', 'open(anything, cape) holds', 'open(anything, cape) not to hold'],
  ['(imdl sail [yard (ti : :)] [: 0s:1ms:0us] false)', 'sail(yard) applies', 'sail(yard) not to apply'],
  ['delivery', 'delivery holds', 'delivery not to hold'],
])('%s reads "%s"', (payload, stated, unwanted) => {
  expect(factWords({ negated: false, payload })).toBe(stated);
  expect(factWords({ negated: true, payload }, 'be')).toBe(unwanted);
});

test('goals and outcomes are said through their targets', () => {
  const goal = `(goal ${WISH} self nil)`;
  expect(factWords({ negated: false, payload: goal })).toBe('the goal for van’s location to be island is raised');
  expect(factWords({ negated: true, payload: `(success (fact ${goal} 0s:0ms:0us 0s:0ms:0us 1) nil nil)` })).toBe(
    'the goal for van’s location to be island has failed',
  );
});

test('parts keep nested values whole', () => {
  expect(factParts({ payload: '(mk.val h at [1 [2 3]])' })).toEqual({
    kind: 'value',
    object: 'h',
    attribute: 'at',
    value: '[1 [2 3]]',
  });
  expect(factParts({ payload: '(cmd say ["a b" 2])' })).toEqual({ kind: 'command', name: 'say', args: ['"a b"', '2'] });
  expect(factTitle({ negated: false, payload: '(cmd say ["a b" 2])' })).toBe('say("a b", 2)');
});

test('times are in the unit that suits them', () => {
  expect([60_000, 500, 1_260_000].map(timeWords)).toEqual(['60 ms', '0.5 ms', '1.26 s']);
});
