/**
 * Times each feature on a small input and a large one. docs/performance.md gives the method.
 * `npm run bench:features -- [command] [library] [window] [--inputs NAME,…] [--seed N]`
 */
import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { COMMAND } from './features/command.ts';
import { inputFolder, INPUTS, type InputName } from './features/inputs.ts';
import { LIBRARY } from './features/library.ts';
import type { Scene, Timing } from './features/timing.ts';
import { WINDOW } from './features/window.ts';

const PARTS = { command: COMMAND, library: LIBRARY, window: WINDOW };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { inputs: { type: 'string' }, seed: { type: 'string', default: '1' } },
});
const isInput = (name: string): name is InputName => name in INPUTS;
const inputs = values.inputs?.split(',') ?? Object.keys(INPUTS);
const unknown = [...positionals.filter((name) => !(name in PARTS)), ...inputs.filter((name) => !isInput(name))];
if (unknown.length > 0) throw new Error(`There is no part or input named ${unknown.join(', ')}.`);
const root = mkdtempSync(path.join(os.tmpdir(), 'masterplan-bench-'));

/** A scene that fails keeps the figures that it has given. */
async function timingsOf(scene: Scene, input: InputName, size: number): Promise<Map<string, Timing>> {
  const timings = new Map<string, Timing>();
  try {
    await scene(inputFolder(root, input, size, Number(values.seed)), (feature, timing) => timings.set(feature, timing));
  } catch (error) {
    console.error(`With ${size} ${INPUTS[input].unit}:`, error);
    process.exitCode = 1;
  }
  return timings;
}

async function printRows(part: string, input: InputName, scene: Scene): Promise<void> {
  const { sizes, unit } = INPUTS[input];
  const [small, large] = [await timingsOf(scene, input, sizes[0]), await timingsOf(scene, input, sizes[1])];
  const shown = (ms: number | undefined): string => (ms === undefined ? '' : Math.round(ms).toLocaleString('en'));
  for (const [feature, { ms }] of small) {
    const grown = large.get(feature);
    const growth = grown ? `${(grown.ms / ms).toFixed(1)}×` : 'failed';
    const cells = [part, feature, `${sizes.map(shown).join(' → ')} ${unit}`, shown(ms), shown(grown?.ms), growth];
    console.log(`| ${cells.join(' | ')} | ${shown(grown?.stallMs)} |`);
  }
}

try {
  console.log('| Through | Feature | Input | Small (ms) | Large (ms) | Growth | Longest stall (ms) |');
  console.log('| --- | --- | --- | --: | --: | --: | --: |');
  for (const [name, part] of Object.entries(PARTS)) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    for (const input of inputs.filter(isInput)) if (part[input]) await printRows(name, input, part[input]);
  }
} finally {
  rmSync(root, { recursive: true });
}
