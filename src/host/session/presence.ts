/** Tells the other windows, of any host, that this one is still there. Its sign is an empty file with a telling name. */
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { attempt } from 'es-toolkit';
import { join } from 'pathe';
import { isRunning } from '../files/processes.ts';

/** A process id is used again in the end, so a sign also has to be renewed. */
const RENEWAL_MS = 10_000;
const LONGEST_SILENCE_MS = 3 * RENEWAL_MS;
/** In a container, each start of the host may have the same process id. */
const STARTED = String(Math.round(performance.timeOrigin));

export class Presence {
  private shown: { readonly sign: string; readonly timer: NodeJS.Timeout } | undefined;
  private isClosed = false;

  constructor(private readonly folder: string) {}

  /** Holds until `end`. */
  show(keeper: string): void {
    if (this.shown !== undefined || this.isClosed) return;
    const sign = join(this.folder, [keeper, process.pid, STARTED, randomUUID()].join('.'));
    const renew = (): void => {
      attempt(() => {
        mkdirSync(this.folder, { recursive: true, mode: 0o700 });
        writeFileSync(sign, '');
      });
    };
    renew();
    this.shown = { sign, timer: setInterval(renew, RENEWAL_MS).unref() };
  }

  end(): void {
    const { shown } = this;
    if (shown === undefined) return;
    this.shown = undefined;
    clearInterval(shown.timer);
    attempt(() => rmSync(shown.sign));
  }

  /** A call that was under way when its window went must not bring it back. */
  close(): void {
    this.isClosed = true;
    this.end();
  }

  /** Those that are there. The signs of the others are cleared away. */
  keepers(): Set<string> {
    const present = new Set<string>();
    for (const name of attempt(() => readdirSync(this.folder))[1] ?? []) {
      const [keeper = '', pid, started] = name.split('.');
      const sign = join(this.folder, name);
      const isFresh = Date.now() - (statSync(sign, { throwIfNoEntry: false })?.mtimeMs ?? 0) < LONGEST_SILENCE_MS;
      if (Number(pid) === process.pid ? started === STARTED : isFresh && isRunning(Number(pid))) present.add(keeper);
      else attempt(() => rmSync(sign));
    }
    return present;
  }
}
