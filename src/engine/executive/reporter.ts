import { RUN_LIMITS } from '../settings/run-limits.ts';
import type { Claim } from '../terms/claim.ts';
import { printValue } from '../terms/print.ts';
import type { ObjectId, Site } from '../terms/value.ts';
import type { FactData, Report, TraceEvent, TraceEventBody } from '../trace/event.ts';
import type { MemoryObject } from './object.ts';
import type { View } from './view.ts';

export interface Listeners {
  /** Probes, warnings and errors. */
  readonly onReport?: ((report: Report, atUs: number) => void) | undefined;
  /** The whole trace, reports included. Without a listener no event is built. */
  readonly onEvent?: ((event: TraceEvent) => void) | undefined;
  /** An object has its number, and is about to get the view, if there is one. The listener must change nothing. */
  readonly onObject?: ((object: MemoryObject, view: View | undefined, atUs: number) => void) | undefined;
}

/** Ends a run that cannot go on. It is the Masterplan's fault, not ours. */
export class RunError extends Error {
  constructor(
    readonly code: string,
    readonly site: Site,
    message: string,
  ) {
    super(message);
  }
}

/** A limit as a message states it. */
export function limitText(name: keyof typeof RUN_LIMITS): string {
  return RUN_LIMITS[name].toLocaleString('en');
}

/** The run's one way of telling the outside anything. */
export class Reporter {
  /** Absent without a listener, so that `reporter.trace?.({…})` builds no event. */
  readonly trace: ((event: TraceEventBody) => void) | undefined;
  /** That of the next event. */
  seq = 0;
  private readonly warned = new Set<string>();

  constructor(
    private readonly clock: { readonly nowUs: number },
    private readonly listeners: Listeners,
  ) {
    const { onEvent } = listeners;
    // Events have many shapes, and over those a spread is several times slower.
    this.trace = onEvent && ((event) => onEvent(Object.assign({ seq: this.seq++, atUs: clock.nowUs }, event)));
  }

  report(report: Report): void {
    this.listeners.onReport?.(report, this.clock.nowUs);
    this.trace?.(report);
  }

  show(object: MemoryObject, view?: View): void {
    this.listeners.onObject?.(object, view, this.clock.nowUs);
  }

  /** Each kind of warning is given once for each place. */
  warn(code: string, site: Site, explain: () => string): void {
    const key = `${code} ${site}`;
    if (this.warned.has(key)) return;
    this.warned.add(key);
    this.report({ kind: 'problem', severity: 'warning', code, site, message: explain() });
  }
}

export function factData(id: ObjectId, { negated, payload, afterUs, beforeUs, confidence }: Claim): FactData {
  return { id, negated, payload: printValue(payload, { brief: true }), afterUs, beforeUs, confidence };
}
