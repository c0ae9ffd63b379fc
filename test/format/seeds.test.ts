/** Formats a copy of every conformance and public seed, with all that it loads, and runs the copy. */
import { copyFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { loadTarget } from '../../src/cli/load-target.ts';
import { BUNDLED_FILES } from '../../src/engine/language/library.ts';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { allCases, missingCheckouts, seedOf } from '../conformance/cases.ts';
import { checkCase } from '../conformance/check-case.ts';

for (const notice of missingCheckouts()) process.stderr.write(`${notice}\n`);

for (const each of allCases()) {
  test(`${each.name} has the same outcome when it is formatted`, async ({ skip }) => {
    const seed = seedOf(each, skip);
    const at = scratch();
    const copyOf = (file: string) => at(path.relative(path.parse(file).root, file));
    const { target, sources } = loadTarget(seed, {});
    for (const file of sources.filter((source) => !BUNDLED_FILES.has(source))) {
      mkdirSync(path.dirname(copyOf(file)), { recursive: true });
      copyFileSync(file, copyOf(file));
    }
    const { exitCode, stderr } = await command('fmt', at());
    if (!each.expected.includes('rejected')) {
      expect(exitCode, stderr).toBe(0);
      expect(await command('fmt', '--check', at())).toMatchObject({ exitCode: 0, stdout: '' });
    }
    await checkCase(each, copyOf(target.seed));
  });
}
