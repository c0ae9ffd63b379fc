import { isEqual } from 'es-toolkit';
import { makeClaim } from '../terms/claim.ts';
import { Atom, type Expression, type ObjectValue, type Value } from '../terms/value.ts';
import type { Shown } from '../trace/shown.ts';
import type { Device, DevicePort } from './device.ts';
import type { Executive } from './executive.ts';
import { Group } from './group.ts';
import type { MemoryObject } from './object.ts';
import { Sync, View, type Injector } from './view.ts';

/** Turns what a device reports into facts in `stdin`, and hands it the commands of programs. */
export class DeviceLink implements DevicePort {
  device: Device | undefined;
  /** Carries out the commands that are meant for the executive, and says whether this was one. */
  ownCommands: ((command: Expression, injector: Injector) => boolean) | undefined;
  private readonly shown = new Map<string, Map<string, Shown>>();

  constructor(
    private readonly executive: Executive,
    readonly random: () => number,
  ) {}

  get nowUs(): number {
    return this.executive.nowUs;
  }

  get frameUs(): number {
    return this.executive.scheduler.frameUs;
  }

  get commandOffsetUs(): number {
    return 2 * this.executive.settings.time_tolerance;
  }

  get isWatched(): boolean {
    return this.executive.reporter.trace !== undefined;
  }

  labelled(label: string): ObjectValue | undefined {
    return this.executive.objects.labelled(label);
  }

  command(name: string, args: readonly Value[]): Expression {
    return this.executive.objects.inline('cmd', new Atom('fid', name), args);
  }

  sense(object: ObjectValue, attribute: ObjectValue, value: Value, mode: 'periodic' | 'held' = 'periodic'): void {
    const reading = this.executive.objects.make('mk.val', object, attribute, value);
    this.input(reading, this.nowUs, this.nowUs + this.frameUs, mode === 'held' ? Sync.HOLD : Sync.PERIODIC);
  }

  suggest(command: Expression, afterUs: number, beforeUs: number): void {
    const { objects } = this.executive;
    const target = objects.inlineFact(makeClaim(false, command, afterUs, beforeUs, 1));
    const goal = objects.inline('goal', target, objects.labelled('self') ?? null, null);
    this.injectIn('primary', objects.makeFact(makeClaim(false, goal, afterUs, afterUs, 1)), Sync.ONCE, afterUs);
  }

  show(thing: string, attribute: string, given: Shown): void {
    const { trace } = this.executive.reporter;
    if (!trace) return;
    const attributes = this.shown.get(thing) ?? new Map<string, Shown>();
    if (isEqual(attributes.get(attribute) ?? null, given)) return;
    // The device may go on to change its array.
    const value = typeof given === 'object' && given !== null ? [...given] : given;
    if (value === null) attributes.delete(attribute);
    else attributes.set(attribute, value);
    if (attributes.size === 0) this.shown.delete(thing);
    else this.shown.set(thing, attributes);
    trace({ kind: 'world', thing, attribute, value });
  }

  /** @returns the fact of what was done, or a `|fact`, which is not injected, if the device refused */
  eject(command: Expression, injector: Injector): MemoryObject {
    const frameStartUs = this.nowUs - (this.nowUs % this.frameUs);
    const afterUs = Math.max(this.nowUs, frameStartUs + this.commandOffsetUs);
    const beforeUs = frameStartUs + this.frameUs;
    const done = this.ownCommands?.(command, injector) === true ? command : this.device?.eject(command);
    if (done) return this.input(done, afterUs, beforeUs, Sync.ONCE, injector);
    return this.executive.objects.makeFact(makeClaim(true, command, afterUs, beforeUs, 1));
  }

  input(payload: Value, afterUs: number, beforeUs: number, sync: number, injector?: Injector): MemoryObject {
    const fact = this.executive.objects.makeFact(makeClaim(false, payload, afterUs, beforeUs, 1));
    this.injectIn('stdin', fact, sync, this.nowUs, injector);
    return fact;
  }

  private injectIn(label: string, fact: MemoryObject, sync: number, ijtUs: number, injector?: Injector): void {
    const host = this.executive.objects.labelled(label);
    if (!(host instanceof Group)) return;
    const view = new View(fact, host, sync, ijtUs, 1, 1, null);
    view.injector = injector;
    this.executive.memory.inject(view);
  }
}
