import { cpSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { settingsXml } from '../../bench/settings-xml.ts';
import { fileLoader } from '../../src/host/target/file-loader.ts';
import { nearestClasses } from '../../src/host/target/resolve-target.ts';
import { command, commandsOf, eventsOf } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import type { Case } from './cases.ts';
import { allCases, headerOf, missingCheckouts, readCase, seedOf } from './cases.ts';
import { differences } from './differences.ts';
import { KNOWN_DIFFERENCES } from './known-differences.ts';
import { outcomesOf } from './outcomes.ts';

function withLoads(file: string, seen = new Set<string>()): string {
  if (seen.has(file)) return '';
  seen.add(file);
  const text = fileLoader.read(file) ?? '';
  const loads = [...text.matchAll(/^!load (\S+)/gm)].map(([, name = '']) => fileLoader.resolve(file, name));
  return [text, ...loads.map((loaded) => withLoads(loaded, seen))].join('\n');
}

async function check({ name, header, expected }: Case, seed: string) {
  const { run_time = '1000', seed: _, ...others } = { ...headerOf(readFileSync(seed, 'utf8')), ...header };
  const runTimeMs = Number(run_time);
  const classes = nearestClasses(path.dirname(seed)) ?? expect.unreachable(`no classes file above ${seed}`);
  const at = scratch({ 'settings.xml': settingsXml({ classes, seed, runTimeMs, dump: true }) });
  const changes = Object.entries(others).map(([key, value]) => `--set=${key}=${value}`);
  const { exitCode, stdout, stderr } = await command('run', at('settings.xml'), ...changes);

  if (expected.includes('rejected')) {
    expect(stderr).toMatch(/:\d+:\d+: error: /);
    expect({ exitCode, dumped: existsSync(at('decompiled_objects.txt')) }).toEqual({ exitCode: 1, dumped: false });
    return;
  }
  expect(exitCode, stderr).toBe(0);
  const dump = readFileSync(at('decompiled_objects.txt'), 'utf8');
  const actual = outcomesOf({ consoleText: stdout, dump, sourceText: withLoads(seed) + withLoads(classes), runTimeMs });
  const known = KNOWN_DIFFERENCES.filter((entry) => entry.case === name).flatMap(({ lines }) => lines);
  expect(differences(expected, actual).toSorted()).toEqual(known.toSorted());
}

const cases = allCases();
// The default reporter counts skipped tests, but does not say why.
for (const notice of missingCheckouts()) process.stderr.write(`${notice}\n`);

for (const each of cases) {
  test(each.name, async ({ skip }) => {
    await check(each, seedOf(each, skip));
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
