import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

export const COMMAND = join(import.meta.dirname, '../../out/cli/masterplan.js');

/** The built command, in a process that can make no file larger than `blocks` of 512 bytes, as on a disk that fills. */
export function limited(blocks: number | 'unlimited', ...args: string[]): [string, string[]] {
  return ['sh', ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, COMMAND, ...args]];
}

/** `masterplan serve`, in a process of its own. */
export class HostProcess {
  private readonly child: ChildProcess;
  private readonly exited: Promise<unknown>;
  readonly url: Promise<string>;

  constructor(folder: string, state: string, blocks: number | 'unlimited' = 'unlimited') {
    const env = { ...process.env, MASTERPLAN_STATE_DIR: state };
    const child = spawn(...limited(blocks, 'serve', folder), { env, stdio: ['ignore', 'pipe', 'inherit'] });
    this.child = child;
    this.exited = once(child, 'exit');
    this.url = once(child.stdout, 'data').then((line) => String(line).trim());
  }

  /** Its runs and readers. */
  children(): number[] {
    const { stdout } = spawnSync('pgrep', ['-P', String(this.child.pid)], { encoding: 'utf8' });
    return stdout.split('\n').filter(Boolean).map(Number);
  }

  async kill(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exited;
  }
}
