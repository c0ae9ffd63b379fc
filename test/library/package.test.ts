/** The built package, as another project sees it. */
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../cli/scratch.ts';
import { documented } from './documented.ts';

const STRICT = {
  target: 'ES2022',
  module: 'NodeNext',
  types: [],
  strict: true,
  skipLibCheck: false,
  exactOptionalPropertyTypes: true,
  noUncheckedIndexedAccess: true,
};

/** Each marked line must be an error, which it would not be if a type had come out as `any`. */
const MISUSE = `import { compile, compileText, type RunEvent } from 'masterplan-workbench';
// @ts-expect-error
void compile('a').start({ settings: { run_time: '1s' } });
// @ts-expect-error
void compile('a').start({ settings: { meta_controller: ['nothing'] } });
// @ts-expect-error
void compileText('').start({ device: { sense: async () => [], act: () => true } });
// @ts-expect-error
export const factOf = (event: RunEvent) => event.fact;
`;

function outsideProject(files: Record<string, string>): (name?: string) => string {
  const at = scratch({ ...files, 'node_modules/.keep': '' });
  symlinkSync(resolve('.'), at('node_modules/masterplan-workbench'), 'junction');
  return at;
}

test('the documented world type-checks in a strict project, and prints what the page says', () => {
  const at = outsideProject({
    'cart.replicode': documented('replicode'),
    'world.mts': documented('ts'),
    'misuse.mts': MISUSE,
    'tsconfig.json': JSON.stringify({ compilerOptions: STRICT }),
  });
  const options = { cwd: at(), encoding: 'utf8' } as const;
  const checked = spawnSync(process.execPath, [resolve('node_modules/typescript/bin/tsc')], options);
  expect(checked).toMatchObject({ stdout: '', status: 0 });
  expect(execFileSync(process.execPath, ['world.mjs'], options)).toBe(documented('text'));
  expect(readFileSync(at('learned.replicode'), 'utf8')).toContain('(cmd move');
});

test('the package exports three things, and none of its inside', () => {
  const at = outsideProject({
    'look.mjs': `console.log(Object.keys(await import('masterplan-workbench')).join());
      await import('masterplan-workbench/out/main/index.js').catch(({ code }) => console.log(code));`,
  });
  expect(execFileSync(process.execPath, [at('look.mjs')], { encoding: 'utf8' })).toBe(
    'MasterplanError,compile,compileText\nERR_PACKAGE_PATH_NOT_EXPORTED\n',
  );
});
