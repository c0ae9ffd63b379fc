/**
 * What each event rests on. Most name that in `from`. The others follow their cause within the same instant.
 *
 * Invariant: a cause comes before its effect, so a derivation has no circle and ends in an origin.
 * Guarded by test/explain/derivations.test.ts.
 */
import type { Program } from '../../language/program.ts';
import type { ObjectId } from '../../terms/value.ts';
import { actorIdOf, NO_ID, type EventOf, type TraceEvent } from '../../trace/event.ts';
import { factParts } from '../../trace/fact-words.ts';
import type { Origin, Past, Relation, Subject } from './explanation.ts';

/** An id stands for a definition, or for what the trace no longer has. */
export type Ground = TraceEvent | ObjectId;

export interface Cause {
  readonly ground: Ground;
  readonly relation: Relation;
}

type Kind = TraceEvent['kind'];

/** The events that a `mk.rdx` or a `success` can be the report of. */
const REPORTED: readonly Kind[] = ['outcome', 'predicted', 'required', 'subgoal', 'drive-taken'];

/** What the executive reports of its own load. */
const SAMPLE = /^\((perf |mk\.val self (workload|reduction_latency|time_ahead|queue_depth|memory_size|\w+_level) )/;

export class Causes {
  constructor(private readonly past: Past) {}

  /** Of the events that tell of one happening, always the same. */
  groundOf(subject: Subject): Ground | undefined {
    if ('id' in subject) {
      const ground = this.cited(subject.id, Infinity);
      return typeof ground === 'number' && !this.past.program.definitions[ground] ? undefined : ground;
    }
    const event = this.past.trace.event(subject.seq);
    if (event?.kind === 'command') return this.past.trace.introducing(event.fact.id) ?? event;
    if (event?.kind !== 'committed' && event?.kind !== 'no-plan') return event;
    return this.inInstant(event, ['decided']).find(({ root, seq }) => root === event.root && seq > event.seq) ?? event;
  }

  of(ground: Ground): Cause[] {
    if (typeof ground === 'number') return [];
    const actor = actorIdOf(ground);
    const lesson = actor === undefined ? undefined : this.past.trace.introducing(actor);
    const isLearned = lesson?.kind === 'learned' && lesson.seq < ground.seq;
    return [...this.direct(ground), ...related('using', isLearned ? [lesson] : [])];
  }

  /** Only what no event led to has one. */
  originOf(ground: Ground): Origin | undefined {
    if (typeof ground === 'number') return this.past.program.definitions[ground] ? 'definition' : 'forgotten';
    if (ground.kind === 'changed') return 'hand';
    if (ground.kind !== 'injected' || ground.by !== undefined || this.direct(ground).length > 0) return undefined;
    // A disturbance brings its marker in at the start of the next frame.
    if (ground.text.startsWith('(mk.val ')) return 'hand';
    const madeIt = ({ object, change }: EventOf<'changed'>): boolean =>
      object === ground.object ||
      (change.kind === 'act' && ground.text.includes('(cmd ')) ||
      (change.kind === 'define' && (change.defined ?? []).some(({ id }) => id === ground.object));
    if (this.before(ground, ['changed'], undefined, madeIt).length > 0) return 'hand';
    return ground.fact && !SAMPLE.test(ground.fact.payload) ? 'device' : 'executive';
  }

  private direct(event: TraceEvent): Cause[] {
    const cite = (ids: readonly ObjectId[] = []): Ground[] => this.citedBy(event, ids);
    switch (event.kind) {
      case 'injected':
        return related('because', event.from?.length ? cite(event.from) : this.reportedBy(event));
      case 'subgoal': {
        const decision = this.decisionBehind(event);
        if (decision) return related('because', [decision]);
        return [...related('for', cite(event.from.slice(0, 1))), ...related('because', cite(event.from.slice(1)))];
      }
      case 'drive-taken':
      case 'branch-opened':
        return related('for', cite(event.from));
      case 'drive-assessed':
        return related('because', [
          ...cite(this.before(event, ['drive-raised'], event.by)[0]?.from),
          ...cite(event.from),
        ]);
      case 'decided':
        return [...related('for', cite([event.root])), ...related('because', cite(this.groundsOfChoice(event)))];
      case 'outcome':
        return related('because', this.groundsOfOutcome(event));
      case 'learned':
      case 'rejected':
        return related('because', cite(event.evidence.map(({ id }) => id)));
      case 'rated':
        return related('because', this.outcomeBehind(event));
      case 'phased-in':
      case 'phased-out':
      case 'deleted':
        return related(
          'because',
          this.before(event, ['rated'], undefined, ({ model }) => model === event.model),
        );
      default:
        return related('because', cite('from' in event ? event.from : []));
    }
  }

  /** A definition counts as such until a program injects it. */
  private cited(id: ObjectId, beforeSeq: number): Ground {
    const event = this.past.trace.introducing(id);
    return event && event.seq < beforeSeq ? event : id;
  }

  /** A copy that the auto-focus made says nothing that its original does not. */
  private citedBy({ seq }: TraceEvent, ids: readonly ObjectId[]): Ground[] {
    return [...new Set(ids)].flatMap((id) => {
      if (id === NO_ID) return [];
      const ground = this.cited(id, seq);
      if (typeof ground === 'number') return [ground];
      const original = originalOf(ground, this.past.program);
      return original === undefined ? [ground] : this.citedBy(ground, [original]);
    });
  }

  /** The step that a marker reports, or the failure after which the opposite of its target is asserted. */
  private reportedBy(event: EventOf<'injected'>): Ground[] {
    const { by, fact, text } = event;
    const isReport = fact === undefined && /^\((mk\.rdx|\|?fact \(success) /.test(text);
    if (by !== undefined) return isReport ? this.before(event, REPORTED, by) : [];
    if (fact === undefined) return isReport ? this.before(event, ['program-fired']) : [];
    const isDenied = ({ success, from, fact: target }: EventOf<'outcome'>): boolean =>
      !success &&
      from.length === 0 &&
      target.payload === fact.payload &&
      target.negated !== fact.negated &&
      target.beforeUs === fact.beforeUs;
    return this.before(event, ['outcome'], undefined, isDenied);
  }

  private decisionBehind(goal: EventOf<'subgoal'>): TraceEvent | undefined {
    if (goal.footing !== 'real' || factParts(goal.fact).kind !== 'command') return undefined;
    const root = this.rootOf(goal.from[0]);
    const choseIt = ({ root: decided, branches, winner = -1 }: EventOf<'decided'>): boolean =>
      decided === root && branches[winner]?.first.some(({ payload }) => payload === goal.fact.payload) === true;
    return this.before(goal, ['decided'], undefined, choseIt)[0];
  }

  private rootOf(goal: ObjectId | undefined): ObjectId | undefined {
    for (let id = goal; ;) {
      const event = this.past.trace.introducing(id ?? NO_ID);
      if (event?.kind !== 'subgoal' || event.footing !== 'simulated') return id;
      [id] = event.from;
    }
  }

  /** What the first commands are good for, and what enables them. With no plan, what blocked one. */
  private groundsOfChoice({ branches, winner = -1, blocks }: EventOf<'decided'>): ObjectId[] {
    const won = branches[winner];
    if (won === undefined) {
      const later = branches.flatMap(({ deadEnds }) => deadEnds.filter((end) => end.reason === 'blocked'));
      return [...blocks, ...later].map(({ entry }) => entry.id);
    }
    const steps = won.plan?.steps.slice(0, won.first.length).map((id) => this.past.trace.introducing(id)) ?? [];
    return [...won.first.map(({ id }) => id), ...steps.flatMap((step) => (step?.kind === 'step' ? step.from : []))];
  }

  /** The evidence, then what was predicted or wanted. A drive shares the outcome of its root goal. */
  private groundsOfOutcome(outcome: EventOf<'outcome'>): Ground[] {
    const { of, by, from, fact, success } = outcome;
    const rootId = of === 'drive' ? this.rootTakenFrom(outcome) : fact.id;
    if (of === 'drive') {
      const shared = this.before(outcome, ['outcome'], by, (other) => other.fact.id === rootId);
      if (shared.length > 0) return shared;
      if (rootId === undefined && from.length === 0) return this.before(outcome, ['drive-assessed'], by);
    }
    const decision = success || of === 'prediction' ? undefined : this.decisionFor(rootId, outcome);
    return [...this.citedBy(outcome, from), ...(decision ? [decision] : this.citedBy(outcome, [rootId ?? fact.id]))];
  }

  private rootTakenFrom({ by, fact, seq }: EventOf<'outcome'>): ObjectId | undefined {
    const { trace } = this.past;
    const fromUs = trace.introducing(fact.id)?.atUs ?? 0;
    for (const event of trace.select({ fromUs, toUs: trace.event(seq)?.atUs ?? fromUs, kinds: ['drive-taken'], by })) {
      if (event.kind === 'drive-taken' && event.from[0] === fact.id && event.seq < seq) return event.fact.id;
    }
    return undefined;
  }

  private decisionFor(root: ObjectId | undefined, { by, atUs, seq }: EventOf<'outcome'>): TraceEvent | undefined {
    const { trace } = this.past;
    const taken = trace.introducing(root ?? NO_ID);
    if (taken?.kind !== 'drive-taken') return undefined;
    for (const event of trace.select({ fromUs: taken.atUs, toUs: atUs, kinds: ['decided'], by })) {
      if (event.kind === 'decided' && event.root === root && event.seq < seq) return event;
    }
    return undefined;
  }

  /** A model is rated just before the outcome is told, so its step cites what that outcome cites. */
  private outcomeBehind(rating: EventOf<'rated'>): Ground[] {
    const next = this.inInstant(rating, ['outcome'], rating.model).find(({ seq }) => seq > rating.seq);
    return next ? this.citedBy(rating, [...next.from, next.fact.id]) : [];
  }

  /** The last such event that precedes this one in its instant, if there is one. */
  private before<K extends Kind>(
    event: TraceEvent,
    kinds: readonly K[],
    by?: ObjectId,
    fits: (earlier: EventOf<K>) => boolean = () => true,
  ): EventOf<K>[] {
    const found = this.inInstant(event, kinds, by).findLast((earlier) => earlier.seq < event.seq && fits(earlier));
    return found ? [found] : [];
  }

  private inInstant<K extends Kind>({ atUs }: TraceEvent, kinds: readonly K[], by?: ObjectId): EventOf<K>[] {
    const events = [...this.past.trace.select({ fromUs: atUs, toUs: atUs, kinds, by })];
    return events.filter((event): event is EventOf<K> => kinds.some((kind) => kind === event.kind));
  }
}

/** Who acted, or else the state or model that the event is about. */
/** What the auto-focus passed on, if the event is of its copy. */
export function originalOf(event: TraceEvent, { definitions }: Program): ObjectId | undefined {
  const isCopy = event.kind === 'injected' && definitions[event.by ?? NO_ID]?.object.members[0] === 'auto_focus';
  return isCopy ? event.from?.[0] : undefined;
}

function related(relation: Relation, grounds: readonly Ground[]): Cause[] {
  return grounds.map((ground) => ({ ground, relation }));
}
