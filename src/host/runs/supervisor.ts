import type { Change, ChangeResult } from '../../engine/trace/change.ts';
import type { Port } from '../../protocol/rpc.ts';
import { connect, messageOf } from '../../protocol/rpc.ts';
import type {
  CutShort,
  RunEnd,
  RunListener,
  RunOrder,
  RunProcessApi,
  RunRequest,
  TestEnd,
  TestProgress,
} from '../../protocol/run.ts';
import { NO_RUN } from '../../protocol/run.ts';

export const PROCESS_LOST = 'Its process was killed, or ran out of memory.';

/** Its port closes when the process is gone. */
export interface RunProcess extends Port {
  kill(): void;
}

/** Gives each run of a window a process of its own. Stop ends the process, so it needs no help from the run. */
export class RunSupervisor {
  private current: RunProcess | undefined;
  private peer: RunProcessApi | undefined;

  constructor(private readonly startProcess: () => RunProcess) {}

  run(request: RunRequest, listener: RunListener): Promise<RunEnd> {
    return this.supervise((peer) => peer.run(request), listener);
  }

  test(request: RunRequest, listener: RunListener<TestProgress>): Promise<TestEnd> {
    return this.supervise((peer) => peer.test(request), listener);
  }

  /** If the process goes meanwhile, it is the end of the run that says so. */
  async steer(order: RunOrder): Promise<void> {
    await this.peer?.steer(order).catch(() => undefined);
  }

  async change(change: Change): Promise<ChangeResult> {
    const { peer } = this;
    try {
      return (await peer?.change(change)) ?? NO_RUN;
    } catch (error) {
      if (this.peer === peer) throw error;
      return NO_RUN;
    }
  }

  private async supervise<End, Progress>(
    start: (peer: RunProcessApi) => Promise<End>,
    listener: RunListener<Progress>,
  ): Promise<End | CutShort> {
    this.stop();
    const child = this.startProcess();
    this.current = child;
    const peer = connect<RunProcessApi, RunListener<Progress>>(child, {
      // A batch already under way when its run was replaced must not count towards the next.
      progress: async (batch) => (this.current === child ? listener.progress(batch) : undefined),
    });
    this.peer = peer;
    try {
      return await start(peer);
    } catch (error) {
      if (this.current !== child) return { status: 'stopped' };
      const reason = peer.$closed ? PROCESS_LOST : messageOf(error);
      return { status: 'crashed', reason };
    } finally {
      if (this.current === child) this.stop();
    }
  }

  stop(): void {
    const child = this.current;
    this.current = undefined;
    this.peer = undefined;
    child?.kill();
  }
}
