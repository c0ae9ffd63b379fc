import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import { writeBytecode } from './src/host/launch/chunks.ts';
import { tuneV8 } from './src/host/launch/tuning.ts';

const FOLDER = 'out/cli';
const PROGRAMS = { masterplan: 'src/cli/main.ts', 'run-process': 'src/host/runs/child-process-entry.ts' };
const LAUNCHER = 'launcher';

/**
 * Left alone, the bundler makes a chunk for each set of commands that share a module, and a run loads dozens.
 * Each of these takes its modules with all that they import, unless an earlier one has that.
 */
const CHUNKS = [
  { name: 'engine', test: /engine[\\/](language[\\/]compile|run[\\/]create-run)\.ts$/ },
  { name: 'target', test: /host[\\/]target[\\/]resolve-target\.ts$/ },
];

/** Gives each chunk its bytecode, and each program a launcher that loads it. */
const launching: Plugin = {
  name: 'launching',
  writeBundle({ dir = FOLDER }, bundle) {
    writeFileSync(path.join(dir, 'package.json'), JSON.stringify({ type: 'commonjs' }));
    // Bytecode holds only under the flags that it was made with.
    tuneV8();
    for (const chunk of Object.values(bundle)) {
      if (chunk.type !== 'chunk') continue;
      writeBytecode(path.resolve(dir, chunk.fileName));
      if (chunk.name !== LAUNCHER) continue;
      for (const name of Object.keys(PROGRAMS)) {
        // npm marks the command as executable when it links it, but not after a rebuild.
        writeFileSync(path.join(dir, `${name}.js`), `#!/usr/bin/env node\n${chunk.code}`, { mode: 0o755 });
      }
    }
  },
};

/**
 * The command, with its libraries bundled in: Node starts sooner on a few files than on a tree of packages, and on
 * CommonJS than on modules. Every chunk sits directly in `out/cli`, two folders below the package's root.
 */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  // Its own bundle works out statistical tables as it loads. Its sources let those be left out.
  resolve: { alias: { 'simple-statistics': path.resolve('node_modules/simple-statistics/index.js') } },
  plugins: [launching],
  build: {
    ssr: true,
    target: 'node20',
    outDir: FOLDER,
    reportCompressedSize: false,
    rolldownOptions: {
      input: { ...PROGRAMS, [LAUNCHER]: 'src/host/launch/launcher.ts' },
      output: {
        format: 'cjs',
        strict: true,
        dynamicImportInCjs: false,
        topLevelVar: false,
        // The sources are still read, for stack traces. One wide character would double the size of a whole chunk.
        comments: false,
        minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
        entryFileNames: '[name].main.js',
        chunkFileNames: '[name].js',
        // Exports are getters, which V8 cannot inline. The engine has no variable that could change behind a copy.
        footer: ({ name }) => (name === 'engine' ? 'module.exports = { ...exports };' : ''),
        codeSplitting: { groups: CHUNKS },
      },
      treeshake: { moduleSideEffects: [{ test: /simple-statistics/, sideEffects: false }] },
    },
  },
});
