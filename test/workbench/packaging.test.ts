import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { relative } from 'pathe';
import { expect, test } from 'vitest';
import config from '../../electron-builder.json' with { type: 'json' };
import manifest from '../../package.json' with { type: 'json' };
import * as installation from '../../src/host/installation.ts';

/** As electron-builder does before it builds. These are its own packages, so they are found from where it lies. */
async function validate(given: object): Promise<void> {
  const require = createRequire(createRequire(import.meta.url).resolve('electron-builder'));
  const { validateConfiguration } = require('app-builder-lib/out/util/config/config.js');
  await validateConfiguration(given, { isEnabled: false });
}

test('electron-builder accepts the configuration, and would not with a misspelt fuse', async () => {
  await expect(validate(structuredClone(config))).resolves.toBeUndefined();
  await expect(validate({ ...config, electronFuses: { runsAsNode: false } })).rejects.toThrow('electronFuses');
});

test('the app holds every file that the shell looks for', () => {
  const { CHILD_PROCESS_SCRIPT: _onlyForServe, ...needed } = installation;
  const paths = [manifest.main, ...Object.values(needed).map((path) => relative('.', path))];
  expect(paths.filter((path) => !config.files.some((packed) => `${path}/`.startsWith(`${packed}/`)))).toEqual([]);
});

test('the icon is a square of the 512 pixels that macOS needs', () => {
  const png = readFileSync(config.icon);
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([512, 512]);
});
