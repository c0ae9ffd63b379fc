import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { settingsXml } from '../../bench/settings-xml.ts';
import { fileLoader } from '../../src/host/target/file-loader.ts';
import { nearestClasses } from '../../src/host/target/resolve-target.ts';
import { command } from '../cli/harness.ts';
import { scratch } from '../cli/scratch.ts';
import type { Case } from './cases.ts';
import { headerOf } from './cases.ts';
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

/** Runs the seed, and expects the outcome of the case. */
export async function checkCase({ name, header, expected }: Case, seed: string): Promise<void> {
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
