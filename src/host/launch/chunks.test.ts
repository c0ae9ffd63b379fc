import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { chunkLoader, writeBytecode } from './chunks.ts';

function built(chunks: Record<string, string>) {
  const folder = mkdtempSync(path.join(tmpdir(), 'chunks-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, code] of Object.entries(chunks)) {
    writeFileSync(path.join(folder, name), code);
    writeBytecode(path.join(folder, name));
  }
  return folder;
}

test('chunks share one copy of each other, even in a circle, and get the rest from Node', () => {
  const folder = built({
    'a.js': 'exports.name = "a"; exports.b = require("./b.js"); // a last comment',
    'b.js': 'module.exports = { seen: require("./a.js").name, other: require("node:fs"), folder: __dirname };',
  });
  const load = chunkLoader(folder, (name) => `Node's ${name}`);
  expect(load('./a.js')).toEqual({ name: 'a', b: { seen: 'a', other: "Node's node:fs", folder } });
  expect(load('./b.js')).toBe(load('./b.js'));
});

test('with bytecode that V8 refuses, the source is compiled', () => {
  const folder = built({ 'a.js': 'exports.answer = 6 * 7;' });
  writeFileSync(path.join(folder, 'a.js.bytecode'), 'from another version of Node'.repeat(4));
  expect(chunkLoader(folder, () => undefined)('./a.js')).toEqual({ answer: 42 });
});
