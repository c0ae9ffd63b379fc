/** An event with names in place of ids, so that it reads alike in two runs whose objects are numbered differently. */
import { isEqual } from 'es-toolkit';
import { printNumber } from '../../terms/print.ts';
import { printTimestamp } from '../../terms/time.ts';
import { actorIdOf, type FactData, type TraceEvent } from '../../trace/event.ts';
import { probeWords } from '../../trace/fact-words.ts';
import type { Directory } from './directory.ts';

/** The fields that hold an id, or a list of them. test/recordings/commands.test.ts fails if the examples show another. */
const ID_FIELDS = new Set(['by', 'from', 'model', 'group', 'root', 'steps', 'drive', 'entity', 'requirement', 'path']);
/** These depend on how much came before, or say nothing that another field does not. */
const INCIDENTAL_FIELDS = new Set(['seq', 'id', 'object', 'job', 'site', 'generator', 'compacted']);
/** What `madeUpName` gives, unless it is an author's label. */
const MADE_UP_NAME = /(?<![\w.|])[\w.|]+_\d+(?![\w.])/g;

/** Equal for two events if they say the same, at the same time. */
export function meaningOf(event: TraceEvent, names: Directory): string {
  const text = JSON.stringify(event, (field, value: unknown) => {
    if (INCIDENTAL_FIELDS.has(field)) return undefined;
    // A faculty names the fields of its picture as it likes, and none holds an id.
    if (field === 'picture') return JSON.stringify(value);
    return ID_FIELDS.has(field) ? named(value, names) : value;
  });
  return text.replace(MADE_UP_NAME, (name) => (names.isMadeUp(name) ? name.replace(/\d+$/, '') : name));
}

function named(value: unknown, names: Directory): unknown {
  if (Array.isArray(value)) return value.map((each) => named(each, names));
  return typeof value === 'number' ? (names.nameOf(value) ?? null) : value;
}

export function actorOf(event: TraceEvent, names: Directory): string | undefined {
  const id = actorIdOf(event);
  return id === undefined ? undefined : names.nameOf(id);
}

export function factOf(event: TraceEvent): FactData | undefined {
  if ('fact' in event) return event.fact;
  if (event.kind === 'committed') return event.branch;
  if (event.kind === 'drive-raised') return event.drive;
  return 'goal' in event ? event.goal : 'target' in event ? event.target : undefined;
}

/** What the event is about, in one line. */
export function topicOf(event: TraceEvent): string {
  const fact = factOf(event);
  if (fact) return fact.negated ? `not ${fact.payload}` : fact.payload;
  if (event.kind === 'probe') return probeWords(event);
  if (event.kind === 'problem' || event.kind === 'device') return event.message;
  if (event.kind === 'command-refused') return event.command;
  return 'text' in event ? event.text : '';
}

const TOLD_FIELDS = new Set(['atUs', 'kind', 'by', 'text', 'objects', 'message', 'command']);

/** The fields that neither the actor nor the topic tells, as `name=value`. */
export function detailsOf(event: TraceEvent, names: Directory): string {
  const fact = factOf(event);
  const isTold = ([field, value]: [string, unknown]): boolean =>
    TOLD_FIELDS.has(field) || value === fact || (field === 'model' && !('by' in event));
  return printFields(
    Object.entries(event).filter((entry) => !isTold(entry)),
    names,
  );
}

function printFields(fields: readonly [string, unknown][], names: Directory): string {
  return (
    fields
      // The whole text of an edited file is no detail.
      .filter(([field, value]) => !INCIDENTAL_FIELDS.has(field) && field !== 'files' && !isEqual(value, []))
      .map(([field, value]) => `${field}=${printField(ID_FIELDS.has(field) ? named(value, names) : value, names)}`)
      .join(' ')
  );
}

function printField(value: unknown, names: Directory): string {
  if (Array.isArray(value)) return `[${value.map((each) => printField(each, names)).join(', ')}]`;
  if (typeof value === 'number') return printNumber(value);
  if (typeof value !== 'object') return typeof value === 'string' ? value : JSON.stringify(value);
  if (value === null) return '…';
  return 'payload' in value ? printField(value.payload, names) : `{${printFields(Object.entries(value), names)}}`;
}

/** All of the event but its time, in one line. */
export function printEvent(event: TraceEvent, names: Directory): string {
  const [actor, fact] = [actorOf(event, names), factOf(event)];
  const interval = fact && `${printTimestamp(fact.afterUs)} to ${printTimestamp(fact.beforeUs)}`;
  const confidence = fact && fact.confidence !== 1 && `confidence=${printNumber(fact.confidence)}`;
  const parts = [actor && `${actor}:`, event.kind, topicOf(event), interval, confidence, detailsOf(event, names)];
  return parts
    .filter(Boolean)
    .join(' ')
    .replaceAll(/\s*\n\s*/g, ' ');
}
