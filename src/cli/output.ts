import type { Writable } from 'node:stream';
import { InputError, reasonOf } from '../host/target/input-error.ts';

export interface Streams {
  readonly stdout: Writable;
  readonly stderr: Writable & { readonly isTTY?: boolean };
}

const ERASE_LINE = '\r\u001B[K';

/**
 * Standard output and error. Results are gathered and written in large pieces, since a run may print millions of lines.
 *
 * Invariant: results and messages leave in the order they were given, and never on a line that shows the status.
 */
export class Output {
  private pending = '';
  private written: Promise<void> = Promise.resolve();
  private failure: NodeJS.ErrnoException | undefined;
  private showsStatus = false;

  constructor(private readonly streams: Streams) {
    // A failed write also reaches its callback; with no listener it would crash the process.
    streams.stdout.on('error', () => {});
    streams.stderr.on('error', () => {});
  }

  /** Nobody reads the results any more, as after `| head`. */
  get isClosed(): boolean {
    return this.failure !== undefined;
  }

  print(text: string): void {
    this.pending += text;
  }

  message(line: string): void {
    this.send();
    this.eraseStatus();
    this.streams.stderr.write(`${line}\n`);
  }

  /** One line that the next replaces. Only a terminal shows it. */
  status(line: string): void {
    if (this.streams.stderr.isTTY !== true) return;
    this.streams.stderr.write(ERASE_LINE + line);
    this.showsStatus = true;
  }

  eraseStatus(): void {
    if (this.showsStatus) this.streams.stderr.write(ERASE_LINE);
    this.showsStatus = false;
  }

  /** Waits for the reader to take all that was printed, so that a slow one holds the run back instead of filling memory. */
  async flush(): Promise<void> {
    this.send();
    await this.written;
    if (this.failure === undefined || this.failure.code === 'EPIPE') return;
    throw new InputError(`Cannot write to standard output: ${reasonOf(this.failure)}.`);
  }

  private send(): void {
    const text = this.pending;
    this.pending = '';
    if (text === '' || this.isClosed) return;
    this.eraseStatus();
    this.written = new Promise((resolve) => {
      this.streams.stdout.write(text, (error) => {
        this.failure ??= error ?? undefined;
        resolve();
      });
    });
  }
}
