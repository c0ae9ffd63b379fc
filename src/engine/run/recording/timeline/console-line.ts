/** The console's lines, which read the same from a live run and from its recording. */
import { WINDOW_LIMITS } from '../../../settings/window-limits.ts';
import type { Location } from '../../../language/diagnostic.ts';
import type { ObjectId, Site } from '../../../terms/value.ts';
import type { Change } from '../../../trace/change.ts';
import type { TraceEvent } from '../../../trace/event.ts';
import { factInShort, factParts, factTitle, possessive, probeWords } from '../../../trace/fact-words.ts';
import { shownWords } from '../../../trace/shown.ts';
import { WHY_DELETED } from '../../why/sentences.ts';

export interface WhyNot {
  readonly name?: string;
  readonly atUs?: number;
}

export interface ConsoleLine {
  readonly atUs: number;
  readonly kind:
    | 'probe'
    | 'command'
    | 'drive-met'
    | 'drive-failed'
    | 'no-plan'
    | 'learned'
    | 'deleted'
    | 'changed'
    | 'device'
    | 'warning'
    | 'error';
  readonly text: string;
  /** A problem's stable code. */
  readonly code?: string;
  readonly location?: Location;
  /** The `seq` of the event to ask Why of. */
  readonly why?: number;
  readonly whyNot?: WhyNot;
}

/** What lines need to know beyond their events. */
export interface Cast {
  labelOf(id: ObjectId): string | undefined;
  placeOf(id: ObjectId): Location | undefined;
  locate(site: Site): Location | undefined;
  /** When the drive with that id came in. */
  raisedUs(id: ObjectId): number | undefined;
}

const MAX_LINE_LENGTH = WINDOW_LIMITS.consoleLineLength;
const ALWAYS_TOLD: ReadonlySet<TraceEvent['kind']> = new Set([
  'probe',
  'command',
  'problem',
  'device',
  'learned',
  'deleted',
  'changed',
] as const);

/** A drive that is raised in every frame is met again and again, or lacks a plan each time. Either is one line. */
export class NewsFilter {
  /** The goals that are known to have no plan, since the last one was found. */
  private readonly planless = new Set<string>();
  /** By top-level model, the goals for which it has ever lacked a plan. */
  private readonly everPlanless = new Map<ObjectId, Set<string>>();
  /** By top-level model, the outcomes of its drives that were told since it last had one to pursue. */
  private readonly outcomes = new Map<ObjectId, Set<string>>();

  /** Whether the event gets a line. It must see every event, in order. */
  isNews(event: TraceEvent): boolean {
    if (event.kind === 'drive-taken' || event.kind === 'drive-shed') this.outcomes.delete(event.by);
    if (event.kind === 'committed') this.planless.clear();
    if (event.kind === 'no-plan') return this.isNewlyPlanless(event.by, factInShort(event.goal));
    if (event.kind !== 'outcome' || event.of !== 'drive') return ALWAYS_TOLD.has(event.kind);
    // A drive that is met after waiting for its chance will wait again. If it then fails, that is told.
    if (event.success) for (const goal of this.everPlanless.get(event.by) ?? []) this.planless.add(goal);
    const said = this.outcomes.get(event.by) ?? new Set();
    this.outcomes.set(event.by, said);
    return said.size < said.add(`${event.success} ${factInShort(event.fact)}`).size;
  }

  private isNewlyPlanless(by: ObjectId, goal: string): boolean {
    this.everPlanless.set(by, (this.everPlanless.get(by) ?? new Set<string>()).add(goal));
    return this.planless.size < this.planless.add(goal).size;
  }
}

/** For an event that `NewsFilter` lets through. */
export function consoleLine(event: TraceEvent, cast: Cast): ConsoleLine | undefined {
  const { atUs, seq: why } = event;
  switch (event.kind) {
    case 'probe':
      return { atUs, kind: 'probe', text: clip(probeWords(event)) };
    // Its time is that of its fact, as in OpenAERA's dump. A world may date that earlier in the frame.
    case 'command':
      return { atUs: event.fact.afterUs, kind: 'command', text: clip(factInShort(event.fact)), why };
    case 'device':
      return { atUs, kind: 'device', text: clip(event.message) };
    case 'problem': {
      const { severity, code, message, site } = event;
      return { atUs, kind: severity, text: clip(message), code, location: cast.locate(site) };
    }
    case 'outcome': {
      const text = clip(`${event.success ? 'Drive met' : 'Drive failed'}: ${factInShort(event.fact)}`);
      const line = { atUs, text, location: cast.placeOf(event.by) };
      return event.success
        ? { ...line, kind: 'drive-met', why }
        : { ...line, kind: 'drive-failed', whyNot: whyNotOf(event, cast) };
    }
    case 'no-plan': {
      const words = factParts(event.goal).kind === 'state' ? factTitle : factInShort;
      const text = clip(`No plan found for ${words(event.goal)}`);
      return { atUs, kind: 'no-plan', text, location: cast.placeOf(event.by), whyNot: whyNotOf(event, cast) };
    }
    case 'learned':
      return { atUs, kind: 'learned', text: clip(`Learned ${event.name}`), why };
    case 'deleted': {
      const name = cast.labelOf(event.model) ?? 'a state or model with no label';
      const text = clip(`Deleted ${name}: ${WHY_DELETED[event.reason]}`);
      return { atUs, kind: 'deleted', text, location: cast.placeOf(event.model) };
    }
    case 'changed':
      return { atUs, kind: 'changed', text: clip(changeWords(event.change, cast)) };
    default:
      return undefined;
  }
}

/** Why not goes by the latest drive that had been raised, so a failed one is asked about at its raising. */
export function whyNotOf(event: TraceEvent, cast: Cast): WhyNot | undefined {
  if (event.kind === 'outcome' && event.of === 'drive' && !event.success) {
    return { name: cast.labelOf(event.by) ?? event.fact.payload, atUs: cast.raisedUs(event.fact.id) };
  }
  if (event.kind !== 'no-plan' && (event.kind !== 'decided' || event.result !== 'no-plan')) return undefined;
  return { name: event.by === undefined ? undefined : cast.labelOf(event.by), atUs: event.atUs };
}

export function changeWords(change: Change, cast: Cast): string {
  switch (change.kind) {
    case 'inject':
      return `Injected the ${change.as} ${change.negated ? 'not ' : ''}${change.text.trim()}`;
    case 'define':
      return `Applied edits: ${(change.defined ?? []).map(({ name, how }) => `${name} ${how}`).join(', ')}`;
    case 'group-threshold':
      return `Set ${change.name} of ${cast.labelOf(change.group) ?? 'a group'} to ${change.value}`;
    case 'countermeasure':
      return `Set the countermeasure ${change.name} to level ${change.level}`;
    case 'setting':
      return `Set ${change.name} to ${change.value}`;
    case 'disturb':
      return `Disturbed the world: ${possessive(change.thing)} ${change.attribute} is ${shownWords(change.value)}`;
    case 'act':
      return `Gave the command ${change.command.trim()} in the agent’s place`;
    default: {
      const priority = change.priority === null ? 'its own priority' : `the priority ${change.priority}`;
      return `The drive ${cast.labelOf(change.drive) ?? 'with no label'} ${change.muted ? 'is muted' : `has ${priority}`}`;
    }
  }
}

function clip(text: string): string {
  return text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}… (${text.length} characters)` : text;
}
