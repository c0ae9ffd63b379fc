import { defineConfig } from 'vite';

/**
 * The command, with its libraries bundled in: Node starts sooner on a few files than on a tree of packages.
 * Every chunk sits directly in `out/cli`, two folders below the package's root.
 */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'out/cli',
    reportCompressedSize: false,
    rolldownOptions: {
      input: { masterplan: 'src/cli/main.ts', 'run-process': 'src/host/runs/child-process-entry.ts' },
      output: { entryFileNames: '[name].js', chunkFileNames: '[name].js' },
    },
  },
});
