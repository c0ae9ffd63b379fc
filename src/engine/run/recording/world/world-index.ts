/**
 * The world over a whole recording: what devices showed, what came into `stdin`, and what the agent claimed of either.
 *
 * Invariant: a moment looks the same however much of the later trace has been read. Guarded by test/recordings/world.test.ts.
 */
import QuickLRU from 'quick-lru';
import type { Program } from '../../../language/program.ts';
import { printValue } from '../../../terms/print.ts';
import { MAX_TIME_US, MILLISECOND_US, SECOND_US, Timestamp } from '../../../terms/time.ts';
import { ObjectValue, type ObjectId } from '../../../terms/value.ts';
import type { EventOf, FactData, TraceEvent } from '../../../trace/event.ts';
import { factParts, membersIn, type Statement } from '../../../trace/fact-words.ts';
import type { Shown } from '../../../trace/shown.ts';
import type { TraceIndex, TraceStore } from '../../../trace/store.ts';
import { labelsOf, unlabelled, type Labels } from '../../why/wording.ts';
import { Cell, Series, type Mark } from './cell.ts';
import { shownOf } from './values.ts';

/** What a fact says of one cell. */
interface Said {
  readonly cell: Cell;
  readonly value: Shown;
  readonly negated: boolean;
}

const REMEMBERED = 20_000;
const LONGEST_REMEMBERED = 200;
const OPEN = /(^|[\s[(]):($|[\s\])])/;

export class WorldIndex implements TraceIndex {
  /** Changes whenever `cells` does. */
  version = 0;
  private readonly things = new Map<string, Map<string, Cell>>();
  /** The things that an event has told of, unlike those that only the sources speak of. */
  private readonly eventful = new Set<string>();
  /** The marks that an outcome settles, by the id of its fact. A drive settles the goals that came of it. */
  private readonly awaiting = new QuickLRU<ObjectId, Mark[]>({ maxSize: REMEMBERED });
  /** For each real goal on a state, the ids whose outcome ends it. */
  private readonly wantedStates = new QuickLRU<ObjectId, readonly ObjectId[]>({ maxSize: REMEMBERED });
  private readonly sayings = new QuickLRU<string, Omit<Said, 'negated'> | null>({ maxSize: REMEMBERED });
  private readonly labels: Labels;
  private readonly stdin: ObjectId | undefined;

  constructor({ program }: TraceStore) {
    this.labels = program ? labelsOf(program) : new Map();
    this.stdin = this.labels.get('stdin')?.id;
    if (program) this.addWrittenFacts(program);
    this.eventful.clear();
  }

  /** Thing by thing, in the order of their first appearance, but with those that have only axioms last. */
  get cells(): Cell[] {
    const things = new Set([...this.eventful, ...this.things.keys()]);
    return [...things].flatMap((thing) => [...(this.things.get(thing)?.values() ?? [])]);
  }

  add(event: TraceEvent): void {
    switch (event.kind) {
      case 'world':
        return this.cell(event.thing, event.attribute).show(event.atUs, event.seq, event.value);
      case 'injected':
        return event.fact && this.addInjection(event, event.fact);
      case 'predicted':
        if (event.footing !== 'simulated' && !event.silent) this.mark('prediction', event, event.fact, [event.fact.id]);
        return;
      case 'drive-taken':
      case 'subgoal':
        return this.addGoal(event);
      case 'changed':
        return this.addChange(event);
      case 'outcome':
        return this.settle(event);
      default:
        return undefined;
    }
  }

  /** Nothing unless it gives a value to an attribute of a thing. Of a goal, it reads the target. */
  said(fact: Statement): Said | undefined {
    const parts = fact.payload.startsWith('(goal ') ? factParts(fact) : undefined;
    const { payload, negated } = parts?.kind === 'goal' ? parts.target : fact;
    if (payload.startsWith('(') && !payload.startsWith('(mk.val ')) return undefined;
    let known = this.sayings.get(payload);
    if (known === undefined) {
      known = this.read(payload);
      if (payload.length <= LONGEST_REMEMBERED) this.sayings.set(payload, known);
    }
    return known ? { cell: known.cell, value: known.value, negated } : undefined;
  }

  private read(payload: string): Omit<Said, 'negated'> | null {
    const parts = factParts(unlabelled({ negated: false, payload }, this.labels));
    if (parts.kind !== 'value' || OPEN.test(payload)) return null;
    return { cell: this.cell(parts.object, parts.attribute), value: shownOf(parts.value) };
  }

  private cell(thing: string, attribute: string): Cell {
    let attributes = this.things.get(thing);
    if (attributes === undefined) this.things.set(thing, (attributes = new Map()));
    let cell = attributes.get(attribute);
    if (cell === undefined) {
      attributes.set(attribute, (cell = new Cell(thing, attribute)));
      this.version++;
    }
    if (this.eventful.size < this.eventful.add(thing).size) this.version++;
    return cell;
  }

  /** What the sources put in `stdin`, such as axioms, has no event. */
  private addWrittenFacts({ definitions }: Program): void {
    for (const { object, views } of definitions) {
      const isInput = views.some(([, , , , host]) => host instanceof ObjectValue && host.id === this.stdin);
      if (object.cls.role !== 'fact' || !isInput) continue;
      const [payload = null, , before] = object.members;
      const said = this.said({ negated: false, payload: printValue(payload, { brief: true }) });
      said?.cell.sense(0, -1, said.value, 0, before instanceof Timestamp ? before.us : MAX_TIME_US);
    }
  }

  private addChange({ change, atUs }: EventOf<'changed'>): void {
    const cell = change.kind === 'disturb' && this.things.get(change.thing)?.get(change.attribute);
    if (cell) (cell.disturbances ??= new Series()).push(atUs, change.value);
  }

  private addInjection(event: EventOf<'injected'>, fact: FactData): void {
    if (fact.payload.startsWith('(goal '))
      return this.mark('goal', event, { ...fact, beforeUs: deadlineOf(fact) }, [fact.id]);
    if (event.group !== this.stdin || fact.negated) return;
    const said = this.said(fact);
    said?.cell.sense(event.atUs, event.seq, said.value, fact.afterUs, fact.beforeUs);
  }

  /** A state is only ever taken apart in a simulation, but its facts are really wanted if it is. */
  private addGoal(event: EventOf<'drive-taken' | 'subgoal'>): void {
    const { fact, from, footing } = event;
    const own = event.kind === 'drive-taken' ? [fact.id, ...from] : [fact.id];
    const enders = footing === 'simulated' ? this.wantedStates.get(from[0] ?? -1) : own;
    if (enders === undefined) return;
    if (fact.payload.startsWith('(icst ')) this.wantedStates.set(fact.id, enders);
    else this.mark('goal', event, fact, enders);
  }

  private mark(kind: 'prediction' | 'goal', { seq, atUs }: TraceEvent, fact: FactData, ids: readonly ObjectId[]): void {
    const said = this.said(fact);
    if (said === undefined) return;
    const mark: Mark = { seq, beforeUs: fact.beforeUs, outcome: undefined };
    (said.cell[kind] ??= new Series()).push(atUs, mark);
    if (kind === 'goal') said.cell.widen(said.value);
    for (const id of ids) this.awaiting.set(id, [...(this.awaiting.get(id) ?? []), mark]);
  }

  private settle({ fact, seq }: EventOf<'outcome'>): void {
    for (const mark of this.awaiting.get(fact.id) ?? []) mark.outcome ??= seq;
    this.awaiting.delete(fact.id);
  }
}

/** That of a goal's target, which the trace has only as text. */
function deadlineOf(goal: FactData): number {
  const [, , , before = ''] = membersIn(membersIn(goal.payload)[1] ?? '');
  const [s = 0, ms = 0, us = 0] = before.match(/\d+/g)?.map(Number) ?? [];
  return s * SECOND_US + ms * MILLISECOND_US + us;
}
