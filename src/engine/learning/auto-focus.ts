/** The native program `auto_focus`, through which the inputs of one group reach the states and models of others. */
import type { Executive } from '../executive/executive.ts';
import { periodOf } from '../executive/group-update.ts';
import { Group } from '../executive/group.ts';
import type { MemoryObject } from '../executive/object.ts';
import type { NativeProgram } from '../executive/programs/native-program.ts';
import { Sync, View } from '../executive/view.ts';
import { claimOf, makeClaim, type Claim } from '../terms/claim.ts';
import { hasRole } from '../terms/value.ts';

const FLAG_COUNT = 6;

export function autoFocus(executive: Executive): NativeProgram {
  return (view, args) => {
    const outputs = args.slice(FLAG_COUNT).filter((arg) => arg instanceof Group);
    const focus = new AutoFocus(executive, view, outputs);
    return (input) => focus.take(input);
  };
}

class AutoFocus {
  constructor(
    private readonly executive: Executive,
    private readonly view: View,
    /** The primary group, the secondary one, then any others. */
    private readonly outputs: readonly Group[],
  ) {}

  take(input: View): void {
    const claim = claimOf(input.object);
    if (claim === undefined || hasRole(claim.payload, 'success') || hasRole(claim.payload, 'icst')) return;
    if (hasRole(claim.payload, 'perf')) this.passOn(input, input.object, input.sync, this.outputs.slice(2));
    else if (input.sync === Sync.ONCE) this.passOn(input, input.object, Sync.ONCE, this.outputs);
    else this.passOnCopy(input, claim);
  }

  /** Readings and axioms are stamped with the present frame. A held reading comes later in it, as a command does. */
  private passOnCopy(input: View, { negated, payload }: Claim): void {
    const { nowUs, objects, deviceLink, scheduler } = this.executive;
    const [primary] = this.outputs;
    if (primary === undefined || input.sync > Sync.AXIOM) return;
    const frameUs = periodOf(this.executive, primary) || scheduler.frameUs;
    const isHeld = input.sync === Sync.HOLD;
    const startUs = isHeld ? nowUs : nowUs - (nowUs % frameUs);
    const afterUs = isHeld ? startUs + deviceLink.commandOffsetUs : startUs;
    const copy = objects.makeFact(makeClaim(negated, payload, afterUs, startUs + frameUs, 1));
    this.passOn(
      input,
      copy,
      isHeld ? Sync.ONCE : input.sync === Sync.AXIOM ? Sync.AXIOM_COPY : input.sync,
      this.outputs,
    );
  }

  private passOn(input: View, object: MemoryObject, sync: number, groups: readonly Group[]): void {
    const { memory, nowUs } = this.executive;
    const injector = { by: this.view.object.id, from: [input.object.id], act: input.injector?.act ?? 1 };
    for (const group of groups) {
      // Only a slower group keeps the fact for longer than one update: for as long as its source does.
      const share = input.host.get('upr') / group.get('upr');
      const res = share < 1 && sync !== Sync.AXIOM_COPY ? Math.max(1, Math.floor(input.resilience * share) || 1) : 1;
      const view = new View(object, group, sync, nowUs, input.sln, res, input.host);
      view.injector = injector;
      memory.inject(view);
    }
  }
}
