/** Prints every figure beside its target. docs/performance.md gives the method. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { readOptions } from './options.ts';
import { dump } from './parts/dump.ts';
import { example } from './parts/example.ts';
import { irrelevant } from './parts/irrelevant.ts';
import { real } from './parts/real-clock.ts';
import { features, recording } from './parts/scripts.ts';
import { large, small, usual } from './parts/workloads.ts';
import { Session } from './session.ts';

/** Each prints a table. */
const PARTS: Readonly<Record<string, (session: Session) => void | Promise<void>>> = {
  usual,
  large,
  small,
  irrelevant,
  example,
  dump,
  real,
  recording,
  features,
};

const options = readOptions(Object.keys(PARTS));
// OpenAERA sleeps whenever it finds a queue empty. It inherits this, and its sleeps then take no time.
if (options.openaera !== undefined && process.platform === 'linux') writeFileSync('/proc/self/timerslack_ns', '1');
const root = options.keep ?? mkdtempSync(path.join(os.tmpdir(), 'masterplan-bench-'));
mkdirSync(root, { recursive: true });
const session = new Session(options, root);
const machine = `${os.availableParallelism()} cores, ${os.cpus()[0]?.model}, ${os.type()}, Node ${process.version}`;
console.log(`Wall times, with the seeds ${session.seeds.join(', ')}. ${machine}.`);
try {
  for (const part of options.parts) await PARTS[part]?.(session);
} finally {
  if (options.keep === undefined) rmSync(root, { recursive: true });
}
