/** One mistake at a time in Masterplans that work. WHY_NOT_MUTANTS sets how many are tried in each. */
import path from 'node:path';
import { expect, test } from 'vitest';
import { resolveTarget } from '../../src/host/target/resolve-target.ts';
import { compiled, examine, mutantsOf, works } from './mutants.ts';

const COUNT = Number(process.env.WHY_NOT_MUTANTS ?? 24);
const SEED = 1;

test.for([
  ['test/lint/corpus/clean-log.replicode', 'probe', 0.9],
  ['test/lint/corpus/clean-plan.replicode', 'probe', 0.9],
  ['resources/examples/greenhouse', 'drive', 0.8],
  ['resources/examples/ferry', 'drive', 0.8],
] as const)('most mistakes in %s are pointed at', { timeout: COUNT * 2000 }, ([name, sign, share]) => {
  const target = resolveTarget(path.join(import.meta.dirname, '../..', name));
  expect(works(compiled(target).program!, target.settings, sign)).toBe(true);
  const findings = mutantsOf(target, SEED)
    .slice(0, COUNT)
    .flatMap((mutant) => examine(target, mutant, sign) ?? []);
  const misses = findings.filter(({ place }) => place === 'missed').map(({ line, text }) => `${line}: ${text}`);
  expect(findings.length).toBeGreaterThan(8);
  expect(findings.filter(({ answer }) => answer.verdict !== 'explained')).toEqual([]);
  expect(1 - misses.length / findings.length, misses.join('\n')).toBeGreaterThanOrEqual(share);
});
