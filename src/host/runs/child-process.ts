import { fork } from 'node:child_process';
import { CHILD_PROCESS_SCRIPT } from '../installation.ts';
import type { RunProcess } from './supervisor.ts';

export function startChildProcess(): RunProcess {
  // The parent's own flags, such as `--inspect`, are not for the run.
  const child = fork(CHILD_PROCESS_SCRIPT, { execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  // Also raised by a message to a process that has just gone. Either way `close` follows, and tells the story.
  child.on('error', () => child.kill('SIGKILL'));
  return {
    post: (message) => child.send(message),
    onMessage: (listener) => child.on('message', listener),
    onClose: (listener) => child.once('close', listener),
    kill: () => child.kill('SIGKILL'),
  };
}
