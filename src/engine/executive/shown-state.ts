/** Turns what a device shows into `world` events. It is written to only while somebody listens, and read by nobody. */
import { isEqual } from 'es-toolkit';
import type { Shown } from '../trace/shown.ts';
import type { Reporter } from './reporter.ts';

/** A long recording loses its oldest events, so all is said again after this many, or 16 times as many as that takes. */
const EVENTS_PER_RESTATEMENT = 65_536;

export class ShownState {
  private readonly things = new Map<string, Map<string, Shown>>();
  private size = 0;
  private restatedSeq = 0;

  constructor(private readonly reporter: Reporter) {}

  set(thing: string, attribute: string, given: Shown): void {
    if (this.reporter.seq - this.restatedSeq > Math.max(EVENTS_PER_RESTATEMENT, 16 * this.size)) this.restate();
    const attributes = this.things.get(thing) ?? new Map<string, Shown>();
    if (isEqual(attributes.get(attribute) ?? null, given)) return;
    // The device may go on to change its array.
    const value = typeof given === 'object' && given !== null ? [...given] : given;
    this.size += Number(value !== null) - Number(attributes.has(attribute));
    if (value === null) attributes.delete(attribute);
    else attributes.set(attribute, value);
    if (attributes.size === 0) this.things.delete(thing);
    else this.things.set(thing, attributes);
    this.reporter.trace?.({ kind: 'world', thing, attribute, value });
  }

  private restate(): void {
    for (const [thing, attributes] of this.things) {
      for (const [attribute, value] of attributes) this.reporter.trace?.({ kind: 'world', thing, attribute, value });
    }
    this.restatedSeq = this.reporter.seq;
  }
}
