import { describe, expect, test } from 'vitest';
import { compile } from '../compile.ts';
import { BUNDLED_CLASSES, BUNDLED_FILES, BUNDLED_STANDARD } from '../library.ts';
import { memoryLoader } from '../loader.ts';
import { compileText, findings, printLast, programOf } from '../test-support.ts';

const STANDARD = BUNDLED_FILES.get(BUNDLED_STANDARD)!;

describe('macros', () => {
  test.each([
    ['!def A [1 (+ 2 3)]', 'A', '[1 (add 2 3)]'],
    ['!def larger max', '(larger 1 2)', '(max 1 2)'],
    ['!def A 4', '[(A) (now) now]', '[4 (_now) (_now)]'],
    ['!def (twice x) [x x]', '(twice (twice 1))', '[[1 1] [1 1]]'],
    ['!def x 9\n!def (f x) [x]', '(f 1)', '[1]'],
    ['!def (half x) (/ x 2)\n!def (apply f x) (f x)', '(apply half 4)', '(div 4 2)'],
    ['!def A 1\n!def B A\n!def A [A]', '[A B]', '[[1] 1]'],
    ['!def B [A]\n!def A 1', 'B', '[1]'],
    ['!def A\n   [1\n   2]', 'A', '[1 2]'],
    ['!def A 1', '"A"', '"A"'],
    ['!def 2025 1', '2025', '1'],
    ['!counter n 7\n!def A n', '[A n A n]', '[7 8 7 9]'],
    ['!counter n 7\n!counter m n', '[m n]', '[7 7]'],
    ['!def self 1\n!undef self', 'self', 'self'],
    ['stop:(ent 1) |[]', 'stop', 'stop'],
  ])('%j makes %s into %s', (directives, use, result) => {
    expect(printLast(`${directives}\n(val ${use} 1) |[]`)).toBe(`(val ${result} 1)`);
  });

  test('a name used above any !def takes the last one', () => {
    expect(printLast('(val A 1) |[]\n!def A 1\n!def A 2')).toBe('(val 2 1)');
  });

  test('a macro can be an object or a view list', () => {
    const text = '!def THING (ent 1)\n!def (in g) [[0 now 0 1 g nil]]\nthing:THING\n(in stdin)';
    const { object, views } = programOf(text).definitions.at(-1)!;
    expect([object.label, views[0]?.[4]]).toMatchObject(['thing', { label: 'stdin' }]);
  });

  test('an error in a body is reported at the use, and one in an argument at the argument', () => {
    const text = '!def (pair x) [x x oops]\n(val (pair typo) 1) |[]';
    expect(findings(text)).toEqual(['unknown-name 2: (pair typo)', 'unknown-name 2: typo']);
    expect(compileText(text).diagnostics[0]?.related).toMatchObject([{ line: 1, column: 20 }]);
  });

  test.each([
    ['(std_grp 2 0) |[]', 'macro-arguments 1: (std_grp 2 0)'],
    ['!def (f x) [(f x)]\n(val (f 1) 1) |[]', 'endless-macro 1: !def (f x) [(f x)]'],
    ['!def A B\n!def B A\n(val A 1) |[]', 'endless-macro 2: !def B A'],
    ['!def (f g) (g g)\n(val (f f) 1) |[]', 'expansion-limit 2: (f f)'],
    ['!def A\n(val A 1) |[]', 'bad-directive 1: !def A'],
    ['!def (f [x]) 1', 'bad-directive 1: !def (f [x]) 1'],
    ['!counter n 1.5', 'bad-directive 1: 1.5'],
    ['!counter n! 0', 'misplaced-directive 1: !'],
    ['!define A 1', 'unknown-directive 1: !define A 1'],
  ])('%j', (text, finding) => {
    expect(findings(text)).toEqual([finding]);
  });
});

describe('conditionals', () => {
  test('nest, and what they drop need not parse', () => {
    const text = `!ifundef ON
      ) "open
      !ifdef ON
      !def A 1
      !else
      !load absent
      !endif
!else
!ifdef NOTHING
!def A 2
!else
!def A 3
!endif
!endif
(val A 1) |[]`;
    expect(printLast(text)).toBe('(val 3 1)');
  });

  test.each([
    ['!else', '1: !else'],
    ['!endif', '1: !endif'],
    ['!ifdef ON', '1: !ifdef ON'],
    ['!ifdef ON\n!else\n!else\n!endif', '3: !else'],
  ])('%j is unpaired', (text, place) => {
    expect(findings(text)).toEqual([`unpaired-conditional ${place}`]);
  });
});

describe('declarations', () => {
  test('templates nest, and make object classes', () => {
    const { classes } = programOf(`!class (_sized (_obj {width:nb :~ height:nb :~}))
!class (tray (_sized nil {maker:st cells:[::cell]}))
!class (cell[] row:nb)
!class (mk.tag (_obj obj:))
(tray 1 2 "Oskar" [[3]] 1) |[]`);
    expect(classes.get('tray')).toMatchObject({
      kind: 'object',
      memberNames: ['width', 'height', 'maker', 'cells', 'psln_thr'],
    });
    expect([classes.get('cell')?.kind, classes.get('mk.tag')?.isMarker, classes.has('_sized')]).toEqual([
      'set',
      true,
      false,
    ]);
  });

  test('nonsense is ignored in a seed, and is one error in a classes file', () => {
    expect(findings('!class (c (ent nil))\n!class (d x:sid)\n!op (div :)')).toEqual([
      'warning bad-declaration 1: ent',
      'warning bad-declaration 2: d',
      'warning declared-twice 3: div',
    ]);
    expect(findings('(c 1) |[]', { classes: '!load std.replicode\n!class (c 5)' })).toEqual([
      'bad-declaration classes:2: 5',
    ]);
  });
});

describe('loads', () => {
  test('are relative to the file that names them, take backslashes, and happen once', () => {
    const others = { 'a/one': '!load b/two\n', 'a/b/two': 'two:(val typo 1) |[]' };
    const text = '!load a\\one ; why\n!load ./a/../a/b/two';
    expect(compileText(text, others).files).toEqual([BUNDLED_CLASSES, BUNDLED_STANDARD, 'seed', 'a/one', 'a/b/two']);
    expect(findings(text, others)).toEqual(['unknown-name a/b/two:1: typo']);
  });

  test('a file that loads itself gets a warning', () => {
    expect(findings('!load seed\na:(ent 1) |[]')).toEqual(['warning load-cycle 1: seed']);
  });

  test('a missing file is not blamed on the names that it would define', () => {
    expect(findings('!load absent\n(val from_absent 1) |[]')).toEqual(['cannot-load 1: absent']);
    expect(findings('!load\n(ent 1) |[]')).toEqual(['bad-directive 1: !load']);
  });

  test('the reason why a file cannot be read is passed on', () => {
    const read = (): never => {
      throw new Error('permission denied');
    };
    const { diagnostics } = compile({ seed: 'seed', loader: { ...memoryLoader({}), read } });
    expect(diagnostics).toMatchObject([{ file: 'seed', line: 1, message: 'Cannot load "seed": permission denied.' }]);
  });

  test('the seed may be the classes file, or be loaded by it', () => {
    const loader = memoryLoader({ classes: '!load std.replicode\n!load seed', seed: 'a:(ent 1) |[]' });
    for (const seed of ['classes', 'seed']) {
      expect(compile({ seed, classes: 'classes', loader }).program?.definitions.at(-1)?.object.label).toBe('a');
    }
  });
});

describe('the standard library', () => {
  const classes = '!load std.replicode';

  test('beside the classes file replaces the bundled one', () => {
    const others = { classes, 'std.replicode': `${STANDARD}!def MINE 5` };
    expect(compileText('', others).files).toEqual(['classes', 'std.replicode', 'seed']);
    expect(printLast('(val MINE 1) |[]', others)).toBe('(val 5 1)');
  });

  test('is loaded only once', () => {
    expect(findings(classes)).toEqual([]);
    expect(findings(classes, { 'std.replicode': STANDARD })).toEqual(['warning second-library 1: std.replicode']);
  });

  test.each([
    ['!class (ti after:ts before:ts)', '!class (ti after:ts)', /"ti".*\(after before\)/],
    ['!class (mk.new (_obj obj:))', '', /lacks.*mk\.new/],
    ['self:(ont 1)', '(ont 1)', /"self"/],
  ])('must keep %s', (from, to, message) => {
    const { diagnostics } = compileText('', { classes, 'std.replicode': STANDARD.replace(from, to) });
    expect(diagnostics).toMatchObject([
      { code: 'standard-library', message: expect.stringMatching(message) as string },
    ]);
  });

  test('left out is one error', () => {
    expect(findings('a:(ent 1) [[SYNC_ONCE now 0 1 root nil]]', { classes: '' })).toEqual([
      'standard-library classes:1: ',
    ]);
  });
});
