/** What became of each drive over a run. It sees each event once, in order, and keeps only the changes. */
import { isEqual, sortedIndexBy } from 'es-toolkit/compat';
import type { ObjectId } from '../terms/value.ts';
import { holderOf, type DecisionResult, type Precedence } from './decision.ts';
import type { EventOf, TraceEvent } from './event.ts';
import type { Statement } from './fact-words.ts';

export type DriveState =
  /** Its confidence is not above the group's `sln_thr`. */
  | 'ignored'
  /** The model could not work out a goal from it. */
  | 'unmatched'
  | 'muted'
  /** The countermeasure `drives` has switched it off. */
  | 'shed'
  /** It waits for its first decision. */
  | 'planning'
  | 'pursued'
  | 'held-back'
  | 'no-plan'
  /** Its target is predicted, or what it is to avoid is not going to happen. */
  | 'secured'
  | 'met'
  | 'failed';

/** A state, from the event at `seq` until the next moment. Asking why of that event explains it. */
export interface DriveMoment {
  readonly seq: number;
  readonly atUs: number;
  readonly state: DriveState;
  readonly priority: number;
  readonly target: Statement | undefined;
  /** The payloads of the commands that were committed for it. */
  readonly commands: readonly string[];
  /** The drive that was in the way of a plan, even if another plan was found. */
  readonly heldBy: Precedence | undefined;
  /** It failed while a countermeasure had it switched off. */
  readonly wasShed: boolean;
}

/** One top-level model. A drive with several has a record for each. That of a faculty has itself for its `model`. */
export interface DriveRecord {
  readonly entity: ObjectId;
  readonly model: ObjectId;
  readonly moments: readonly DriveMoment[];
}

export interface DriveStatus extends DriveMoment, Omit<DriveRecord, 'moments'> {
  /** The top-level models that this one holds back, and the rule by which it comes before each. */
  readonly prevailsOver: readonly Pick<Precedence, 'model' | 'rule'>[];
}

interface Entry extends DriveRecord {
  readonly moments: DriveMoment[];
  priority: number;
  target: Statement | undefined;
}

const STATE_AFTER: Readonly<Record<Exclude<DecisionResult, 'lapsed'>, DriveState>> = {
  plan: 'pursued',
  'no-plan': 'no-plan',
  predicted: 'secured',
  needless: 'secured',
};

/** A drive is raised in every frame. While one of these lasts, the wait for each decision is no news. */
const ONGOING: ReadonlySet<DriveState | undefined> = new Set(['pursued', 'held-back', 'no-plan', 'secured'] as const);

export class DriveHistory {
  private readonly entries = new Map<ObjectId | undefined, Entry>();
  /** The drives that faculties pursue, by the raisings that have no outcome yet. */
  private readonly pursued = new Map<ObjectId, ObjectId>();
  private readonly muted = new Set<ObjectId>();
  /** Raised, and to be assessed or shed by the very next event if the model can use it. */
  private unassessed: EventOf<'drive-raised'> | undefined;

  add(event: TraceEvent): void {
    if (this.unassessed && event.kind !== 'drive-assessed' && event.kind !== 'drive-shed')
      this.enter(this.unassessed, 'unmatched');
    this.unassessed = undefined;
    if (event.kind === 'drive-raised') this.addRaising(event);
    else if (event.kind === 'drive-assessed') this.addAssessment(event);
    else if (event.kind === 'drive-taken') this.addTaking(event);
    else if (event.kind === 'drive-shed') this.enter(event, 'shed');
    else if (event.kind === 'decided') this.addDecision(event);
    else if (event.kind === 'outcome' && event.of === 'drive') this.addOutcome(event);
    else if (event.kind === 'changed') this.addChange(event);
  }

  /** In the order in which they were first raised. */
  records(): DriveRecord[] {
    return [...this.entries.values()].map(({ entity, model, moments }) => ({ entity, model, moments }));
  }

  /** The drives that had been raised by the end of that instant, highest priority first. */
  at(atUs: number): DriveStatus[] {
    const statuses = this.records().flatMap(({ entity, model, moments }) => {
      const count = sortedIndexBy<{ atUs: number }>(moments, { atUs: Math.floor(atUs) + 1 }, (moment) => moment.atUs);
      const moment = moments[count - 1];
      return moment ? { entity, model, ...moment } : [];
    });
    const heldBackBy = (winner: ObjectId): DriveStatus['prevailsOver'] =>
      statuses.flatMap(({ model, heldBy }) => (heldBy?.model === winner ? { model, rule: heldBy.rule } : []));
    return statuses
      .map((status) => ({ ...status, prevailsOver: heldBackBy(status.model) }))
      .sort((a, b) => b.priority - a.priority);
  }

  private addRaising(event: EventOf<'drive-raised'>): void {
    const { entity, priority, byFaculty } = event;
    const model = byFaculty ? entity : event.by;
    const entry = this.entries.get(model) ?? { entity, model, moments: [], priority, target: undefined };
    this.entries.set(model, entry);
    entry.priority = priority;
    if (byFaculty) this.addPursuit(event);
    else if (this.muted.has(entity)) this.enter(event, 'muted');
    else if (event.confidence <= event.threshold) this.enter(event, 'ignored');
    else this.unassessed = event;
  }

  private addPursuit({ seq, atUs, entity, drive }: EventOf<'drive-raised'>): void {
    this.pursued.set(drive.id, entity);
    this.enter({ seq, atUs, by: entity }, 'pursued');
  }

  private addOutcome({ seq, atUs, by, fact, success }: EventOf<'outcome'>): void {
    this.enter({ seq, atUs, by: this.pursued.get(fact.id) ?? by }, success ? 'met' : 'failed');
    this.pursued.delete(fact.id);
  }

  private addAssessment({ by, priority, target: { negated, payload } }: EventOf<'drive-assessed'>): void {
    const entry = this.entries.get(by);
    if (entry) Object.assign(entry, { priority, target: { negated, payload } });
  }

  private addTaking(event: EventOf<'drive-taken'>): void {
    if (!ONGOING.has(this.entries.get(event.by)?.moments.at(-1)?.state)) this.enter(event, 'planning');
  }

  private addDecision(event: EventOf<'decided'>): void {
    const { result, branches, winner = -1 } = event;
    if (result === 'lapsed') return;
    const heldBy = holderOf(event);
    const commands = branches[winner]?.first.map(({ payload }) => payload);
    this.enter(event, heldBy && result === 'no-plan' ? 'held-back' : STATE_AFTER[result], commands, heldBy);
  }

  private addChange({ seq, atUs, change }: EventOf<'changed'>): void {
    if (change.kind !== 'drive') return;
    if (!change.muted) return void this.muted.delete(change.drive);
    this.muted.add(change.drive);
    for (const { entity, model } of this.entries.values()) {
      if (entity === change.drive) this.enter({ seq, atUs, by: model }, 'muted');
    }
  }

  private enter(
    { seq, atUs, by }: { readonly seq: number; readonly atUs: number; readonly by?: ObjectId },
    state: DriveState,
    commands: readonly string[] = [],
    heldBy?: Precedence,
  ): void {
    const entry = this.entries.get(by);
    // What was raised before a drive was muted still has its outcome.
    if (entry === undefined || (state !== 'muted' && this.muted.has(entry.entity))) return;
    const { moments, priority, target } = entry;
    const wasShed = state === 'failed' && moments.at(-1)?.state === 'shed';
    const moment = { seq, atUs, state, priority, target, commands, heldBy, wasShed };
    const last = moments.at(-1);
    if (last?.state !== state || !isEqual({ ...last, seq, atUs }, moment)) moments.push(moment);
  }
}
