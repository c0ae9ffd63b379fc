import type { Executive } from '../../executive/executive.ts';
import type { Group } from '../../executive/group.ts';
import { MemoryObject } from '../../executive/object.ts';
import { Sync, View } from '../../executive/view.ts';
import { WORK_COSTS } from '../../settings/work-costs.ts';
import { makeClaim, type Claim } from '../../terms/claim.ts';
import type { Value } from '../../terms/value.ts';

/**
 * Stands for a fact that a generator keeps to itself. It has an id and can die, but is written out and paid for only if
 * it comes into the open after all. Whoever listens to the trace may look inside, so for them it is written at once.
 */
export class Shell extends MemoryObject {
  constructor(
    private readonly executive: Executive,
    private readonly content: () => Claim,
  ) {
    super(executive.objects.classNamed('fact'), [], 0, executive.objects.nextId(), undefined);
    this.isForShow = true;
    if (executive.reporter.trace) this.write();
  }

  /** For an instantaneous fact, as predictions and goals are. */
  static stamp(executive: Executive, payload: () => Value): Shell {
    const { nowUs } = executive;
    return new Shell(executive, () => makeClaim(false, payload(), nowUs, nowUs, 1));
  }

  /** Makes an object fit to be injected or referred to. */
  static open(object: MemoryObject): void {
    if (!(object instanceof Shell) || !object.isForShow) return;
    object.isForShow = false;
    object.write();
    object.executive.meter.spend(WORK_COSTS.object);
  }

  /** Puts it into memory after all, for an outcome to cite. It is offered to nobody. */
  lodge(host: Group, sln: number): void {
    Shell.open(this);
    if (this.number === undefined)
      lodge(this.executive, new View(this, host, Sync.ONCE, this.executive.nowUs, sln, 1, host));
  }

  private write(): void {
    if (this.members.length === 0) this.members.push(...this.executive.objects.inlineFact(this.content()).members);
  }
}

/** Gives a new object its number and its view, without offering it. */
export function lodge({ objects, reporter, memory }: Executive, view: View): void {
  objects.register(view.object);
  reporter.show(view.object, view);
  memory.attach(view);
}
