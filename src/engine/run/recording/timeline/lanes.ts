/** Sorts the events of a trace into lanes. It keeps numbers and shared labels, so drawing never reads an event. */
import { clamp } from 'es-toolkit';
import QuickLRU from 'quick-lru';
import type { ObjectId } from '../../../terms/value.ts';
import { actorIdOf, NO_ID, type EventOf, type FactData, type TraceEvent } from '../../../trace/event.ts';
import { factParts, probeWords, type Statement } from '../../../trace/fact-words.ts';
import type { TraceIndex, TraceStore } from '../../../trace/store.ts';
import { labelsOf, unlabelled, type Labels } from '../../why/wording.ts';
import { COUNTERMEASURES_LANE, PLOTS } from '../load/lanes.ts';
import { Lane, type LaneKind, type Look } from './lane.ts';
import { shortened, subjectOf, type Subject } from './subject.ts';
import type { Track } from './track.ts';

/** The lanes that gather one kind of event, in the order in which they are shown. */
const GATHERING = {
  Commands: 'agent',
  Learning: 'agent',
  [COUNTERMEASURES_LANE]: 'agent',
  'Shed drives': 'agent',
  Compaction: 'agent',
  Problems: 'agent',
  'Your changes': 'agent',
  Device: 'agent',
  Goals: 'reasoning',
  Decisions: 'reasoning',
  Outcomes: 'reasoning',
  Probes: 'reasoning',
} as const satisfies Record<string, LaneKind>;
type Gathering = keyof typeof GATHERING;

const REMEMBERED_PAYLOADS = 20_000;
/** These hold times, so no two are alike, and they would only push out what is worth remembering. */
const DATED = /^\((goal|pred|success|imdl) /;
const RESULT_LABELS = { plan: 'plan', 'no-plan': 'no plan', predicted: 'predicted', needless: 'needless' } as const;

export class Lanes implements TraceIndex {
  readonly byKey = new Map<string, Lane>([
    ...Object.entries(GATHERING).map(([title, kind]) => [title, new Lane(title, kind, title)] as const),
    ...PLOTS.map(({ title }) => [title, new Lane(title, 'load', title)] as const),
  ]);
  /** Changes whenever the order or the height of the lanes may have. */
  version = 0;
  private readonly subjects = new QuickLRU<string, Subject>({ maxSize: REMEMBERED_PAYLOADS });
  private readonly askers = new QuickLRU<string, ObjectId>({ maxSize: REMEMBERED_PAYLOADS });
  /** By top-level model. */
  private readonly driveNames = new Map<ObjectId, string>();
  private readonly labels: Labels;
  private injector = NO_ID;
  private firstUs: number | undefined;
  private sampledUs: number | undefined;

  constructor({ program }: TraceStore) {
    this.labels = program ? labelsOf(program) : new Map();
  }

  add(event: TraceEvent): void {
    this.firstUs ??= event.atUs;
    switch (event.kind) {
      case 'injected':
        return event.fact && this.addInjection(event, event.fact);
      case 'assumed':
      case 'state-matched':
        return event.footing === 'real' ? this.observe(event, event.fact) : this.overlay(event, 'prediction');
      case 'predicted':
        return this.overlay(event, 'prediction');
      case 'drive-taken':
      case 'subgoal':
        return this.addGoal(event);
      case 'command':
      case 'step':
        return this.addCommand(event);
      case 'decided':
        return this.addDecision(event);
      case 'outcome':
        if (event.of === 'prediction' && !event.success) this.overlay(event, 'failure');
        return this.mark('Outcomes', event.success ? 'success' : 'failure', event, this.subject(event.fact).caption);
      default:
        return this.addNews(event);
    }
  }

  private addNews(event: TraceEvent): void {
    switch (event.kind) {
      case 'learned':
        return this.mark('Learning', 'learned', event, event.name);
      case 'phased-out':
      case 'phased-in':
        return this.mark('Learning', 'phased', event, event.kind.replace('-', ' '));
      case 'deleted':
        return this.mark('Learning', 'deleted', event, 'deleted');
      case 'changed':
        return this.mark('Your changes', 'change', event, event.change.kind.replace('define', 'edit'));
      case 'probe':
        return this.mark('Probes', 'probe', event, shortened(probeWords(event)));
      case 'device':
        return this.mark('Device', 'probe', event, shortened(event.message));
      case 'problem':
        return this.mark(
          'Problems',
          event.severity === 'error' ? 'failure' : 'warning',
          event,
          shortened(event.message),
        );
      case 'program-failed':
        return this.mark('Problems', 'warning', event, shortened(event.reason));
      case 'command-refused':
        return this.mark('Commands', 'failure', event, 'refused');
      default:
        return this.addLoad(event);
    }
  }

  private addLoad(event: TraceEvent): void {
    switch (event.kind) {
      case 'sampled':
        return this.addSample(event);
      case 'countermeasure': {
        const { name, level, was } = event;
        return this.mark(COUNTERMEASURES_LANE, level > was ? 'raised' : 'lowered', event, `${name} ${level}`);
      }
      case 'drive-raised':
        return void this.driveNames.set(event.by, event.drive.payload);
      case 'drive-shed':
        return this.mark('Shed drives', 'shed', event, this.driveNames.get(event.by) ?? 'a drive');
      case 'compacted':
        return this.mark('Compaction', 'compacted', event, `${event.path.length} models`);
      case 'restored':
        return this.mark('Compaction', 'restored', event, `restored ${event.reason}`);
      default:
        return undefined;
    }
  }

  /** A sample describes the time since the one before. */
  private addSample(event: EventOf<'sampled'>): void {
    const { seq, atUs: endUs } = event;
    if (this.sampledUs === undefined) this.version++;
    const startUs = this.sampledUs ?? this.firstUs ?? endUs;
    this.sampledUs = endUs;
    for (const { title, valueOf } of PLOTS) {
      const item = { startUs, endUs, seq, actor: NO_ID, label: '', values: [valueOf(event)] };
      this.byKey.get(title)!.trackOf('fact', false, 1).add(item);
    }
  }

  private addInjection(event: TraceEvent, fact: FactData): void {
    const parts = fact.payload.startsWith('(goal ') ? factParts(fact) : undefined;
    const target = parts?.kind === 'goal' ? parts.target : this.subject(fact).target;
    this.injector = actorIdOf(event) ?? NO_ID;
    if (target === undefined) this.observe(event, fact);
    // A goal on a bare label is a drive, which has its own lane.
    else if (unlabelled(target, this.labels).payload.startsWith('('))
      this.mark('Goals', 'goal', event, this.subject(target).caption);
  }

  /** It counts as the doing of the model that last asked for it, or else of the program that carried it out. */
  private addCommand(event: EventOf<'command' | 'step'>): void {
    const { fact, seq } = event;
    const asker = event.kind === 'step' ? event.by : this.askers.get(fact.payload);
    if (event.kind === 'command') this.askers.delete(fact.payload);
    const item = { startUs: fact.afterUs, endUs: fact.afterUs, seq, label: this.subject(fact).caption, values: [] };
    this.gather('Commands', 'command', event).add({ ...item, actor: asker ?? this.injector });
  }

  private addGoal(event: EventOf<'drive-taken' | 'subgoal'>): void {
    const subject = this.subject(event.fact);
    this.mark('Goals', 'goal', event, subject.caption);
    if (event.footing === 'simulated') return;
    if (event.fact.payload.startsWith('(cmd ')) this.askers.set(event.fact.payload, event.by);
    if (subject.values.length > 0) this.overlay(event, 'goal');
    this.change(subject, (lane) => (lane.interest = Math.max(lane.interest, event.kind === 'drive-taken' ? 2 : 1)));
  }

  private addDecision(event: EventOf<'decided'>): void {
    const { result, branches, winner = -1 } = event;
    if (result === 'lapsed') return;
    const commands = branches[winner]?.first.map((command) => this.subject(command).caption).join(', ');
    this.mark('Decisions', result === 'no-plan' ? 'failure' : 'decision', event, commands || RESULT_LABELS[result]);
  }

  private observe(event: TraceEvent, { afterUs, beforeUs: endUs, ...fact }: FactData): void {
    const subject = this.subject(fact);
    const { label, values } = subject;
    // What has held for long is news from the moment that it comes in.
    const startUs = event.atUs < endUs ? clamp(event.atUs, afterUs, endUs) : afterUs;
    const item = { startUs, endUs, seq: event.seq, actor: actorIdOf(event) ?? NO_ID, label, values };
    const look = subject.lane?.kind === 'state' ? 'state' : 'fact';
    this.change(subject, (lane) => lane.observe(fact.negated ? 'denied' : look, item));
  }

  /** Lays what is expected or wanted over the facts, at the time that it speaks of. */
  private overlay(event: TraceEvent & { readonly fact: FactData }, look: Look): void {
    const { afterUs: startUs, beforeUs: endUs } = event.fact;
    const subject = this.subject(event.fact);
    const { label, values } = subject;
    const isSimulated = isSimulation(event);
    this.change(subject, (lane) => {
      const item = { startUs, endUs, seq: event.seq, actor: actorIdOf(event) ?? NO_ID, label, values };
      lane.trackOf(look, isSimulated, values.length).add(item);
      if (!isSimulated) lane.interest = Math.max(lane.interest, 1);
    });
  }

  private mark(key: Gathering, look: Look, event: TraceEvent, label: string): void {
    const { atUs, seq } = event;
    this.gather(key, look, event).add({
      startUs: atUs,
      endUs: atUs,
      seq,
      actor: actorIdOf(event) ?? NO_ID,
      label,
      values: [],
    });
  }

  private gather(key: Gathering, look: Look, event: TraceEvent): Track {
    const track = this.byKey.get(key)!.trackOf(look, isSimulation(event), 0);
    if (track.length === 0) this.version++;
    return track;
  }

  private change({ lane: place }: Subject, change: (lane: Lane) => unknown): void {
    if (place === undefined) return;
    let lane = this.byKey.get(place.key);
    if (lane === undefined)
      this.byKey.set(place.key, (lane = new Lane(place.key, place.kind, place.title, place.topic)));
    const { varies, interest } = lane;
    const layers = lane.layers.length;
    change(lane);
    if (lane.varies !== varies || lane.interest !== interest || lane.layers.length !== layers) this.version++;
  }

  private subject(fact: Statement): Subject {
    if (DATED.test(fact.payload)) return subjectOf(fact);
    const key = fact.negated ? `|${fact.payload}` : fact.payload;
    let subject = this.subjects.get(key);
    if (subject === undefined) this.subjects.set(key, (subject = subjectOf(unlabelled(fact, this.labels))));
    return subject;
  }
}

function isSimulation(event: TraceEvent): boolean {
  return 'footing' in event && event.footing === 'simulated';
}
