/** Reads the words that stand for themselves. It runs once for each distinct word, not for each token. */
import { Duration, MAX_TIME_US, MILLISECOND_US, SECOND_US, Timestamp } from '../../terms/time.ts';
import { Atom, type Value } from '../../terms/value.ts';
import { NIL, PRIMITIVES, type Type } from '../types.ts';

export interface Literal {
  readonly type: Type;
  readonly value: Value;
}

const KEYWORDS: ReadonlyMap<string, Literal> = new Map<string, Literal>([
  ['nil', { type: NIL, value: null }],
  ['true', { type: PRIMITIVES.bl, value: true }],
  ['false', { type: PRIMITIVES.bl, value: false }],
  ['forever', { type: PRIMITIVES.nb, value: Infinity }],
  ...(['nb', 'ts', 'bl', 'st', 'fid', 'nid', 'did'] as const).map((kind): [string, Literal] => [
    `|${kind}`,
    { type: PRIMITIVES[kind], value: new Atom('undefined', `|${kind}`) },
  ]),
]);

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const DURATION = /^([+-]?\d+)(s|ms|us)$/;
const TIMESTAMP = /^(-?)(\d+)s:(\d+)ms:(\d+)us$/;
const IDENTIFIER = /^0x[Aa]([01])[\dA-Fa-f]{6}$/;

export function readLiteral(text: string): Literal | undefined {
  if (text.startsWith('"')) return { type: PRIMITIVES.st, value: text.slice(1, -1) };
  // Digits, signs and the decimal point all sort before the letters.
  if (text.charAt(0) > '9') return KEYWORDS.get(text);
  if (NUMBER.test(text)) return { type: PRIMITIVES.nb, value: Number(text) };
  return readDuration(text) ?? readTimestamp(text) ?? readIdentifier(text);
}

/** Why a word that starts like a number is no literal, or `undefined` if it does not start like one. */
export function literalAdvice(text: string): string | undefined {
  if (!/^[+-]?\.?\d/.test(text)) return undefined;
  if (text.includes(':')) return 'A timestamp has all three parts, as in 1s:250ms:0us.';
  if (text.startsWith('0x')) return 'An id is 0xA0 (a node) or 0xA1 (a device), then six more hex digits.';
  if (text.endsWith('s')) return 'A duration is a whole number with s, ms or us, as in 1500ms.';
  return 'Numbers look like 12, -7.25 or 2e3, and a name cannot start with a digit.';
}

function readDuration(text: string): Literal | undefined {
  const [, count, unit] = DURATION.exec(text) ?? [];
  if (unit === undefined) return undefined;
  const unitUs = unit === 's' ? SECOND_US : unit === 'ms' ? MILLISECOND_US : 1;
  return { type: PRIMITIVES.us, value: new Duration(clampTime(Number(count) * unitUs)) };
}

function readTimestamp(text: string): Literal | undefined {
  const [, sign, s, ms, us] = TIMESTAMP.exec(text) ?? [];
  if (sign === undefined) return undefined;
  const totalUs = Number(s) * SECOND_US + Number(ms) * MILLISECOND_US + Number(us);
  return { type: PRIMITIVES.ts, value: new Timestamp(clampTime(sign === '-' ? -totalUs : totalUs)) };
}

function readIdentifier(text: string): Literal | undefined {
  const [, digit] = IDENTIFIER.exec(text) ?? [];
  if (digit === undefined) return undefined;
  const kind = digit === '0' ? 'nid' : 'did';
  return { type: PRIMITIVES[kind], value: new Atom(kind, text.toLowerCase()) };
}

/** Adding 0 turns −0 into 0. */
function clampTime(us: number): number {
  return Math.max(-MAX_TIME_US, Math.min(us, MAX_TIME_US)) + 0;
}
