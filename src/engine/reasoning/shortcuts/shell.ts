import type { Executive } from '../../executive/executive.ts';
import { MemoryObject } from '../../executive/object.ts';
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

  private write(): void {
    if (this.members.length === 0) this.members.push(...this.executive.objects.inlineFact(this.content()).members);
  }
}
