/** Takes the payload of a fact in the trace apart, and says it in words with the author's names. */
import { MAX_TIME_US, MILLISECOND_US, SECOND_US } from '../terms/time.ts';
import type { EventOf, FactData } from './event.ts';

/** As much of a fact as its words need. */
export type Statement = Pick<FactData, 'negated' | 'payload'>;

/** Every string is Replicode. A value that is still open is `:`. */
export type FactParts = Readonly<
  | { kind: 'value'; object: string; attribute: string; value: string }
  | { kind: 'command'; name: string; args: readonly string[] }
  /** An `icst` or an `imdl`. `args` holds the template first. */
  | { kind: 'state' | 'model'; name: string; args: readonly string[] }
  | { kind: 'goal' | 'prediction'; target: Statement }
  /** A `success`, whose `subject` is the goal or prediction. */
  | { kind: 'outcome'; subject: Statement }
  /** A label, such as a drive's, or an object of any other class. */
  | { kind: 'other'; text: string }
>;

/** `is`: "door’s status is open". `be`: "door’s status to be open", for what is wanted or expected. */
export type Mood = 'is' | 'be';

const SPACE = 32;
const TIMING = /^(\(ti |-?\d+s:\d+ms:\d+us$)/;

/** The members of `(…)` or `[…]` as text, the class first. Anything else has none. */
export function membersIn(text: string): string[] {
  const members: string[] = [];
  let [depth, start] = [0, 0];
  for (let at = 0; at < text.length;) {
    const character = text[at]!;
    const end = tokenEnd(text, at);
    const isOpener = character === '(' || character === '[';
    if (end > at) {
      if (character === ')' || character === ']') depth--;
      else if (depth === 1) start = at;
      if (depth === 1 && !isOpener) members.push(text.slice(start, end));
      if (isOpener) depth++;
    }
    at = Math.max(end, at + 1);
  }
  return members;
}

/** Of the string, bracket or word that starts there. Where none does, the place itself. */
function tokenEnd(text: string, start: number): number {
  if (text[start] === '"') return text.indexOf('"', start + 1) + 1 || start;
  if (isBracket(text[start])) return start + 1;
  let end = start;
  while (text.charCodeAt(end) > SPACE && text[end] !== '"' && !isBracket(text[end])) end++;
  return end;
}

function isBracket(character: string | undefined): boolean {
  return character === '(' || character === ')' || character === '[' || character === ']';
}

export function factParts({ payload }: Pick<FactData, 'payload'>): FactParts {
  const [cls, first = ':', second = ':', third = ':'] = payload.startsWith('(') ? membersIn(payload) : [];
  switch (cls) {
    case 'mk.val':
      return { kind: 'value', object: first, attribute: second, value: third };
    case 'cmd':
      return { kind: 'command', name: first, args: membersIn(second) };
    case 'icst':
    case 'imdl':
      return { kind: cls === 'icst' ? 'state' : 'model', name: first, args: [second, third].flatMap(membersIn) };
    case 'goal':
    case 'pred':
      return { kind: cls === 'goal' ? 'goal' : 'prediction', target: statementIn(first) };
    case 'success':
      return { kind: 'outcome', subject: statementIn(first) };
    default:
      return { kind: 'other', text: payload };
  }
}

/** What the text of a `fact` or `|fact` states. Any other text stands for itself. */
export function statementIn(text: string): Statement {
  const [cls, payload = text] = membersIn(text);
  return cls === 'fact' || cls === '|fact' ? { negated: cls === '|fact', payload } : { negated: false, payload: text };
}

/** A clause with no full stop: "ferry’s berth is cape", "sail(ferry, cape) is done", "way_open(yard, cape) holds". */
export function factWords(fact: Statement, mood: Mood = 'is'): string {
  const parts = factParts(fact);
  const [yes, no] = mood === 'is' ? ['is', 'is not'] : ['to be', 'not to be'];
  const is = fact.negated ? no : yes;
  const does = (verb: string, present: string): string => {
    if (mood === 'be') return `${fact.negated ? 'not ' : ''}to ${verb}`;
    return fact.negated ? `does not ${verb}` : present;
  };
  switch (parts.kind) {
    case 'value':
      return `${possessive(valueWords(parts.object))} ${valueWords(parts.attribute)} ${is} ${valueWords(parts.value)}`;
    case 'command':
      return `${callWords(parts)} ${is} done`;
    case 'state':
      return `${callWords(parts)} ${does('hold', 'holds')}`;
    case 'model':
      return `${callWords(parts)} ${does('apply', 'applies')}`;
    case 'goal':
      return `the goal for ${factWords(parts.target, 'be')} ${is} raised`;
    case 'prediction':
      return `it ${is} predicted that ${factWords(parts.target)}`;
    case 'outcome':
      return `${subjectWords(parts.subject)} ${fact.negated ? 'has failed' : 'has succeeded'}`;
    case 'other':
      return `${parts.text} ${does('hold', 'holds')}`;
  }
}

/** A command or an instance as `sail(ferry, cape)`, without its timings. Any other fact is said in full. */
export function factTitle(fact: Statement): string {
  const parts = factParts(fact);
  if (parts.kind !== 'other' && !('args' in parts)) return factWords(fact);
  return (fact.negated ? 'not ' : '') + (parts.kind === 'other' ? parts.text : callWords(parts));
}

/** The console's form, which stays close to Replicode: `move [h -20]` for a command, and `h position 0` for a value. */
export function factInShort({ payload, negated }: Statement): string {
  return (negated ? 'not ' : '') + payload.replace(/^\((?:cmd|mk\.val) (.*)\)$/s, '$1');
}

/** What a probe printed. */
export function probeWords({ text, objects }: EventOf<'probe'>): string {
  return [text, ...objects].join(' ');
}

/** "from 100 ms to 1.2 s" */
export function spanWords({ afterUs, beforeUs }: Pick<FactData, 'afterUs' | 'beforeUs'>): string {
  return `from ${timeWords(afterUs)} to ${timeWords(beforeUs)}`;
}

/** "60 ms", "1.26 s" */
export function timeWords(us: number): string {
  if (us >= MAX_TIME_US) return 'the end of time';
  return Math.abs(us) < SECOND_US ? `${us / MILLISECOND_US} ms` : `${us / SECOND_US} s`;
}

/** "tomatoes’", but "glass’s" and "bus’s". */
export function possessive(name: string): string {
  return /\w[^su]s$/.test(name) ? `${name}’` : `${name}’s`;
}

function subjectWords(subject: Statement): string {
  const parts = factParts(subject);
  if (parts.kind === 'goal') return `the goal for ${factWords(parts.target, 'be')}`;
  return parts.kind === 'prediction' ? `the prediction that ${factWords(parts.target)}` : factTitle(subject);
}

function callWords({ kind, name, args }: Extract<FactParts, { name: string }>): string {
  const told = kind === 'command' ? args : args.filter((arg) => !TIMING.test(arg));
  // The open values at the end of an instance are mostly the timings of its effect.
  const shown = kind === 'command' ? told : told.slice(0, told.findLastIndex((arg) => arg !== ':') + 1);
  return shown.length === 0 ? name : `${name}(${shown.map(valueWords).join(', ')})`;
}

function valueWords(text: string): string {
  if (text === '::') return '…';
  return text === ':' ? 'anything' : text.replace(/^-(?=\d)/, '−');
}
