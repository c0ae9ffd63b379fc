/** Pursues the most pressing urge of the highest drive that has one. A more pressing one breaks in at any frame. */
import { orderBy, uniqBy } from 'es-toolkit';
import { MOTIVES } from '../../language/faculties/concepts.ts';
import { isOver } from '../../terms/claim.ts';
import { partsOf, Wildcard, type Value } from '../../terms/value.ts';
import type { Drive, FacultyPort } from '../faculty.ts';
import type { Task } from './means-ends.ts';
import type { Mind } from './mind.ts';
import { meets, URGES, type Plan, type Reason, type Urge } from './urges.ts';

/** A raising that has no outcome yet. Those of one drive, or the goals for one procedure, have the same `subject`. */
interface Call {
  readonly drive: Drive;
  readonly reason: Reason;
  readonly subject: Value;
}

interface Pursuit extends Plan {
  call: Call;
  readonly urge: Urge;
  readonly task: Task;
}

export class Will {
  /** The latest first. */
  private calls: Call[] = [];
  private pursuit: Pursuit | undefined;
  /** What its last step was taken for. */
  drive: Drive | undefined;

  constructor(
    private readonly port: FacultyPort,
    private readonly mind: Mind,
  ) {
    for (const reason of MOTIVES) {
      const subject = mind.settings[reason];
      if (subject) port.onDrive(subject, (drive) => this.calls.unshift({ drive, reason, subject }));
    }
    const [body, does] = [port.labelled('body'), mind.settings.deeds_as];
    if (!body || !does) return;
    // Whoever has set such a goal monitors it, and hears the deed stated.
    port.on('goal', port.make('mk.val', body, does, Wildcard.ONE), (goal) => {
      const drive = { ...goal, priority: 1, settle: () => undefined };
      if (!goal.negated) this.calls.unshift({ drive, reason: 'a goal', subject: partsOf(goal.payload)[2] ?? null });
    });
  }

  get reason(): Reason | undefined {
    return this.pursuit?.call.reason;
  }

  frame(): void {
    this.settle(({ drive }) => isOver(drive, this.port.nowUs), false);
    // What ends in this frame has its outcome before anything can break in, and leaves the frame to what comes next.
    const stepped = this.pursuit;
    if (stepped) this.step(stepped);
    this.choose();
    if (this.pursuit && this.pursuit !== stepped) this.step(this.pursuit);
  }

  private choose(): void {
    const { mind, pursuit } = this;
    const latest = uniqBy(this.calls, ({ subject }) => subject);
    for (const call of orderBy(latest, [({ drive }) => drive.priority], ['desc'])) {
      for (const urge of URGES[call.reason]) {
        // It finishes with what it has in hand.
        if (pursuit?.call.subject === call.subject && (urge === pursuit.urge || mind.now.held)) {
          pursuit.call = call;
          return;
        }
        const plan = urge(mind, call.subject);
        if (plan === undefined) continue;
        this.stop();
        this.pursuit = { ...plan, call, urge, task: mind.solver.apply(plan.operator) };
        return;
      }
    }
    this.stop();
  }

  private step({ task, call, urge, giveUp }: Pursuit): void {
    this.drive = call.drive;
    const { done, value } = task.next();
    if (!done) return;
    this.pursuit = undefined;
    if (!value) giveUp?.();
    else if (meets(call.reason, urge)) this.settle(({ subject }) => subject === call.subject, true);
  }

  private stop(): void {
    if (this.pursuit === undefined) return;
    this.pursuit.task.return(false);
    this.pursuit = undefined;
    this.mind.halt();
  }

  private settle(isSettled: (call: Call) => boolean, success: boolean): void {
    for (const { drive, reason } of this.calls.filter(isSettled).reverse()) {
      const feeling = this.mind.now.readings.get(reason);
      drive.settle(success, feeling ? [feeling] : []);
    }
    this.calls = this.calls.filter((call) => !isSettled(call));
  }
}
