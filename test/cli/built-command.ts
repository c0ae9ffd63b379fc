import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import { beforeAll } from 'vitest';

const ROOT = path.join(import.meta.dirname, '../..');

/** Builds the command for the tests of one file, and gives its path. */
export function builtCommand(): string {
  // Beside the real build, since the bundle finds its resources from where it lies.
  const outDir = path.join(ROOT, 'out', `cli-test-${randomUUID()}`);
  beforeAll(async () => {
    await build({ root: ROOT, configFile: path.join(ROOT, 'vite.cli.config.ts'), logLevel: 'warn', build: { outDir } });
    return () => rmSync(outDir, { recursive: true });
  }, 120_000);
  return path.join(outDir, 'masterplan.js');
}
