import { readdirSync, readFileSync } from 'node:fs';
import { parseSync } from 'oxc-parser';
import { normalize } from 'pathe';
import { expect, test } from 'vitest';
import { faultOfImport } from './layers.ts';

function specifiersOf(file: string, text: string): string[] {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  return [
    ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
    ...staticExports.flatMap(({ entries }) => entries.flatMap(({ moduleRequest }) => moduleRequest?.value ?? [])),
    ...dynamicImports.map(({ moduleRequest }) => text.slice(moduleRequest.start + 1, moduleRequest.end - 1)),
  ];
}

function faultsOf(file: string, text: string): string[] {
  return specifiersOf(file, text).flatMap((specifier) => {
    const fault = faultOfImport(file, specifier);
    return fault === undefined ? [] : [`${file} imports ${specifier}: ${fault}`];
  });
}

test('every import in src respects the layers', () => {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .map((name) => normalize(`src/${name}`))
    // A test, and what only tests use, may reach down for whatever builds its input.
    .filter((file) => /\.tsx?$/.test(file) && !/[./]test(-support)?\.tsx?$/.test(file));
  expect(files).toContain('src/protocol/contract.ts');
  expect(files.flatMap((file) => faultsOf(file, readFileSync(file, 'utf8')))).toEqual([]);
});

test.each([
  ['src/engine/terms/a.ts', "import { b } from '../language/b.ts';", 'engine/language is not above engine/terms'],
  ['src/engine/terms/a.ts', "import type { B } from '../run/b.ts';", 'engine/run is not above engine/terms'],
  ['src/engine/trace/a.ts', "export * from '../../host/b.ts';", 'host is not above engine/trace'],
  ['src/engine/run/a.ts', "await import('node:fs');", 'engine/run must not know Node'],
  ['src/engine/analysis/a.ts', "import 'react';", 'engine/analysis must not know the window'],
  ['src/engine/worlds/a.ts', "import '../reasoning/b.ts';", 'engine/worlds must not know engine/reasoning'],
  ['src/engine/faculties/a/a.ts', "import '../b/b.ts';", 'faculties must not know each other'],
  ['src/host/a.ts', "import 'electron';", 'host must not know Electron'],
  ['src/cli/a.ts', "import '../main/b.ts';", 'main is not above cli'],
  ['src/renderer/a.tsx', "import '../host/b.ts';", 'renderer must not know host'],
  ['src/renderer/a.tsx', "import 'path';", 'renderer must not know Node'],
  ['src/elsewhere/a.ts', "import 'zod';", 'the file is in no layer'],
])('%s may not say %s', (file, text, fault) => {
  expect(faultsOf(file, text)).toEqual([expect.stringContaining(fault)]);
});
