/** Seeds that run must stay quiet. What the rules say about them has been checked against each seed, and is true. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Finding } from '../../src/engine/analysis/lint/lint.ts';
import { RULES } from '../../src/engine/analysis/lint/rules.ts';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { allCases, readCase, seedOf } from '../conformance/cases.ts';

/** The public suite tests the compiler with odd values on purpose, so it is held only to having no errors. */
const TRUE_WARNINGS: Readonly<Record<string, readonly string[]>> = {
  'programs/templates': ['program-arguments'],
  'programs/thresholds': ['activation-under-threshold'],
  'programs/timers': ['activation-under-threshold'],
  'reported/guard-names-an-object': ['guard-names-object'],
  'reported/strings-kept-whole': ['unused-macro'],
  'public/examples/drives': ['drive-without-model'],
  'public/examples/hand-grab-sphere-learn': ['unused-macro'],
  'public/examples/test_cmd': ['right-side-unassigned'],
};

const CODES = new Set(RULES.map(({ code }) => code));

for (const each of allCases().filter(({ expected }) => !expected.includes('rejected'))) {
  test(each.name, async ({ skip }) => {
    const findings: Finding[] = JSON.parse((await command('lint', seedOf(each, skip), '--json')).stdout);
    expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    if (each.name.startsWith('public/suite/')) return;
    const codes = new Set(findings.map(({ code }) => code).filter((code) => CODES.has(code)));
    expect([...codes]).toEqual(TRUE_WARNINGS[each.name] ?? []);
  });
}

test.for(['block-is-lifted', 'discrete-change', 'exception', 'multiplicative-command', 'reuse', 'vector-command'])(
  'what is learned in %s is exported without a finding',
  async (name, { skip }) => {
    const seed = seedOf(readCase(`learning/${name}`), skip);
    const learned = scratch()('learned.replicode');
    await command('run', seed, '--for', '3s', '--models', learned);
    expect(readFileSync(learned, 'utf8')).toContain('(mdl');
    expect(await command('lint', seed, '--load', learned, '--openaera')).toEqual({
      exitCode: 0,
      stdout: '',
      stderr: '',
    });
  },
);
