import { setImmediate } from 'node:timers/promises';

/** Below the longest delay that a timer takes. */
const LONGEST_REST_MS = 3_600_000;

/** A rest between two slices that news cuts short. */
export class Alarm {
  private wake: (() => void) | undefined;

  /** Even with no time to wait there is a turn of the event loop, in which orders and signals come in. */
  async rest(waitMs: number): Promise<void> {
    if (waitMs === 0) return setImmediate();
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>(
      (resolve) => (timer = setTimeout((this.wake = resolve), Math.min(waitMs, LONGEST_REST_MS))),
    );
    clearTimeout(timer);
  }

  readonly ring = (): void => this.wake?.();
}
