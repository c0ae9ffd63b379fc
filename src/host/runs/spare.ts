import type { RunProcess } from './supervisor.ts';

/** The run that took the last one gets the cores to itself while it starts. */
const REPLACED_AFTER_MS = 250;

/** Keeps one run process started ahead of need, since starting takes most of the time to a small run's first event. */
export class Spare {
  private waiting: RunProcess | undefined;
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(private readonly startProcess: () => RunProcess) {}

  prepare(): void {
    if (this.waiting !== undefined || this.isClosed) return;
    const started = (this.waiting = this.startProcess());
    started.onClose(() => {
      if (this.waiting === started) this.waiting = undefined;
    });
  }

  /** A process that has done nothing yet, and is the caller's to end. */
  take(): RunProcess {
    const taken = this.waiting ?? this.startProcess();
    this.waiting = undefined;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.prepare(), REPLACED_AFTER_MS).unref();
    return taken;
  }

  close(): void {
    this.isClosed = true;
    this.waiting?.kill();
  }
}
