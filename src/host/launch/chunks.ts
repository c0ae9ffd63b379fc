/**
 * Loads the CommonJS chunks of the build, each with the bytecode that the build left beside it. Parsing is half of what
 * a small run costs, and Node 20 has no code cache of its own for a program's files.
 *
 * V8 refuses bytecode from another version or from other flags, and then compiles the source as usual.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

interface Chunk {
  exports: unknown;
}

const bytecodeFile = (file: string): string => `${file}.bytecode`;

function scriptOf(file: string, cachedData?: Buffer): Script {
  const source = `(function (module, exports, require, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`;
  return new Script(source, { filename: file, cachedData });
}

/** With every function in it: V8 would otherwise compile each only when it is first called. */
export function writeBytecode(file: string): void {
  setFlagsFromString('--no-lazy');
  const script = scriptOf(file);
  setFlagsFromString('--lazy');
  writeFileSync(bytecodeFile(file), script.createCachedData());
}

/** @returns a `require` for the chunks in `folder`, which hands all other names to `requireOther` */
export function chunkLoader(folder: string, requireOther: (name: string) => unknown): (name: string) => unknown {
  const chunks = new Map<string, Chunk>();
  return function load(name) {
    if (!name.startsWith('./')) return requireOther(name);
    let chunk = chunks.get(name);
    if (chunk === undefined) {
      const file = path.join(folder, name);
      chunks.set(name, (chunk = { exports: {} }));
      scriptOf(file, readFileSync(bytecodeFile(file))).runInThisContext()(chunk, chunk.exports, load, file, folder);
    }
    return chunk.exports;
  };
}
