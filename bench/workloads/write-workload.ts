import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { settingsXml } from '../settings-xml.ts';
import type { KindName } from './kinds.ts';
import { KINDS } from './kinds.ts';
import { SeedWriter } from './seed-writer.ts';

export const FRAME_MS = 100;
export const CLASSES = [
  '!load std.replicode',
  // OpenAERA crashes at start-up unless the four vector classes are declared.
  '!class (vec2 x:nb y:nb)',
  '!class (vec3 x:nb y:nb z:nb)',
  '!class (vec vals:[])',
  '!class (quat x:nb y:nb z:nb w:nb)',
  '!dfn (adjust : : :)',
  '!dfn (cross : :)',
  '!dfn (turn : :)',
];

/** Writes a settings.xml and its sources into the folder. Returns the texts of the probes that a correct run prints. */
export function writeWorkload(folder: string, kind: KindName, size: number, seed: number): readonly string[] {
  return writeMasterplan(folder, `${kind}, size ${size}`, seed, (writer) => KINDS[kind].write(writer, size));
}

/** The same for any `compose`, which returns the length of the run in frames. */
export function writeMasterplan(
  folder: string,
  title: string,
  seed: number,
  compose: (writer: SeedWriter) => number,
): readonly string[] {
  const writer = new SeedWriter(seed);
  const runTimeMs = compose(writer) * FRAME_MS;
  const header = [`; Workload ${title}, seed ${seed}.`, `; run_time=${runTimeMs}`];
  const write = (name: string, text: string): void => writeFileSync(path.join(folder, name), text);
  mkdirSync(folder, { recursive: true });
  write('seed.replicode', `${[...header, ...writer.source].join('\n')}\n`);
  write('classes.replicode', `${CLASSES.join('\n')}\n`);
  write(
    'settings.xml',
    settingsXml({ classes: './classes.replicode', seed: './seed.replicode', runTimeMs, dump: false }),
  );
  return writer.probes;
}
