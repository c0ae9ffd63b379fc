/** Turns each raising of a drive into a goal of the planners that name it, and gives it its one outcome. */
import { isOver, makeClaim } from '../../terms/claim.ts';
import type { Drive, FacultyPort, Heard } from '../faculty.ts';
import type { Goals } from './goals.ts';
import type { Planner } from './planner.ts';

export class Drives {
  private readonly open = new Map<Drive, readonly [goal: Heard, takers: readonly Goals[]]>();

  constructor(
    private readonly port: FacultyPort,
    planners: readonly Planner[],
  ) {
    for (const [entity, reading] of new Map(planners.flatMap(({ plan }) => plan.drives))) {
      const takers = planners.flatMap(({ plan, goals }) =>
        plan.drives.some(([each]) => each === entity) ? goals : [],
      );
      const wanted = port.make('mk.val', ...reading);
      port.onDrive(entity, (drive) => {
        const goal = { ...makeClaim(false, wanted, drive.afterUs, drive.beforeUs, drive.confidence), id: drive.id };
        this.open.set(drive, [goal, takers]);
      });
    }
  }

  /** A planner keeps the last goal that it gets on a reading, so the highest priority goes last. */
  review(): void {
    this.settle();
    for (const [, [goal, takers]] of [...this.open].toSorted(([a], [b]) => a.priority - b.priority)) {
      for (const goals of takers) goals.take(goal);
    }
  }

  private settle(): void {
    for (const [drive, [goal, [judge]]] of this.open) {
      const isLate = isOver(drive, this.port.nowUs);
      const evidence = isLate ? undefined : judge?.meeting(goal);
      if (!isLate && evidence === undefined) continue;
      drive.settle(!isLate, evidence ? [evidence] : []);
      this.open.delete(drive);
    }
  }
}
