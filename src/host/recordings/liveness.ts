import { uptime } from 'node:os';
import { attempt } from 'es-toolkit';
import { isRunning } from '../files/processes.ts';
import { isAutomatic } from './automatic-names.ts';
import type { About, BlockFile } from './format.ts';

/** The host makes the file, and the run's process first writes to it once it has started and compiled. */
const LONGEST_START_MS = 60_000;

/** Null if the run has not got as far as saying so, or what it said is damaged. */
export function aboutOf(file: BlockFile): About | null {
  const [first] = file.blocks();
  return first?.type === 'about' ? attempt(() => file.content<'about'>(first))[1] : null;
}

/** Whether a recording that has no end may get more. A process id means nothing once the machine has restarted. */
export function mayStillGrow(file: BlockFile, path: string): boolean {
  const about = aboutOf(file);
  if (about === null) return isAutomatic(path) && Date.now() - file.changedAtMs < LONGEST_START_MS;
  return about.startedAtMs > Date.now() - uptime() * 1000 && isRunning(about.pid);
}
