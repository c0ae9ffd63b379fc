/** The benchmarks that have a script of their own, as parts of the whole. */
import { execSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import type { Session } from '../session.ts';

const ROOT = path.resolve(import.meta.dirname, '../..');

/** In a process of its own, so that what it times there starts as cold as when it is run by itself. */
function perform(title: string, script: string, ...args: string[]): void {
  console.log(`\n### ${title}\n`);
  const command = [...process.execArgv, path.join(ROOT, 'bench', script), ...args];
  if (spawnSync(process.execPath, command, { cwd: ROOT, stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}

export function recording({ options }: Session): void {
  perform('Recording', 'recording.ts', ...options.kinds, ...(options.kinds.includes('soak') ? ['million'] : []));
}

export function features({ options }: Session): void {
  // Only this part needs more than the command, and the rest takes far longer to build.
  execSync('npm run -s build', { cwd: ROOT, stdio: 'inherit' });
  perform('Every other feature', 'features.ts', '--seed', String(options.firstSeed));
}
