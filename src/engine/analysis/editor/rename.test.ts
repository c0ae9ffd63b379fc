import { expect, test } from 'vitest';
import { rename } from './rename.ts';
import { at, changed } from './test-support.ts';

function renamed(seed: string, name: string, others = {}) {
  const [analysis, tree, offset] = at(seed, others);
  const outcome = rename(analysis, tree, offset, name);
  if ('refusal' in outcome) return outcome.refusal;
  return ['seed', ...Object.keys(others)].map((file) => changed(analysis.tree(file)!, outcome.changes));
}

test('a label is renamed in every file, in macros, in paths and in broken definitions', () => {
  const part = '!def K kiln\n(val kiln.psln_thr 1) |[] ; kiln\n(val K 1) |[]\n(mk.val kiln';
  expect(renamed('‸kiln:(ent 1) |[]\n!load part', 'oven', { part })).toEqual([
    'oven:(ent 1) |[]\n!load part',
    '!def K oven\n(val oven.psln_thr 1) |[] ; kiln\n(val K 1) |[]\n(mk.val oven',
  ]);
});

test('a class is renamed as head, type and cast, and a macro in conditionals', () => {
  const text = (name: string) =>
    `!class (${name} x:nb)\n!class (shelf of:[::${name}])\n(pgm [] [(ptn (val J#${name}: :) [])] [(= J (${name} 1))] [] 1) |[]`;
  expect(renamed(text('jar').replace('jar', '‸jar'), 'pot')).toEqual([text('pot')]);
  expect(renamed('!def ‸A 1\n!ifdef A\n(val A 1) |[]\n!endif', 'B')).toEqual([
    '!def B 1\n!ifdef B\n(val B 1) |[]\n!endif',
  ]);
});

test('lines that a conditional drops are renamed too', () => {
  expect(renamed('‸a:(ent 1) |[]\n!ifdef NO\n(val a 1) |[] ; a\n!endif', 'b')).toEqual([
    'b:(ent 1) |[]\n!ifdef NO\n(val b 1) |[] ; a\n!endif',
  ]);
});

test('expectations follow, and their remarks do not', () => {
  const text = (name: string) =>
    `${name}:(ent 1) |[] ; expect drive ${name} met ; a\n; expect (cmd move ..\n; [${name} "a"])`;
  expect(renamed(`‸${text('a')}`, 'b')).toEqual([text('b')]);
});

test.each([
  ['‸a:(ent 1) |[]\nb:(ent 1) |[]', 'b', 'already taken'],
  ['‸a:(ent 1) |[]', 'primary', 'already taken'],
  ['‸a:(ent 1) |[]', 'now', 'already taken'],
  ['(cst [] [(val ‸A: B:)] [] [] [] 1) |[]', 'B', 'already taken'],
  ['‸a:(ent 1) |[]\n(pgm [] [(ptn (val X: :) [])] [(= X a)] [] 1) |[]', 'X', 'change what "a" means at line 2'],
  ['(cst [] [(val ‸A: :)] [(> A 0)] [] [] 1) |[]', 'hand', 'change what "A" means'],
  ['!def BIG (> A 0)\n(cst [] [(val ‸A: :)] [BIG] [] [] 1) |[]', 'B', 'an error at line 2'],
  ['‸a:(ent 1) |[]', 'a b', 'not a name'],
  ['‸a:(ent 1) |[]', 'a.b', 'a dot'],
  ['(val ‸primary 1) |[]', 'first', 'bundled library'],
  ['(‸ent 1) |[]', 'thing', 'bundled library'],
  ['(val ‸unknown 1) |[]', 'known', 'no known name'],
])('%j is not renamed to %s', (seed, name, reason) => {
  expect(renamed(seed, name)).toEqual(expect.stringContaining(reason));
});
