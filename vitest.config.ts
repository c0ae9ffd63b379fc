import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** These fill the window's stores, have V8 count steps, or replace a module. The rest share warm processes. */
const ISOLATED = [
  'src/renderer/**/*.test.ts',
  'test/growth/*.test.ts',
  'test/recordings/window.test.ts',
  'test/workbench/desktop-shell.test.ts',
];

export default defineConfig({
  test: {
    // These catch a hang. They time nothing, so they leave room for a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    // By default a core is left free, which on a small machine is half of it.
    maxWorkers: availableParallelism(),
    restoreMocks: true,
    unstubEnvs: true,
    projects: [
      {
        extends: true,
        test: { name: 'shared', include: ['{src,test}/**/*.test.ts'], exclude: ISOLATED, isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
    ],
  },
});
