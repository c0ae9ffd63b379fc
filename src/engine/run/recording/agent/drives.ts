/** Each drive at a moment, in words, and its states over the whole run. */
import { payloadOf } from '../../../reasoning/fact-pattern.ts';
import { readControl } from '../../../terms/control.ts';
import { membersOf, ObjectValue, type ObjectId } from '../../../terms/value.ts';
import { countBelow } from '../../../terms/ascending.ts';
import { Column } from '../../../trace/columns.ts';
import type { DriveRule } from '../../../trace/decision.ts';
import { DriveHistory, type DriveState, type DriveStatus } from '../../../trace/drive-history.ts';
import type { EventOf, TraceEvent } from '../../../trace/event.ts';
import { factTitle, factWords } from '../../../trace/fact-words.ts';
import { PRECEDENCES } from '../../why/decisions.ts';
import type { Recording } from '../recording.ts';

export interface DriveAt {
  readonly entity: ObjectId;
  readonly name: string;
  /** Its top-level model. A drive with several has an entry for each. */
  readonly model: ObjectId;
  readonly modelName: string;
  /** Null until it is first raised. */
  readonly status: {
    readonly state: DriveState;
    readonly sinceUs: number;
    readonly priority: number;
    /** "tomatoes’ moisture to be 60" */
    readonly wants: string | null;
    /** Sentences on which drive came first, and why. */
    readonly contests: readonly string[];
    /** The commands of the plan that it follows, in order. */
    readonly plan: readonly string[];
    /** The event to ask why of. */
    readonly seq: number;
  } | null;
}

/** A state lasts until the next stretch starts. */
export interface Stretch {
  readonly fromUs: number;
  readonly state: DriveState;
}

const DECIDED: ReadonlySet<DriveState> = new Set(['pursued', 'held-back', 'no-plan', 'secured'] as const);
const OUTCOMES: ReadonlySet<DriveState> = new Set(['met', 'failed'] as const);
const PARTS_OF_STRIP = 200;

export class DriveIndex {
  readonly history = new DriveHistory();
  /** By top-level model. The history keeps no decision that leaves the state and the first commands as they were. */
  private readonly decisions = new Map<ObjectId, Column>();

  add(event: TraceEvent): void {
    this.history.add(event);
    if (event.kind !== 'decided' || event.by === undefined || event.result === 'lapsed') return;
    if (!this.decisions.has(event.by)) this.decisions.set(event.by, new Column());
    this.decisions.get(event.by)?.push(event.seq);
  }

  decisionBefore(model: ObjectId, seq: number): number | undefined {
    const seqs = this.decisions.get(model);
    return seqs?.at(countBelow(seqs.values, seq) - 1);
  }
}

/** In order of definition, so that no row moves under the pointer. */
export function drives(recording: Recording, atUs: number): DriveAt[] {
  const { store, names, program } = recording;
  const statuses = new Map(
    store
      .index(DriveIndex)
      .history.at(atUs)
      .map((status) => [status.model, status]),
  );
  const entities = new Map([...statuses].map(([model, { entity }]) => [model, entity]));
  for (const { object } of program?.definitions ?? []) {
    const right = object.cls.role === 'mdl' ? payloadOf(membersOf(object.members[1])[1]) : null;
    if (right instanceof ObjectValue && right.cls.role === 'ent') entities.set(object.id, right.id);
  }
  const nameOf = (id: ObjectId): string => names.nameOf(id) ?? 'a drive';
  const rival = (model: ObjectId): string => nameOf(entities.get(model) ?? model);
  return [...entities]
    .sort(([a], [b]) => a - b)
    .map(([model, entity]) => {
      const status = statuses.get(model);
      return {
        entity,
        name: nameOf(entity),
        model,
        modelName: model === entity ? facultyOf(recording, status) : nameOf(model),
        status: status ? statusOf(recording, status, atUs, rival) : null,
      };
    });
}

/** At most one stretch starts in each of a fixed number of parts. Within a part a failure wins, and then a success. */
export function driveStrip({ store, startUs, endUs }: Recording, model: ObjectId): Stretch[] {
  const records = store.index(DriveIndex).history.records();
  const partUs = Math.max(1, (endUs - startUs) / PARTS_OF_STRIP);
  const stretches: Stretch[] = [];
  const add = (stretch: Stretch): void => {
    if (stretches.at(-1)?.state !== stretch.state) stretches.push(stretch);
  };
  /** What followed an outcome too closely to be drawn at its own time. */
  let waiting: Stretch | undefined;
  for (const { atUs, state } of records.find((record) => record.model === model)?.moments ?? []) {
    if (waiting && waiting.fromUs < atUs) add(waiting);
    waiting = undefined;
    const last = stretches.at(-1);
    if (last === undefined || atUs >= last.fromUs + partUs) add({ fromUs: atUs, state });
    else if (OUTCOMES.has(last.state) && state !== 'failed') waiting = { fromUs: last.fromUs + partUs, state };
    else add({ fromUs: stretches.pop()?.fromUs ?? atUs, state });
  }
  if (waiting) add(waiting);
  return stretches;
}

function facultyOf({ store, names }: Recording, status: DriveStatus | undefined): string {
  const event = store.event(status?.seq);
  return (event && 'by' in event && event.by !== undefined && names.nameOf(event.by)) || 'a faculty';
}

function statusOf(
  { store }: Recording,
  { model, state, seq, atUs: sinceUs, priority, target, heldBy, wasShed, prevailsOver }: DriveStatus,
  atUs: number,
  rival: (model: ObjectId) => string,
): DriveAt['status'] {
  const latest = store.event(store.index(DriveIndex).decisionBefore(model, store.seqAfter(atUs)));
  const decision = DECIDED.has(state) && latest?.kind === 'decided' ? latest : undefined;
  const wins = (loser: ObjectId, rule: DriveRule): string => `Wins over ${rival(loser)}: it ${PRECEDENCES[rule]}.`;
  const contests = prevailsOver.map((loser) => wins(loser.model, loser.rule));
  if (heldBy) contests.unshift(`Yields to ${rival(heldBy.model)}, which ${PRECEDENCES[heldBy.rule]}.`);
  if (wasShed) contests.unshift('A countermeasure had switched it off.');
  return {
    state,
    sinceUs,
    priority: readControl(priority),
    wants: target ? factWords(target, 'be') : null,
    contests,
    plan: decision ? planOf(decision, store) : [],
    seq: decision?.seq ?? seq,
  };
}

function planOf({ branches, winner = -1 }: EventOf<'decided'>, store: Recording['store']): string[] {
  const steps = (branches[winner]?.plan?.steps ?? []).map((id) => store.introducing(id));
  return steps.flatMap((step) => (step?.kind === 'step' ? factTitle(step.fact) : []));
}
