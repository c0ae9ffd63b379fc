import type { Readable, Writable } from 'node:stream';
import { InputError, reasonOf } from '../host/target/input-error.ts';

export interface Streams {
  readonly stdin?: Readable & { readonly isTTY?: boolean };
  readonly stdout: Writable;
  readonly stderr: Writable & { readonly isTTY?: boolean };
}

const ERASE_LINE = '\r\u001B[K';
const CONTROL = /[^\P{Cc}\t\n\r]|\r(?!\n)/gu;

/** A terminal obeys control characters, also at the end of a pipe. In JSON the escape means the same character. */
function inert(text: string): string {
  return text.replace(CONTROL, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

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
  private isSilent = true;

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
    this.isSilent = false;
  }

  message(line: string): void {
    this.send();
    this.eraseStatus();
    this.streams.stderr.write(`${inert(line)}\n`);
  }

  /** A person at a terminal cannot tell a silent success from a command that did nothing. */
  ifSilent(line: string): void {
    if (this.isSilent && this.streams.stderr.isTTY === true) this.message(line);
  }

  /** No, unless the user is at a terminal and says yes. */
  async confirm(question: string): Promise<boolean> {
    const { stdin, stderr } = this.streams;
    if (stderr.isTTY !== true || stdin?.isTTY !== true) return false;
    const { createInterface } = await import('node:readline');
    this.send();
    stderr.write(`${inert(question)} [y/N] `);
    const lines = createInterface({ input: stdin });
    const answer = await new Promise<string>((resolve) => lines.once('line', resolve).once('close', () => resolve('')));
    lines.close();
    return /^y(es)?$/i.test(answer.trim());
  }

  /** One line that the next replaces. Only a terminal shows it. */
  status(line: string): void {
    if (this.streams.stderr.isTTY !== true) return;
    this.streams.stderr.write(ERASE_LINE + inert(line));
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
    const text = inert(this.pending);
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
