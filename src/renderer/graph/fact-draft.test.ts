import { expect, test } from 'vitest';
import { blankFact, newNamesIn, termsIn } from './fact-draft.ts';

test('arguments part at spaces and commas, but not within brackets or strings', () => {
  expect(termsIn(' hand,  (+ A [1 2]) "a (b" -3 ')).toEqual(['hand', '(+ A [1 2])', '"a (b"', '-3']);
});

test('only plain names that nothing declares are new, and each once', () => {
  const drafts = [
    { ...blankFact('command'), name: 'push', value: 'door Force 3 nil' },
    { ...blankFact('attribute'), object: 'door', name: 'status', value: ' geöffnet ' },
  ];
  expect(newNamesIn(drafts, [{ name: 'status', kind: 'attribute' }])).toEqual([
    { kind: 'entity', name: 'door' },
    { kind: 'attribute', name: 'geöffnet' },
  ]);
});
