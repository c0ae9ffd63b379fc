import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that holds the files until the test ends. Returns a function that gives paths in it. */
export function scratch(files: Record<string, string | Uint8Array> = {}): (name?: string) => string {
  const folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'masterplan-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const at = (name = '') => path.join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(at(name)), { recursive: true });
    writeFileSync(at(name), content);
  }
  return at;
}

/** Makes the folder the working directory until the test ends. */
export function workIn(folder: string): void {
  const previous = process.cwd();
  process.chdir(folder);
  onTestFinished(() => process.chdir(previous));
}
