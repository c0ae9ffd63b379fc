import { makeClaim } from '../terms/claim.ts';
import type { ReplicodeClass } from '../terms/classes.ts';
import { Atom, type Expression, type ObjectValue, type Site, type Value } from '../terms/value.ts';
import type { Shown } from '../trace/shown.ts';
import type { Device, DevicePort } from './device.ts';
import type { Executive } from './executive.ts';
import { Group } from './group.ts';
import type { MemoryObject } from './object.ts';
import { ShownState } from './shown-state.ts';
import { Sync, View, type Injector } from './view.ts';

/** Turns what a device reports into facts in `stdin`, and hands it the commands of programs. */
export class DeviceLink implements DevicePort {
  device: Device | undefined;
  /** Carries out the commands that are meant for the executive, and says whether this was one. */
  ownCommands: ((command: Expression, injector: Injector) => boolean) | undefined;
  /** The device has sensed something. Until then the world, if there is one, is made of programs. */
  hasWorld = false;
  private readonly shown: ShownState;
  private heldBack: Parameters<DevicePort['show']>[] | undefined;

  constructor(
    private readonly executive: Executive,
    readonly random: () => number,
  ) {
    this.shown = new ShownState(executive.reporter);
  }

  get nowUs(): number {
    return this.executive.nowUs;
  }

  get frameUs(): number {
    return this.executive.scheduler.frameUs;
  }

  get frameEndUs(): number {
    return this.nowUs - (this.nowUs % this.frameUs) + this.frameUs;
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

  classNamed(name: string): ReplicodeClass | undefined {
    return this.executive.objects.classes.get(name);
  }

  command(name: string, args: readonly Value[]): Expression {
    return this.executive.objects.inline('cmd', new Atom('fid', name), args);
  }

  sense(object: ObjectValue, attribute: ObjectValue, value: Value, mode: 'periodic' | 'held' = 'periodic'): void {
    this.hasWorld = true;
    const reading = this.executive.objects.make('mk.val', object, attribute, value);
    this.input(reading, this.nowUs, this.nowUs + this.frameUs, mode === 'held' ? Sync.HOLD : Sync.PERIODIC);
  }

  suggest(command: Expression, afterUs: number, beforeUs: number): void {
    const { objects } = this.executive;
    const target = objects.inlineFact(makeClaim(false, command, afterUs, beforeUs, 1));
    const goal = objects.inline('goal', target, objects.labelled('self') ?? null, null);
    this.injectIn('primary', objects.makeFact(makeClaim(false, goal, afterUs, afterUs, 1)), Sync.ONCE, afterUs);
  }

  show(thing: string, attribute: string, value: Shown): void {
    if (!this.isWatched) return;
    if (this.heldBack) this.heldBack.push([thing, attribute, value]);
    else this.shown.set(thing, attribute, value);
  }

  print(text: string): void {
    if (this.executive.settings.probe_level > 1) this.executive.reporter.report({ kind: 'probe', text, objects: [] });
  }

  warn(code: string, site: Site, explain: () => string): void {
    this.executive.reporter.warn(code, site, explain);
  }

  stop(): void {
    this.executive.scheduler.stop();
  }

  /** @returns why the device refuses, or else what tells the trace of the new state, once the change is in the log */
  disturb(thing: string, attribute: string, value: Shown): string | (() => void) {
    if (this.device?.disturb === undefined) return 'This device cannot be disturbed. Give it a command instead.';
    const heldBack = (this.heldBack = [] as Parameters<DevicePort['show']>[]);
    try {
      return this.device.disturb(thing, attribute, value) ?? (() => heldBack.forEach((told) => this.show(...told)));
    } finally {
      this.heldBack = undefined;
    }
  }

  /**
   * Without an `injector` the command is the user's.
   * @returns the fact of what was done, or a `|fact`, which is not injected, if the device refused
   */
  eject(command: Expression, injector?: Injector): MemoryObject {
    const beforeUs = this.frameEndUs;
    const afterUs = Math.max(this.nowUs, beforeUs - this.frameUs + this.commandOffsetUs);
    const done = injector && this.ownCommands?.(command, injector) === true ? command : this.device?.eject(command);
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
