import { expect, test } from 'vitest';
import { complete } from './completion.ts';
import { hover } from './hover.ts';
import { at } from './test-support.ts';

const labels = (text: string) => complete(...at(text), []).items.map(({ label }) => label);
const OPENING = 'own:(icpp_pgm "curiosity" []\n   ["wait" 2]\n   ';

test('the name of a faculty, its unused settings and their choices are completed', () => {
  expect(labels('own:(icpp_pgm "cu‸')).toEqual(['curiosity']);
  expect(labels(`${OPENING}["‸"]`)).toContain('patience');
  expect(labels(`${OPENING}["‸"]`)).not.toContain('wait');
  expect(labels(`${OPENING}["strategy" "r‸`)).toEqual(['random', 'curious']);
  expect(labels('(prb [1 "print" ["‸')).toEqual([]);
});

test('a setting shows its range and default', () => {
  const shown = (text: string) => hover(...at(`${text}\nRUN_ALWAYS 0us VOLATILE SILENT 1) |[]`))?.markdown;
  expect(shown(`${OPENING}["pat‸ience" 3]`)).toMatch(/from 1 to 1000[^]*The default is 6/);
  expect(shown(OPENING.replace('cur', 'cur‸').trimEnd())).toContain('least known');
});

test('a part of a faculty has settings of its own', () => {
  const network = 'own:(icpp_pgm "timelines" []\n   ["network" [["reducer" "r" ["memory" 10]]\n      ';
  expect(labels(`${network}["‸"]]]`).toSorted()).toEqual(['metaplanner', 'planner', 'reducer']);
  expect(labels(`${network}["planner" "p" ["‸"]]]]`)).toEqual(expect.arrayContaining(['horizon', 'memory']));
  expect(labels(`${network}["planner" "p" ["learns" "‸"]]]]`)).toContain('watching');
  const text = `${network}["planner" "p" ["hor‸izon" 3]]]]\nRUN_ALWAYS 0us VOLATILE SILENT 1) |[]`;
  expect(hover(...at(text))?.markdown).toContain('The default is 4');
});
