import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { compile } from '../compile.ts';
import { memoryLoader } from '../loader.ts';
import { pieces } from '../syntax/pieces.ts';
import { compileText, findings } from '../test-support.ts';
import { formatFile, formatFiles } from './format.ts';
import { haveSameMeaning } from './meaning.ts';

const lines = (...each: string[]) => each.map((line) => `${line}\n`).join('');

function attempt(text: string, others: Record<string, string> = {}) {
  const loader = memoryLoader({ ...others, seed: text });
  return formatFile('seed', { seed: 'seed', classes: 'classes' in others ? 'classes' : undefined, loader });
}

function format(text: string, others?: Record<string, string>) {
  const result = attempt(text, others);
  return 'text' in result ? result.text : expect.unreachable(`${result.refusal.message}\n${text}`);
}

function check(text: string, expected: string) {
  expect(format(text)).toBe(expected);
  expect(format(expected)).toBe(expected);
}

test('any number of files are verified by one compilation', () => {
  const parts = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`part${i}`, `p${i}:(ent  1) |[]\n`]));
  const names = Object.keys(parts);
  const loader = memoryLoader({ ...parts, seed: lines(...names.map((name) => `!load ${name}`)) });
  const before = compile({ seed: 'seed', loader });
  const read = vi.spyOn(loader, 'read');
  const results = formatFiles(['seed', ...names], { seed: 'seed', loader }, before);
  expect(names.map((name) => results.get(name))).toEqual(names.map((_, i) => ({ text: `p${i}:(ent 1) |[]\n` })));
  expect(read.mock.calls).toEqual([['seed']]);
});

describe('layout', () => {
  test.each([
    ['spaces', '  a:( ent\t 1 )|[]  (val [ 1  2 ] 1) |[]', lines('a:(ent 1) |[]', '(val [1 2] 1) |[]')],
    [
      'three spaces a level',
      lines('(val []  ', '\t[]', '\t\t\t1', '\t2', '1) |[]'),
      lines('(val []', '   []', '      1', '   2', '1) |[]'),
    ],
    ['a wrapped line is joined', lines('(val [1', '     2]', '  1)', '  |[]'), lines('(val [1 2] 1) |[]')],
    ['or, after a comment, moved out', lines('(val [1 ; one', '   2] 1) |[]'), lines('(val [1 ; one', '2] 1) |[]')],
    [
      'or if it is too long',
      lines(`(val ["${'a'.repeat(110)}"`, '   2] 1) |[]'),
      lines(`(val ["${'a'.repeat(110)}"`, '2] 1) |[]'),
    ],
    [
      'an indented set becomes a block',
      lines('(val [ ; open', '  1', '  2] 1) |[]'),
      lines('(val []; open', '   1', '   2', '1) |[]'),
    ],
    ['a block ends at a line', lines('(val [[]', '  1 2] 1) |[]'), lines('(val [[]', '   1 2', '] 1) |[]')],
    ['[] at the end of a line', lines('(val []', '1) []'), lines('(val |[]', '1) |[]')],
    ['bare expressions', lines('(val', '  + 1', '     vec2 2 3', '1) |[]'), lines('(val (+ 1 (vec2 2 3))', '1) |[]')],
    [
      'a bare expression that ends in a block',
      lines('(val', '  vec []', '    1 ; one', '1) |[]'),
      lines('(val', '(vec []', '   1 ; one', ')', '1) |[]'),
    ],
    ['a label above its object', lines('a: ; why', '   val 5 1', '|[]'), lines('; why', 'a:(val 5 1)', '|[]')],
    ['the body of a macro', lines('!def  FIVE', '  5'), lines('!def FIVE 5')],
    ['paragraphs', '\n\n(ent 1) |[]\n \n; b\n\n\n\n\n(ent 1) |[]\n\n', '(ent 1) |[]\n\n; b\n\n\n(ent 1) |[]\n'],
    ['nothing', ' \n', ''],
    [
      'declarations keep what touches',
      lines('!class( pair[]  a:nb  b:[]', '  c:[::ent] d:[]; set', ' e: )', '!op (twice :nb):nb; doubles'),
      lines('!class (pair[] a:nb b:[] c:[::ent] d:[] ; set', 'e:)', '!op (twice :nb):nb ; doubles'),
    ],
    [
      'a member in braces is followed by a space',
      lines('!class (c (_obj {a:nb', 'b:nb; two', 'c:nb', '; four', 'd:nb}))'),
      lines('!class (c (_obj {a:nb b:nb ; two', '; four', 'c:nb d:nb}))'),
    ],
    [
      'lines that a conditional drops',
      lines(' !ifdef X', '  ( any', ' text', ' !else', ' ( ent 1) |[]', ' !endif'),
      lines('!ifdef X', '  ( any', ' text', '!else', '(ent 1) |[]', '!endif'),
    ],
  ])('%s', (_name, text, expected) => check(text, expected));

  test('the tolerated slips are mended', () => {
    const view = '[0 now 0 1 root nil]';
    check(`(ent 1) []\n\t[${view}]`, lines('(ent 1) []', `   ${view}`));
    check(`(ent 1) [[${view}]]`, lines(`(ent 1) [${view}]`));
    check(`(ent 1) [${view} ; end\n`, lines(`(ent 1) [${view}] ; end`));
    expect(findings(format(`(ent 1) [\n  ${view}`))).toEqual([]);
  });

  test("the Masterplan's own classes and macros open expressions", () => {
    const classes = '!load std.replicode\n!class (pair a: b:)\n!def (twice X) (pair X X)';
    expect(format(lines('(val', '  twice 1', '1) |[]'), { classes })).toBe(lines('(val (twice 1)', '1) |[]'));
  });

  test.each(['\r\n', '\r'])('%j and a byte order mark are kept', (end) => {
    check(`\uFEFF (ent 1) |[]${end}; a ..${end}b`, `\uFEFF(ent 1) |[]${end}; a ..${end}; b${end}`);
  });

  test('mixed line ends are no reason for a change', () => check('; a\r\n; b\n', '; a\r\n; b\n'));
});

describe('comments', () => {
  test('take the level of the code that they belong to', () => {
    check(
      lines('(val []', '; first', '  1', '     ; last', '; after', '  ; still after', '1) |[]'),
      lines('(val []', '   ; first', '   1', '   ; last', '; after', '; still after', '1) |[]'),
    );
  });

  test('keep their distance from code, except where OpenAERA loses a token by it', () => {
    check(lines('(ent 1)   ; a', '|[] ; b'), lines('(ent 1)   ; a', '|[]; b'));
  });

  test('never end in dots that do not continue them', () => {
    check(lines('; etc...', '; a .. ', '(ent 1) |[]'), lines('; etc... ;', '; a .. ;', '(ent 1) |[]'));
  });
});

describe('a file is left alone', () => {
  test('with a syntax error', () => {
    expect(attempt('(val typo 1) |[]\n (ent 1 |[]')).toMatchObject({ refusal: { code: 'unclosed-bracket', line: 2 } });
  });

  test('if an error leaves open what a line means', () => {
    const refusal = { code: 'unclear-layout', line: 2, column: 4 };
    expect(attempt(lines('(val', '   vex2 1 2', '1) |[]'))).toMatchObject({ refusal });
  });

  test('if the Masterplan does not load it', () => {
    const loader = memoryLoader({ seed: '', other: '' });
    expect(formatFile('other', { seed: 'seed', loader })).toMatchObject({ refusal: { code: 'not-loaded' } });
  });

  test('if its meaning would change', () => {
    // A label cannot touch a string.
    expect(attempt('a:\n"text" |[]')).toMatchObject({ refusal: { code: 'meaning-would-change' } });
  });

  test('but not for other errors', () => check('(val  typo 1) |[]', lines('(val typo 1) |[]')));
});

test.each([
  ['(val [1 2] 1) |[]', '(val [[1] 2] 1) |[]'],
  ['!def UNUSED 1', '!def UNUSED 2'],
  ['(ent 1) |[]', '(ent 1) |[]\n(ent 1) |[]'],
  ['!class (c a:nb)', '!class (c a: nb)'],
])('%j does not mean %j', (a, b) => {
  expect(haveSameMeaning(new Set(['seed']), compileText(a), compileText(b))).toBe(false);
});

describe('for any layout', () => {
  const classes = '!class (_obj :~ psln_thr:nb)\n!class (c a: b:)\n!def (m x) [x]';
  const space = fc.oneof(
    { weight: 4, arbitrary: fc.constant(' ') },
    fc
      .tuple(
        fc.constantFrom('', '', '', ' ', '\n', '; one', ' ; two...', '\n    ; three\n; four', ' ; five ..\n six'),
        fc.constantFrom('', '', ' ', '  ', '   ', '\t', '       '),
      )
      .map(([comment, indent]) => `${comment}\n${indent}`),
  );
  const spaced = (parts: fc.Arbitrary<string>) =>
    fc.array(fc.tuple(parts, space), { maxLength: 4 }).map((pairs) => pairs.flat().join(''));
  const { term } = fc.letrec<{ term: string }>((tie) => ({
    term: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('1', '"a;b"', '[]', '[]', '|[]', 'x:[]', ':', 'x:', 'nil', '1s:2ms:3us'),
      fc.tuple(space, spaced(tie('term'))).map(([gap, members]) => `[${gap}${members}]`),
      fc.tuple(space, spaced(tie('term'))).map(([gap, members]) => `y:(c${gap}${members})`),
      spaced(tie('term')).map((members) => `\n${' '.repeat(9)}m ${members}`),
    ),
  }));
  const definition = fc
    .tuple(fc.constantFrom('', 'a:', 'a:\n  ', '!def A '), spaced(term), space, spaced(term))
    .map(([label, members, gap, views]) => `${label}(c ${members})${label.startsWith('!') ? '' : `${gap}[${views}]`}`);
  const source = fc.array(definition, { maxLength: 3 }).map((items) => items.join('\n'));

  const commentWords = (text: string) => {
    const tree = compile({ seed: 'seed', classes: 'classes', loader: memoryLoader({ classes, seed: text }) }).trees[1]!;
    const comments = pieces(tree).filter(({ kind }) => kind === 'comment');
    return comments.flatMap(({ start, end }) => text.slice(start, end).match(/[a-z]+/g));
  };

  test('the meaning and comments are kept, a second pass changes nothing, and only blocks are indented', () => {
    let formatted = 0;
    const property = fc.property(source, (text) => {
      const result = attempt(text, { classes });
      if ('refusal' in result) return expect(result.refusal.code).toBe('unclear-layout');
      formatted++;
      expect(format(result.text, { classes })).toBe(result.text);
      expect(commentWords(result.text)).toEqual(commentWords(text));
      expect(result.text).not.toMatch(/\t| $|\.\.\.$/m);
      const code = result.text.split('\n').filter((line) => line !== '');
      const indents = code.map((line) => line.search(/\S/));
      code.slice(1).forEach((_line, above) => {
        const opensBlock = /(?<!\|)\[\](;.*)?$/.test(code[above]!);
        if (opensBlock) expect(indents[above + 1]).toBe(indents[above]! + 3);
        else expect(indents[above + 1]).toBeLessThanOrEqual(indents[above]!);
      });
    });
    fc.assert(property, { seed: 4, numRuns: 600 });
    expect(formatted).toBeGreaterThan(400);
  });

  test('any text is either refused or formatted once and for all', () => {
    const fragment = fc.constantFrom(
      ...'( ) [ ] (c) [] |[] : x: x c m ; !def !class !op !ifdef !else !endif \uFEFF é'.split(' '),
      ...' , ..,\t,\n,\n,\r\n,\n   ,\n      '.split(','),
    );
    const property = fc.property(fc.array(fragment, { maxLength: 14, size: 'max' }), (parts) => {
      const result = attempt(parts.join(''), { classes });
      if ('text' in result) expect(format(result.text, { classes })).toBe(result.text);
    });
    fc.assert(property, { seed: 5, numRuns: 1500 });
  });
});
