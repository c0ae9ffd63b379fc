/** Pursues the drive of the highest priority, by its most pressing urge. A more pressing one breaks in at any frame. */
import { maxBy } from 'es-toolkit';
import { MOTIVES, type Motive } from '../../language/faculties/concepts.ts';
import { isOver } from '../../terms/claim.ts';
import type { Drive, FacultyPort } from '../faculty.ts';
import type { Task } from './means-ends.ts';
import type { Mind } from './mind.ts';
import { meets, URGES, type Plan, type Urge } from './urges.ts';

interface Pursuit extends Plan {
  readonly motive: Motive;
  readonly urge: Urge;
  readonly task: Task;
}

const FRAMES_SHUNNED = 100;

export class Will {
  /** The raisings that have no outcome yet. */
  private readonly raised = new Map<Drive, Motive>();
  private pursuit: Pursuit | undefined;
  /** The raising that it acts on. */
  drive: Drive | undefined;

  constructor(
    private readonly port: FacultyPort,
    private readonly mind: Mind,
  ) {
    for (const motive of MOTIVES) {
      const entity = mind.settings[motive];
      if (entity) port.onDrive(entity, (drive) => this.raised.set(drive, motive));
    }
  }

  get motive(): Motive | undefined {
    return this.pursuit?.motive;
  }

  frame(): void {
    this.settle((drive) => isOver(drive, this.port.nowUs), false);
    // What ends in this frame has its outcome before anything can break in, and leaves the frame to what comes next.
    const stepped = this.pursuit;
    if (stepped) this.step(stepped);
    this.choose();
    if (this.pursuit && this.pursuit !== stepped) this.step(this.pursuit);
  }

  private choose(): void {
    const { mind, pursuit } = this;
    const [drive, motive] = maxBy([...this.raised].reverse(), ([{ priority }]) => priority) ?? [];
    this.drive = drive;
    if (motive !== pursuit?.motive) this.stop();
    if (motive === undefined) return;
    for (const urge of URGES[motive]) {
      // It finishes with what it has in hand.
      if (this.pursuit && (urge === this.pursuit.urge || mind.now.held)) return;
      const plan = urge(mind);
      if (plan === undefined) continue;
      this.stop();
      this.pursuit = { ...plan, motive, urge, task: mind.solver.apply(plan.operator) };
      return;
    }
  }

  private step({ task, motive, urge, thing }: Pursuit): void {
    const { done, value } = task.next();
    if (!done) return;
    this.pursuit = undefined;
    if (!value && thing) thing.shunnedUntil = this.mind.frames + FRAMES_SHUNNED;
    if (value && meets(motive, urge)) this.settle((drive) => this.raised.get(drive) === motive, true);
  }

  private stop(): void {
    if (this.pursuit === undefined) return;
    this.pursuit.task.return(false);
    this.pursuit = undefined;
    this.mind.halt();
  }

  private settle(isSettled: (drive: Drive) => boolean, success: boolean): void {
    for (const drive of this.raised.keys()) {
      if (!isSettled(drive)) continue;
      this.raised.delete(drive);
      drive.settle(success, []);
    }
  }
}
