/** A recording's events in the formats of other tools, a piece at a time. */
import type { TraceEvent } from '../../trace/event.ts';
import { actorOf, detailsOf, factOf, topicOf } from './meaning.ts';
import type { Directory } from './directory.ts';
import type { Recording } from './recording.ts';

export const EXPORTERS = { jsonl: jsonLines, csv, perfetto };

/** Sites and ids mean nothing to a reader who lacks the compiled program. */
function* jsonLines({ store, names }: Recording): Iterable<string> {
  for (const event of store.events()) {
    const location = event.kind === 'problem' ? names.locate(event.site) : undefined;
    yield `${JSON.stringify({ ...event, site: undefined, location, actor: actorOf(event, names) })}\n`;
  }
}

const COLUMNS = 'seq,at_us,kind,actor,topic,id,after_us,before_us,confidence,from,details';

function* csv({ store, names }: Recording): Iterable<string> {
  yield `${COLUMNS}\r\n`;
  for (const event of store.events()) {
    const fact = factOf(event);
    const id = event.kind === 'injected' ? event.object : fact?.id;
    const from = 'from' in event ? event.from?.join(' ') : undefined;
    const what = [event.seq, event.atUs, event.kind, actorOf(event, names), topicOf(event), id];
    const cells = [...what, fact?.afterUs, fact?.beforeUs, fact?.confidence, from, detailsOf(event, names)];
    yield `${cells.map(csvCell).join(',')}\r\n`;
  }
}

/** A spreadsheet would run text that starts like a formula, so that gets an apostrophe in front. */
export function csvCell(value: string | number | undefined): string {
  if (typeof value !== 'string') return String(value ?? '');
  const text = /^(\s*[=+\-@]|[\t\r\n])/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const PID = 1;
const NUMERIC_READING = /^\(mk\.val (\S+) (\S+) (-?\d[\d.e+-]*)\)$/;

/** The Trace Event Format: a thread for each actor with an instant for each event, and counters for the numbers. */
function* perfetto({ store, names }: Recording): Iterable<string> {
  const line = (entry: object): string => `,\n${JSON.stringify({ pid: PID, ...entry })}`;
  const threads = new Map<string, number>();
  yield `{"displayTimeUnit":"ms","traceEvents":[\n`;
  yield JSON.stringify({ pid: PID, ph: 'M', name: 'process_name', args: { name: 'Masterplan' } });
  for (const event of store.events()) {
    const { seq, atUs: ts, kind } = event;
    const actor = actorOf(event, names) ?? 'executive';
    let tid = threads.get(actor);
    if (tid === undefined) {
      // The thread whose id is that of its process counts as the main one.
      threads.set(actor, (tid = PID + 1 + threads.size));
      yield line({ tid, ph: 'M', name: 'thread_name', args: { name: actor } });
    }
    const args = { seq, fact: factOf(event), details: detailsOf(event, names) };
    yield line({ tid, ph: 'i', s: 't', ts, cat: kind, name: `${kind} ${topicOf(event)}`.trim(), args });
    const counter = counterOf(event, names);
    if (counter) yield line({ ph: 'C', ts, name: counter.name, args: { value: counter.value } });
  }
  yield '\n]}\n';
}

function counterOf(event: TraceEvent, names: Directory): { name: string; value: number } | undefined {
  if (event.kind === 'rated') return { name: `${actorOf(event, names) ?? 'model'} success rate`, value: event.sr };
  if (event.kind !== 'injected' || event.fact?.negated !== false) return undefined;
  const [, object, attribute, value] = NUMERIC_READING.exec(event.fact.payload) ?? [];
  return value === undefined ? undefined : { name: `${object} ${attribute}`, value: Number(value) };
}
