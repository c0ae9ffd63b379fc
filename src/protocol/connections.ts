/** A run of the window opens no socket that the user has not allowed its project to open. */
import type { RunRequest } from './run.ts';

export interface ConnectionsApi {
  /** To be asked before a run or a test that would open sockets, which the host otherwise refuses. */
  mayConnect(request: RunRequest): Promise<boolean>;
  /** Holds from now on, for these addresses and the folder of this seed. */
  allowConnections(request: RunRequest): Promise<void>;
  /** Of every project. */
  forgetConnections(): Promise<void>;
}
