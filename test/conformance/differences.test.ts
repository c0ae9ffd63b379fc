import { expect, test } from 'vitest';
import { differences } from './differences.ts';

test('numbers in facts agree to four digits, and in probes exactly', () => {
  expect(differences(['fact (mk.val a b 100)'], ['fact (mk.val a b 100.001)'])).toEqual([]);
  expect(differences(['fact (mk.val a b 100)'], ['fact (mk.val a b 100.1)'])).toHaveLength(2);
  expect(differences(['probe at 100 m'], ['probe at 100.001 m'])).toHaveLength(2);
});

test('a run may hold more predictions than expected, but no fewer, and no more facts', () => {
  expect(differences(['held a'], ['held b', 'fact c'])).toEqual(['- held a', '+ fact c']);
});
