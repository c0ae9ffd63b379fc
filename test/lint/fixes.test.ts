import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../src/engine/analysis/edits.ts';
import { deriveBackwardGuards } from '../../src/engine/analysis/lint/backward-guards.ts';
import { lint } from '../../src/engine/analysis/lint/lint.ts';
import { compileText } from '../../src/engine/language/test-support.ts';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { checkLint, CLASSES, lintText } from './check-lint.ts';

const CORPUS = path.join(import.meta.dirname, 'corpus');
const corpusText = (name: string) => readFileSync(path.join(CORPUS, name), 'utf8');

describe('macros', () => {
  test('a mistake in a body is one finding, points at the body, and has no fix', () => {
    checkLint(
      `
      !def (LOUD _group) [[SYNC_ONCE now 5 1 _group nil]]
      (val 1 1) (LOUD stdin)
      ;         ^^^^^^^^^^^^ warning control-out-of-range
      (val 2 1) (LOUD stdin)
    `,
      { fixed: false, related: ['5'] },
    );
  });

  test('the use of a constant is replaced, not the constant', () => {
    checkLint(
      `
      !def LOUD 5
      (val LOUD 1) [[SYNC_ONCE now (LOUD) 1 stdin nil]]
      ;                            ^^^^^^ warning control-out-of-range
    `,
      { fixed: '!def LOUD 5\n(val LOUD 1) [[SYNC_ONCE now 1 1 stdin' },
    );
  });

  test('an argument that is used twice is left alone', () => {
    checkLint(
      `
      !def (BOTH _level) [[SYNC_ONCE now _level _level stdin nil]]
      (val 1 1) (BOTH 5)
      ;               ^ warning control-out-of-range
    `,
      { fixed: false },
    );
  });

  test('a misspelling in a body is not corrected at the use', () => {
    checkLint(
      `
      !def OVEN kilm
      (val OVEN 1) (IN stdin)
      ;    ^^^^ error unknown-name
    `,
      { fixed: false },
    );
  });
});

describe('lint --fix', () => {
  test('keeps the byte order mark, the line ends, undecodable bytes and the mode', async () => {
    const bytes = (...lines: string[]) => Buffer.from(`\xEF\xBB\xBF${lines.join('\r\n')}\r\n`, 'latin1');
    const comment = '; caf\xE9 \xE2\x80 \xC3\xA9';
    const fact = (payload: string) => `(fact ${payload} EPOCH GIGASEC 1 1) [[SYNC_ONCE now 1 1 stdin nil]]; \xFF`;
    const marker = '(mk.val self color "gr\xFCn" 1)';
    const at = scratch({ 'seed.replicode': bytes(comment, fact(marker)) });
    chmodSync(at('seed.replicode'), 0o640);
    const { mode } = statSync(at('seed.replicode'));
    const { stderr } = await command('lint', at('seed.replicode'), '--fix');
    expect(stderr).toMatch(/seed.replicode:2:7: fixed: Define it as self_color \[payload-written-inline\]/);
    expect(readFileSync(at('seed.replicode'))).toEqual(bytes(comment, `self_color:${marker} |[]`, fact('self_color')));
    expect(statSync(at('seed.replicode')).mode).toBe(mode);
  });

  test('goes on to what a compile error hid, in a loaded file, and reports what is left', async () => {
    const at = scratch({
      'seed.replicode': '!load part.replicode\n',
      'part.replicode':
        '(val 1) [[SYNC_ONCE now 5 1 stdin nil]]\n(cst [] [] [] [] [] 1) [[SYNC_ONCE now 0 1 primary nil 1]]\n',
    });
    const { exitCode, stdout } = await command('lint', at('seed.replicode'), '--fix', '--json');
    expect(readFileSync(at('part.replicode'), 'utf8')).toContain('(val 1 1) [[SYNC_ONCE now 1 1 stdin nil]]');
    expect({ exitCode, left: JSON.parse(stdout) }).toMatchObject({ exitCode: 0, left: [{ code: 'empty-state' }] });
  });

  test('leaves out a fix that would not compile, and applies the others', async () => {
    // Here `SILENT` is gone, so the ipgm that the fix writes would name nothing.
    const lines = ['!undef SILENT', 'idle:(pgm [] [] [] [] 1) |[]', '(val 1 1) [[SYNC_ONCE now 5 1 stdin nil]]', ''];
    const at = scratch({ 'seed.replicode': lines.join('\n') });
    const { stdout } = await command('lint', at('seed.replicode'), '--fix');
    expect(stdout).toContain('[program-never-instantiated]');
    expect(readFileSync(at('seed.replicode'), 'utf8')).toBe(lines.join('\n').replace('now 5', 'now 1'));
  });
});

test('the backward guards of a command model are derived as an author would write them', () => {
  const written = corpusText('clean-plan.replicode');
  const text = written.replace(/^\[By:.*$/m, '|[]');
  const compilation = compileText(text, { classes: corpusText('classes.replicode') });
  const fix = deriveBackwardGuards(compilation, 'seed', text.indexOf('cmd hoist'));
  expect(applyEdits(text, fix?.edits ?? [])).toBe(written);
  expect(deriveBackwardGuards(compilation, 'seed', text.indexOf('usable:'))).toBeUndefined();
  expect(deriveBackwardGuards(compilation, 'seed', text.indexOf('effect_needs:'))).toBeUndefined();
});

describe('silencing', () => {
  const loud = '(val 1 1) [[SYNC_ONCE now 5 1 stdin nil]]';
  test.for([
    [`${loud}; lint-ignore control-out-of-range: on purpose\n${loud}`, [2]],
    [`; lint-ignore stale-input, control-out-of-range\n(val 1 1) []\n   [SYNC_ONCE now 5 1 stdin nil]\n${loud}`, [4]],
    [`(val 1 1) []\n   ; lint-ignore control-out-of-range\n   [0 now 5 1 stdin nil]\n   [0 now 5 1 stdout nil]`, [4]],
    [`${loud}; lint-ignore stale-input`, [1]],
    [loud.replace('val 1', 'val "; lint-ignore control-out-of-range"'), [1]],
    ['(val nobody 1) |[]; lint-ignore unknown-name', [1]],
    ['!load seed\n; lint-ignore-file load-cycle', []],
  ] as const)('%j leaves the lines %j', ([text, lines]) => {
    expect(lintText(text).map(({ line }) => line)).toEqual(lines);
  });
});

test('a rule stops after 100 findings, and says so', () => {
  const codes = lintText('(val 1 1) [[SYNC_ONCE now 5 1 stdin nil]]\n'.repeat(150)).map(({ code }) => code);
  expect([codes.length, codes.at(-1)]).toEqual([101, 'report-limit']);
});

test('whatever word is put in the place of another, lint answers, and the fixes of its rules compile', () => {
  const texts = readdirSync(CORPUS)
    .filter((name) => name !== 'classes.replicode')
    .map(corpusText);
  const classes =
    corpusText('classes.replicode') +
    CLASSES.split('\n')
      .filter((line) => line.startsWith('!def'))
      .join('\n');
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 2 });
  const property = fc.property(fc.constantFrom(...texts), changes, (original, pairs) => {
    const parts = original.replace(/;.*/g, '').split(/([^\s()[\]]+)/);
    const place = (random: number) => 1 + 2 * (random % (parts.length >> 1));
    for (const [to, from] of pairs) parts[place(to)] = parts[place(from)] ?? '';
    const text = parts.join('');
    const compilation = compileText(text, { classes });
    const fixes = lint(compilation, { openaera: true }).flatMap((finding) => finding.fixes);
    for (const { edits } of compilation.program === undefined ? [] : fixes) {
      const { diagnostics } = compileText(applyEdits(text, edits), { classes });
      expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
    }
  });
  fc.assert(property, { numRuns: 1500, seed: 1 });
});
