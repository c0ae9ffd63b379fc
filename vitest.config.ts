import { defineConfig } from 'vitest/config';

/** Nothing in the engine is global, so its tests can share one warm copy of it. */
const OF_THE_ENGINE = [
  'src/engine/**/*.test.ts',
  'test/{authoring,challenges,conformance,docs,explain,lint,why-not}/*.test.ts',
];

export default defineConfig({
  test: {
    testTimeout: 30_000,
    projects: [
      { extends: true, test: { name: 'engine', include: OF_THE_ENGINE, isolate: false } },
      { extends: true, test: { name: 'others', include: ['{src,test}/**/*.test.ts'], exclude: OF_THE_ENGINE } },
    ],
  },
});
