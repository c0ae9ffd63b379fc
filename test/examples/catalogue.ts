/** For tests that go through all the examples. The worlds and faculties that those need are loaded. */
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { loadTarget } from '../../src/cli/load-target.ts';
import { loadParts } from '../../src/engine/run/parts.ts';
import { scratch } from '../cli/scratch.ts';

const FOLDER = path.join(import.meta.dirname, '../../resources/examples');
/** Of an example that runs for longer than `LONG_MS`, the first `OPENING_MS` will do. */
const [LONG_MS, OPENING_MS] = [30_000, 5000];

export const EXAMPLES = readdirSync(FOLDER);

export function folderOf(example: string): string {
  return path.join(FOLDER, example);
}

/** A scratch copy that is quick to run. */
export function briefCopyOf(example: string): ReturnType<typeof scratch> {
  const at = scratch();
  cpSync(folderOf(example), at(), { recursive: true });
  const manifest = JSON.parse(readFileSync(at('masterplan.json'), 'utf8'));
  if (manifest.settings?.run_time > LONG_MS) manifest.settings.run_time = OPENING_MS;
  writeFileSync(at('masterplan.json'), JSON.stringify(manifest));
  return at;
}

for (const example of EXAMPLES) {
  const { target, program } = loadTarget(folderOf(example), {});
  await loadParts(program!, target.settings);
}
