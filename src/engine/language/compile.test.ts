import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SOURCE_LIMITS } from '../settings/source-limits.ts';
import { printTree } from './syntax/pieces.ts';
import { compileText, findings, lastObject, programOf } from './test-support.ts';

const SAMPLE = `!class (jar (_obj {content: grams:nb}))
!op (weigh :jar):nb
!counter n 1
!def (say text) (prb [n "print" text []])
!ifdef say
j:(jar [1 2ms] n 1) [[SYNC_ONCE now 0 forever root nil]]
!endif
p:(pgm [(ptn limit: [])] []
   (ptn f:(fact v#jar: t: ::) [(> v.grams limit)])
[]
   later:(+ t this.tsc)
[]
   (say "heavy")
   (inj [(cst [X:] [(fact X ::)] [] [] [] 1) []])
1) |[]
(ipgm p [j.grams] RUN_ONCE 0us VOLATILE SILENT 1) []
   [SYNC_ONCE now 0 forever stdin nil 1]
m:(mdl [A:] [(fact (cmd move [D:] :) ::) (fact (mk.val j position B: :) ::)] [B:(+ A D)] [] [stdin] 1 1 1 1 1) |[]
`;

const numbered = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');
const codes = (text: string, others?: Record<string, string>): string[] =>
  compileText(text, others).diagnostics.map(({ code, line }) => `${code} ${line}`);

test('an empty seed is the library, with the root first', () => {
  expect(compileText('').diagnostics).toEqual([]);
  expect(programOf('').definitions[0]?.object.label).toBe('root');
});

test('one pass reports every error, in the order of the text', () => {
  expect(findings('(val a 1) |[]\n(ent 1)) |[]\n!what\n(fact b 1ms c 1 1) |[]')).toEqual([
    'unknown-name 1: a',
    'unmatched-bracket 2: )',
    'unknown-directive 3: !what',
    'unknown-name 4: b',
    'wrong-type 4: 1ms',
    'unknown-name 4: c',
  ]);
});

test('after any edits, there is a program or else a located, printable error', () => {
  expect(findings(SAMPLE)).toEqual([]);
  const tokens = SAMPLE.match(/\s+|[()[\]{}]|[^\s()[\]{}]+/g)!;
  const edit = fc.tuple(
    fc.nat(tokens.length - 1),
    fc.oneof(fc.constantFrom('', ...tokens), fc.string({ unit: 'binary' })),
  );
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
    const text = edits.reduce((edited, [at, token]) => edited.with(at, token), tokens.slice()).join('');
    const { program, diagnostics, trees } = compileText(text);
    expect(program === undefined).toBe(diagnostics.some(({ severity }) => severity === 'error'));
    expect(diagnostics.filter(({ file, message }) => file !== 'seed' || /\p{C}/u.test(message))).toEqual([]);
    expect(printTree(trees[2]!)).toBe(text);
  });
  fc.assert(property, { seed: 2, numRuns: 600 });
});

describe('limits', () => {
  const nested = (depth: number): string => `(val ${'['.repeat(depth)}${']'.repeat(depth)} 1) |[]`;

  test('nesting', () => {
    expect(codes(nested(SOURCE_LIMITS.nesting - 1))).toEqual([]);
    expect(codes(`\n${nested(100_000)}\n(val typo 1) |[]`)).toEqual(['nesting-limit 2', 'unknown-name 3']);
    expect(codes(`(val ${'a:'.repeat(100_000)}[] 1) |[]`)).toEqual(['nesting-limit 1']);
    expect(codes(`!def M0 1\n${numbered(300, (i) => `!def M${i + 1} [M${i}]`)}\n(val M300 1) |[]`)).toEqual([
      'nesting-limit 302',
    ]);
  });

  test('macros that double are an error where they are used', () => {
    const macros = `!def M0 1\n${numbered(40, (i) => `!def M${i + 1} [M${i} M${i}]`)}`;
    expect(findings(`${macros}\n(val M40 1) |[]`)).toEqual(['expansion-limit 42: M40']);
    const doubled = `${'(two '.repeat(40)}1${')'.repeat(40)}`;
    expect(codes(`!def (two x) [x x]\n(val ${doubled} 1) |[]`)).toEqual(['expansion-limit 2']);
  });

  test('local labels and templates that double', () => {
    const labels = numbered(40, (i) => `a${i + 1}:[a${i} a${i}]`);
    expect(codes(`(val [a0:[1] ${labels}] 1) |[]`)[0]).toMatch(/^size-limit/);
    const templates = numbered(40, (i) => `!class (t${i + 1} (t${i} nil) (t${i} :~))`);
    expect(compileText(`!class (t0 a: :~)\n${templates}`).diagnostics[0]?.message).toContain('size limit');
  });

  test('size', () => {
    expect(lastObject(`(val "${'x'.repeat(1_000_000)}" 1) |[]`).members[0]).toHaveLength(1_000_000);
    expect(codes(`(val [${'1 '.repeat(SOURCE_LIMITS.definitionSize)}] 1) |[]`)).toEqual(['size-limit 1']);
    expect(compileText(';'.repeat(50_000_000)).diagnostics[0]?.message).toContain('size limit of 48,000,000');
  });

  test('parameters', () => {
    const parameters = numbered(SOURCE_LIMITS.macroParameters + 1, (i) => `p${i}`);
    expect(codes(`!def (f ${parameters}) 1`)).toEqual(['bad-directive 1']);
  });

  test('load depth', () => {
    const chain = Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`f${i}`, `!load f${i + 1}`]));
    expect(compileText('!load f0', chain).diagnostics).toMatchObject([{ code: 'cannot-load', file: 'f62' }]);
  });

  test('the number of diagnostics, even with a bracket left open on every line', () => {
    const found = codes(numbered(20_000, () => '(ent 1'));
    expect(found).toHaveLength(SOURCE_LIMITS.diagnostics + 1);
    expect(found.slice(-2)).toEqual(['unclosed-bracket 100', 'report-limit 101']);
  });

  test('a file of zeros is one error', () => {
    expect(codes('\0'.repeat(65_536))).toEqual(['control-character 1']);
  });
});

test.each(['\n', '\r\n', '\r'])('%j ends a line, a comment and an open string', (lineEnd) => {
  const lines = ['; A comment that goes on ..', 'here', 'a:(val []', '   1', '   2', '1) |[]', '(val b 1) |[]'];
  expect(findings(lines.join(lineEnd))).toEqual(['unknown-name 7: b']);
  expect(findings(['(val "open 1) |[]', '"'].join(lineEnd))[0]).toMatch(/ 1: "open 1\) \|\[\]$/);
});
