import { defineConfig } from 'vite';

/** The library, with all that it needs bundled in. Every chunk sits two folders below the package's root. */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'out/library',
    reportCompressedSize: false,
    rolldownOptions: {
      input: { index: 'src/library/index.ts' },
      // Otherwise the entry would also export what the lazy chunks share with it.
      preserveEntrySignatures: 'strict',
      output: { chunkFileNames: '[name].js' },
      // What the command loads late, the library may need at once.
      checks: { ineffectiveDynamicImport: false },
    },
  },
});
