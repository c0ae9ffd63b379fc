/** What came of each drive and goal in a replay, and when each program, state and model acted. */
import type { MemoryObject } from '../../executive/object.ts';
import type { View } from '../../executive/view.ts';
import { Belief } from '../../reasoning/belief.ts';
import { Goal } from '../../reasoning/goal.ts';
import { claimOf, type Claim } from '../../terms/claim.ts';
import { evidenceOn } from '../../terms/evidence.ts';
import { valuesMatch, type Tolerance } from '../../terms/matching.ts';
import { hasRole, partsOf, type ObjectId } from '../../terms/value.ts';
import type { EventOf, TraceEvent } from '../../trace/event.ts';
import type { History, Span } from './history.ts';

/** A drive or goal that came from outside reasoning. */
export interface Attempt {
  readonly view: View;
  readonly target: Claim;
  readonly raisedUs: number;
  /** The root goals that top-level models made of it. */
  readonly roots: { readonly by: ObjectId; readonly id: ObjectId }[];
  readonly orders: Order[];
  noPlan?: EventOf<'no-plan'>;
  /** A countermeasure switched it off. */
  shed?: EventOf<'drive-shed'>;
  outcome?: { readonly success: boolean; readonly atUs: number };
}

/** A real goal on a command. */
export interface Order {
  readonly goal: Goal;
  readonly by: ObjectId;
  readonly atUs: number;
  isSent: boolean;
  /** What its model expected of it did not come. */
  letdown?: Letdown;
}

/** A prediction that failed. It has no belief if it was never injected. */
export interface Letdown {
  readonly event: EventOf<'outcome'>;
  readonly belief: Belief | undefined;
}

const MOST_OPEN = 256;
/** Kept where learning is not the question. */
const MOST_LESSONS = 1000;

export class Chronicle {
  /** By the id of the fact that wraps the goal, in the order they were raised. */
  readonly attempts = new Map<ObjectId, Attempt>();
  /** The latest, by model. */
  readonly letdowns = new Map<ObjectId, Letdown>();
  readonly fates = new Map<ObjectId, EventOf<'deleted'>>();
  readonly refusals = new Map<ObjectId, EventOf<'command-refused'>>();
  readonly learning: EventOf<'learned' | 'rejected'>[] = [];
  readonly mutedDrives = new Set<ObjectId>();
  readonly countermeasures: EventOf<'countermeasure'>[] = [];
  onAttempt: ((attempt: Attempt) => void) | undefined;
  firstLetdown: Letdown | undefined;
  error: EventOf<'problem'> | undefined;
  private readonly acts = new Map<ObjectId, number[]>();
  private readonly byRoot = new Map<ObjectId, Attempt>();
  /** By model. */
  readonly latestOrders = new Map<ObjectId, Order>();
  private unsent: Order[] = [];
  private openGoals: Attempt[] = [];
  private undecided: Attempt[] | undefined;
  private lastSubgoalBy = -1;

  /** `learningSpan` is when what is learned or turned down is worth keeping. */
  constructor(
    private readonly history: History,
    private readonly tolerance: Tolerance,
    private readonly learningSpan: Span | undefined,
  ) {
    history.onEntry.push((view) => this.entered(view));
    history.onOffer.push((view) => this.offered(view));
  }

  /** The first time in the span at which it fired, matched or predicted. */
  actedUs({ id }: MemoryObject, { fromUs, toUs }: Span): number | undefined {
    return this.acts.get(id)?.find((atUs) => atUs >= fromUs && atUs <= toUs);
  }

  /** Whether something that was raised by the end of the span may still be met. */
  hasOpenAttempts({ toUs }: Span, nowUs: number): boolean {
    this.undecided ??= [...this.attempts.values()].filter(({ raisedUs }) => raisedUs <= toUs);
    this.undecided = this.undecided.filter(({ outcome, target }) => outcome === undefined && target.beforeUs >= nowUs);
    return this.undecided.length > 0;
  }

  hear(event: TraceEvent): void {
    if (event.kind === 'program-fired' || event.kind === 'assumed') this.acted(event.by, event.atUs);
    else if (event.kind === 'state-matched' || event.kind === 'required' || event.kind === 'predicted') {
      if (event.footing !== 'simulated' && !('silent' in event && event.silent)) this.acted(event.by, event.atUs);
    } else if (event.kind === 'subgoal') this.lastSubgoalBy = event.by;
    else if (event.kind === 'drive-taken') this.taken(event);
    else if (event.kind === 'no-plan') this.planless(event);
    else if (event.kind === 'drive-shed') this.putAside(event);
    else if (event.kind === 'countermeasure') this.countermeasures.push(event);
    else if (event.kind === 'outcome') this.settled(event);
    else if (event.kind === 'deleted') this.fates.set(event.model, event);
    else if (event.kind === 'command-refused') this.refusals.set(event.by, event);
    else if (event.kind === 'problem' && event.severity === 'error') this.error = event;
    else if (event.kind === 'learned' || event.kind === 'rejected') this.considered(event);
    else if (event.kind === 'changed' && event.change.kind === 'drive') {
      if (event.change.muted) this.mutedDrives.add(event.change.drive);
      else this.mutedDrives.delete(event.change.drive);
    }
  }

  private acted(by: ObjectId, atUs: number): void {
    const times = this.acts.get(by) ?? [];
    if (times.at(-1) !== atUs) times.push(atUs);
    this.acts.set(by, times);
  }

  private considered(event: EventOf<'learned' | 'rejected'>): void {
    const isKept = this.learningSpan ? event.atUs >= this.learningSpan.fromUs : this.learning.length < MOST_LESSONS;
    if (isKept) this.learning.push(event);
  }

  private taken({ by, from: [drive = -1], fact, atUs }: EventOf<'drive-taken'>): void {
    const attempt = this.attempts.get(drive);
    this.acted(by, atUs);
    attempt?.roots.push({ by, id: fact.id });
    if (attempt) this.byRoot.set(fact.id, attempt);
  }

  private putAside(event: EventOf<'drive-shed'>): void {
    const attempt = this.attempts.get(event.from[0] ?? -1);
    if (attempt) attempt.shed ??= event;
  }

  private planless(event: EventOf<'no-plan'>): void {
    const attempt = this.byRoot.get(event.root);
    if (attempt) attempt.noPlan ??= event;
  }

  private settled(event: EventOf<'outcome'>): void {
    const { of, by, fact, success, atUs } = event;
    const attempt = of === 'drive' ? this.attempts.get(fact.id) : undefined;
    if (attempt) attempt.outcome = { success, atUs };
    if (of !== 'prediction' || success) return;
    const note = this.history.objectWith(fact.id)?.note;
    const letdown = { event, belief: note instanceof Belief ? note : undefined };
    this.letdowns.set(by, letdown);
    this.firstLetdown ??= letdown;
    const cause = letdown.belief?.from[0];
    const order = this.latestOrders.get(by);
    if (order && cause && valuesMatch(order.goal.target.payload, cause.payload, this.tolerance))
      order.letdown ??= letdown;
  }

  private entered(view: View): void {
    const { object, ijtUs } = view;
    const [payload] = object.members;
    if (!object.cls.isFact) return;
    if (hasRole(payload, 'cmd') && object.cls.role === 'fact') this.carriedOut(payload.members[0]);
    const target = hasRole(payload, 'goal') ? claimOf(payload.members[0]) : undefined;
    if (target === undefined || this.attempts.has(object.id)) return;
    if (object.note instanceof Goal) return this.raised(object.note, ijtUs);
    const attempt = { view, target, raisedUs: ijtUs, roots: [], orders: [] };
    this.attempts.set(object.id, attempt);
    this.onAttempt?.(attempt);
    if (!isDrive(attempt)) this.openGoals = [...this.openGoals.slice(-MOST_OPEN), attempt];
  }

  /** The event of a subgoal comes just before its view. */
  private raised(goal: Goal, atUs: number): void {
    if (goal.isSimulated || !hasRole(goal.target.payload, 'cmd') || goal.target.negated) return;
    let top = goal;
    while (top.parent) top = top.parent;
    const order = { goal, by: this.lastSubgoalBy, atUs, isSent: false };
    this.attempts.get(top.object.id)?.orders.push(order);
    this.latestOrders.set(order.by, order);
    this.unsent = [...this.unsent.slice(-MOST_OPEN), order];
  }

  /** A device may carry out a command with other arguments than it was given. */
  private carriedOut(name: Claim['payload'] | undefined): void {
    for (const order of this.unsent) {
      order.isSent = valuesMatch(partsOf(order.goal.target.payload)[0] ?? null, name ?? null, this.tolerance);
    }
    this.unsent = this.unsent.filter(({ isSent }) => !isSent);
  }

  /** Nothing in the run watches over a program's own goal. */
  private offered({ object, ijtUs }: View): void {
    const fact = this.openGoals.length > 0 ? claimOf(object) : undefined;
    if (fact === undefined) return;
    for (const attempt of this.openGoals) {
      const evidence = evidenceOn(attempt.target, fact, this.tolerance);
      if (evidence !== undefined) attempt.outcome = { success: evidence === 'for', atUs: ijtUs };
    }
    this.openGoals = this.openGoals.filter(({ outcome, target }) => !outcome && target.beforeUs >= ijtUs);
  }
}

export function isDrive({ target }: Pick<Attempt, 'target'>): boolean {
  return hasRole(target.payload, 'ent');
}
