import { cpSync, existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { command, commandsOf, eventsOf } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import { allCases, missingCheckouts, readCase, seedOf } from './cases.ts';
import { checkCase } from './check-case.ts';
import { KNOWN_DIFFERENCES } from './known-differences.ts';

const cases = allCases();
// The default reporter counts skipped tests, but does not say why.
for (const notice of missingCheckouts()) process.stderr.write(`${notice}\n`);

for (const each of cases) {
  test(each.name, async ({ skip }) => {
    await checkCase(each, seedOf(each, skip));
  });
}

test('every known difference names a case', () => {
  expect(cases.map(({ name }) => name)).toEqual(expect.arrayContaining(KNOWN_DIFFERENCES.map((entry) => entry.case)));
});

test("OpenAERA's hand-grab-sphere, run as a bare file, gives its five commands", async ({ skip }) => {
  const { stdout } = await command('run', seedOf(readCase('public/examples/hand-grab-sphere'), skip), '--json');
  expect(commandsOf(eventsOf(stdout))).toEqual([
    '320 (cmd move [h -20])',
    '420 (cmd move [h -5])',
    '520 (cmd release [h])',
    '620 (cmd grab [h])',
    '720 (cmd move [h 15])',
  ]);
});

test("OpenAERA's own settings.xml runs", async ({ skip }) => {
  const seeds = path.dirname(seedOf(readCase('public/examples/hand-grab-sphere'), skip));
  // A copy, so that the dump does not land in the checkout.
  const at = scratch();
  cpSync(seeds, at('AERA/replicode_v1.2'), { recursive: true });
  cpSync(path.join(seeds, '../settings.xml'), at('AERA/settings.xml'));
  const { exitCode, stdout, stderr } = await command('run', at('AERA/settings.xml'));
  expect(exitCode, stderr).toBe(0);
  expect(stdout).toMatch(/: hello world 1\n; States and models exported/);
  expect(existsSync(at('AERA/decompiled_objects.txt'))).toBe(true);
});
