import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Duration, MAX_TIME_US, Timestamp } from '../../terms/time.ts';
import { Atom } from '../../terms/value.ts';
import { compileText, findings, lastObject, printLast } from '../test-support.ts';
import { pieces, printTree } from './pieces.ts';
import type { SyntaxTree } from './tree.ts';

const seedTree = (text: string): SyntaxTree => compileText(text, { classes: '' }).trees.at(-1)!;
const lines = (...each: string[]): string => each.join('\n');

describe('the tree is lossless', () => {
  const fragment = fc.constantFrom(
    ...'( ) [ ] { } [] |[] : :: x: x 1s:2ms:3us " "a;b" ; ! !def !load !class !ifdef !else !endif \0 \uFEFF é'.split(
      ' ',
    ),
    ...' , ..,\t,\n,\r\n,\r,\n   ,\n      ,\n!class (c a:)\n,\n   c '.split(','),
  );
  const nearlyCode = fc.array(fragment, { maxLength: 60, size: 'max' }).map((parts) => parts.join(''));

  test('for any text', () => {
    const property = fc.property(fc.oneof(nearlyCode, nearlyCode, fc.string({ unit: 'binary' })), (text) => {
      expect(printTree(seedTree(text))).toBe(text);
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });

  test('and tells tokens from comments', () => {
    const text = 'a:(ent 1); one ..\r\ntwo\r\n[]\n   [0]';
    const shown = pieces(seedTree(text))
      .filter(({ kind }) => kind !== 'space')
      .map(({ kind, start, end }) => (kind === 'comment' ? `<${text.slice(start, end)}>` : text.slice(start, end)));
    expect(shown).toEqual(['a:', '(', 'ent', '1', ')', '<; one ..\r\ntwo>', '[]', '[', '0', ']']);
  });
});

describe('tokens', () => {
  test.each([
    ['-7.25', -7.25],
    ['.5', 0.5],
    ['+3', 3],
    ['1.5e-2', 0.015],
    ['forever', Infinity],
    ['-15ms', new Duration(-15_000)],
    ['MAX_TIME', new Duration(MAX_TIME_US)],
    ['1s:1250ms:7us', new Timestamp(2_250_007)],
    ['-0s:1ms:0us', new Timestamp(-1000)],
    ['"a; (now) \\ !"', 'a; (now) \\ !'],
    ['0xA00000ff', new Atom('nid', '0xa00000ff')],
    ['|nb', new Atom('undefined', '|nb')],
    ['move', new Atom('fid', 'move')],
    ['nil', null],
  ])('%s', (literal, value) => {
    expect(lastObject(`(val ${literal} 1) |[]`).members[0]).toStrictEqual(value);
  });

  test.each(['1.5s', '1s:250ms', '0x12', '12abc'])('%s is no literal', (word) => {
    expect(findings(`(val ${word} 1) |[]`)).toEqual([`bad-literal 1: ${word}`]);
  });

  test.each(['\n', '\r\n'])('only a space and two dots continue a comment, with %j', (end) => {
    const text = ['(val [1 ; a ..', '2 ..', '3', '4 ; b ...', '5 ; c..', '6] 1) |[]'].join(end);
    expect(printLast(text)).toBe('(val [1 4 5 6] 1)');
  });

  test('a byte order mark takes no column', () => {
    expect(compileText('\uFEFF(val what 1) |[]').diagnostics[0]).toMatchObject({ line: 1, column: 6 });
  });

  test('undecoded bytes get a warning, except in a comment', () => {
    expect(findings('(ent 1) |[]; \uFFFD\n(val "\uFFFD" 1) |[]')).toEqual(['warning not-utf8 2: "\uFFFD"']);
  });
});

describe('layout', () => {
  test.each([
    ['a block set', lines('(val []', '   1', '', '; no end', '   []', '    2', '   3', '1) |[]'), '[1 [2] 3]'],
    ['a tab as three spaces', lines('  (val []', '\t1', '  1) |[]'), '[1]'],
    ['[] with no deeper line', lines('(val []', '1) |[]'), '[]'],
    ['|[] before a deeper line', lines('(val |[]', '   1) |[]'), '[]'],
    ['a block ended by a bracket', lines('(val [[]', '   1 2] 1) |[]'), '[[1 2]]'],
    ['a bracket open in a block', lines('(val []', '   [1', '2]', '   3', '1) |[]'), '[[1 2] 3]'],
    ['bare expressions', lines('(val', '   + 1', '      vec2 2 3', '1) |[]'), '(add 1 (vec2 2 3))'],
    ['a wrapped line', lines('(val [1', '      self', '      2] 1) |[]'), '[1 self 2]'],
    ['a head after a lone bracket', lines('(', '   val 5 1) |[]'), '5'],
    ['a bare definition under its label', lines('a:', '   val 5 1', '|[]'), '5'],
  ])('%s', (_name, text, value) => {
    expect(printLast(text)).toBe(`(val ${value} 1)`);
  });

  test('two slips in a view list are accepted', () => {
    const view = '[0 now 0 1 root nil]';
    expect(findings(`(ent 1) []\n\t[${view}]`)).toEqual([`warning extra-view-brackets 2: [${view}]`]);
    expect(findings(`(ent 1) [${view}\n`)).toEqual([`warning unclosed-view-list 1: [${view}`]);
  });
});

describe('a syntax error is reported once, and spares its neighbours', () => {
  const program = (production: string): string =>
    lines('a:(pgm [] [] [] []', `   ${production}`, '   (stop [])', '1) |[]');

  test.each([
    ['a:(ent 1) [[0 now 0 1 root nil]', 'unclosed-bracket 1: ['],
    ['a:(ent 1', 'unclosed-bracket 1: ('],
    ['a:(ent 1)) |[]', 'unmatched-bracket 1: )'],
    ['a:(ent 1] |[]', 'mismatched-bracket 1: ]'],
    ['a:(val "open 1) |[]', 'unclosed-string 1: "open 1) |[]'],
    ['a:(ent 1) {{0}}', 'unexpected-text 1: {'],
    ['a:(ent 1) |[] 5', 'unexpected-text 1: 5'],
    ['a:ent 1 |[]', 'not-an-object 1: ent'],
    ['a: (ent 1) |[]', 'detached-label 1: a:'],
    ['a:(ent\n!def X 1\n1) |[]', 'misplaced-directive 2: !def'],
    ['a:(ent \0\0 1) |[]', 'control-character 1: \0\0'],
    [program('(stop []'), 'unclosed-bracket 2: ('],
    [program('(stop [)'), 'mismatched-bracket 2: )'],
    [program('(stop []))'), 'unmatched-bracket 4: )'],
  ])('%j', (text, finding) => {
    const next = text.split('\n').length + 1;
    expect(findings(`${text}\nb:(val [a typo] 1) |[]`)).toEqual([finding, `unknown-name ${next}: typo`]);
  });
});
