import { expect, test } from 'vitest';
import { definition, references } from './navigation.ts';
import { search } from './search.ts';
import { at, placeName } from './test-support.ts';

const target = (seed: string, others = {}) => placeName(definition(...at(seed, others))!.to);
const uses = (seed: string, others = {}) => references(...at(seed, others)).map(placeName);

test('definitions are found across files, and in broken text', () => {
  const part = '!class (jar (_obj grams:nb))\n!dfn (pour :)\nkiln:(ent 1) |[]';
  expect(target('!load part\n(mk.val ki‸ln', { part })).toBe('part:3:1');
  expect(target('!load part\n(j‸ar 1 1) |[]', { part })).toBe('part:1:9');
  expect(target('!load part\n(cmd po‸ur [] 1) |[]', { part })).toBe('part:2:7');
  expect(target('!load part\nj:(jar 1 1) |[]\n(val j.gr‸ams 1) |[]', { part })).toBe('part:1:19');
  expect(target('!load pa‸rt', { part })).toBe('part:1:1');
  expect(target('(e‸nt 1) |[]')).toMatch(/^bundled:std/);
});

test('a macro leads to the definition that is in effect', () => {
  expect(target('!def N 1\n(val ‸N 1) |[]\n!def N 2')).toBe('seed:1:6');
  expect(target('!def (f x) x\n(val (‸f 1) 1) |[]\n!def (f x) 2')).toBe('seed:1:7');
});

test('references go through macros, and pass over other things of that name', () => {
  const seed = `‸move:(ent 1) |[]
!def (AT x) (mk.val move position x 1)
(AT move) |[] ; move
(cmd move [move] 1) |[]
(pgm [] [(ptn (val move: :) [])] [(= move "move")] [] 1) |[]`;
  expect(uses(seed)).toEqual(['seed:1:1', 'seed:2:21', 'seed:3:5', 'seed:4:12']);
});

test('a variable belongs to its definition, and a parameter to its macro', () => {
  const program = '(pgm [] [(ptn (val P#vec3: :) [])] [(> P.x 0)] [] 1) |[]\n';
  expect(uses(program + program.replace('P.x', '‸P.x'))).toEqual(['seed:2:20', 'seed:2:40']);
  expect(uses('!def (f x) [‸x x]\n!def (g x) x')).toEqual(['seed:1:9', 'seed:1:13', 'seed:1:15']);
});

test('search takes its text literally, and can keep to whole names or to case', () => {
  const found = (text: string, matchCase = false, wholeName = false) =>
    search('f', 'Kiln:(ent 1)\r\n   kiln_2 (+ kiln.x', { text, matchCase, wholeName }, 9);
  expect(found('kiln').map(placeName)).toEqual(['f:1:1', 'f:2:4', 'f:2:14']);
  expect(found('kiln', true, true).map(placeName)).toEqual(['f:2:14']);
  expect(found('(+')).toMatchObject([{ before: 'kiln_2 ', text: '(+', after: ' kiln.x' }]);
});
