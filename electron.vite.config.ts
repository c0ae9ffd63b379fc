import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      externalizeDeps: false,
      rolldownOptions: {
        input: { index: 'src/main/index.ts', 'run-process': 'src/main/utility-process-entry.ts' },
        // src/host/installation.ts counts on every chunk sitting directly in `out/main`.
        output: { chunkFileNames: '[name].js' },
      },
    },
  },
  preload: {
    // A sandboxed preload script is one CommonJS file.
    build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: {
    plugins: [react()],
    worker: { format: 'es' },
    // The content security policy admits no font from a data URL.
    build: {
      minify: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 5000,
      rolldownOptions: { checks: { moduleLevelDirective: false } },
    },
  },
});
