import { utilityProcess } from 'electron';
import { UTILITY_PROCESS_SCRIPT } from '../host/installation.ts';
import type { RunProcess } from '../host/runs/supervisor.ts';

export function startUtilityProcess(): RunProcess {
  const child = utilityProcess.fork(UTILITY_PROCESS_SCRIPT, [], { serviceName: 'Masterplan run' });
  // An `error` without a listener would be thrown in the main process. `exit` follows it.
  child.on('error', () => undefined);
  return {
    post: (message) => child.postMessage(message),
    onMessage: (listener) => child.on('message', listener),
    onClose: (listener) => child.once('exit', listener),
    kill() {
      // Until it has spawned there is no process to signal.
      if (child.pid === undefined) child.once('spawn', () => child.kill());
      else child.kill();
    },
  };
}
