import { uptime } from 'node:os';
import type { About } from './format.ts';

/** The host makes the file, and the run's process first writes to it once it has started and compiled. */
const LONGEST_START_MS = 60_000;

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Whether a recording that has no end may still grow. A process id means nothing once the machine has restarted. */
export function isBeingWritten(about: About | null, changedAtMs: number): boolean {
  if (about === null) return Date.now() - changedAtMs < LONGEST_START_MS;
  return about.startedAtMs > Date.now() - uptime() * 1000 && isRunning(about.pid);
}
