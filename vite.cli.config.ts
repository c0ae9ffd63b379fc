import { chmod } from 'node:fs/promises';
import { defineConfig } from 'vite';

const COMMAND = 'masterplan';

/**
 * Left alone, the bundler makes a chunk for each set of commands that share a module, and a run loads dozens.
 * Each of these takes its modules with all that they import, unless an earlier one has that.
 */
const CHUNKS = [
  { name: 'engine', test: /engine[\\/](language[\\/]compile|run[\\/]create-run)\.ts$/ },
  { name: 'target', test: /host[\\/]target[\\/]resolve-target\.ts$/ },
];

/**
 * The command, with its libraries bundled in: Node starts sooner on a few files than on a tree of packages.
 * Every chunk sits directly in `out/cli`, two folders below the package's root.
 */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  // npm marks the command as executable when it links it, but not after a rebuild.
  plugins: [{ name: 'executable', writeBundle: () => chmod(`out/cli/${COMMAND}.js`, 0o755) }],
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'out/cli',
    reportCompressedSize: false,
    rolldownOptions: {
      input: { [COMMAND]: 'src/cli/main.ts', 'run-process': 'src/host/runs/child-process-entry.ts' },
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name].js',
        codeSplitting: { groups: CHUNKS },
        postBanner: ({ name }) => (name === COMMAND ? '#!/usr/bin/env node' : ''),
      },
    },
  },
});
