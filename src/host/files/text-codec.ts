/**
 * Turns a file's bytes into the editor's text, and back.
 *
 * Invariant: saving the text that was read gives the bytes that were read, for any bytes in any encoding, even after
 * the editor has made the line ends uniform. Guarded by text-codec.test.ts.
 */
import iconv from 'iconv-lite';
import type { Encoding, TextFormat } from '../../protocol/encodings.ts';
import { ENCODING_TITLES } from '../../protocol/encodings.ts';
import { FOREIGN_BYTE } from '../../protocol/foreign-bytes.ts';
import { markedEncoding } from './decoding.ts';
import { restoreLineEnds } from './line-ends.ts';
import { decodeUtf8, encodeUtf8 } from './utf8.ts';

const BOM = '\uFEFF';
const REPLACEMENT = /\uFFFD/g;

export interface Conversion {
  /** The encoding that the file being replaced was read in. */
  readonly readAs?: Encoding;
  /** What to write, if not the format of that file. */
  readonly format?: TextFormat;
}

function decode(bytes: Buffer, encoding: Encoding): string {
  return encoding === 'utf8' ? decodeUtf8(bytes) : iconv.decode(bytes, encoding, { stripBOM: false });
}

function encode(text: string, encoding: Encoding): Buffer {
  return encoding === 'utf8' ? encodeUtf8(text) : Buffer.from(iconv.encode(text, encoding));
}

/** Bytes that `wanted` could not write back are read as UTF-8, which keeps them all. */
export function formatOf(bytes: Buffer, wanted: Encoding = markedEncoding(bytes)): TextFormat {
  const encoding = wanted === 'utf8' || encode(decode(bytes, wanted), wanted).equals(bytes) ? wanted : 'utf8';
  return { encoding, hasBom: decode(bytes.subarray(0, 4), encoding).startsWith(BOM) };
}

export function decodeText(bytes: Buffer, { encoding, hasBom }: TextFormat = formatOf(bytes)): string {
  return decode(bytes, encoding).slice(hasBom ? BOM.length : 0);
}

/** `previous` is the file being replaced, whose line ends are kept. Throws rather than lose a character or a byte. */
export function encodeText(text: string, previous: Buffer, { readAs, format }: Conversion = {}): Buffer {
  const formatBefore = formatOf(previous, readAs);
  const before = decodeText(previous, formatBefore);
  const { encoding, hasBom } = format ?? formatBefore;
  if (formatBefore.encoding === 'utf8') checkForeignBytes(before, text, encoding);
  const whole = (hasBom ? BOM : '') + restoreLineEnds(text, before);
  const bytes = encode(whole, encoding);
  if (encoding !== 'utf8' && decode(bytes, encoding) !== whole) throw new Error(whyNotHeld(text, encoding));
  return bytes;
}

/** The compiler sees an undecoded byte as U+FFFD, so an edit made from its view of the text could write that back. */
function checkForeignBytes(before: string, after: string, encoding: Encoding): void {
  const gain = (pattern: RegExp): number => (after.match(pattern)?.length ?? 0) - (before.match(pattern)?.length ?? 0);
  if (gain(FOREIGN_BYTE) < 0 && gain(REPLACEMENT) > 0) {
    throw new Error('that would replace bytes that could not be decoded with \uFFFD');
  }
  if (encoding !== 'utf8' && [before, after].every((text) => text.search(FOREIGN_BYTE) >= 0)) {
    throw new Error('some of its bytes are not decoded. Reopen it with its own encoding first');
  }
}

function whyNotHeld(text: string, encoding: Encoding): string {
  const isLost = (piece: string): boolean => decode(encode(piece, encoding), encoding) !== piece;
  const lines = text.split(/\r\n|\r|\n/);
  const line = lines.findIndex(isLost);
  const character = Array.from(lines[line] ?? '').find(isLost);
  const what = character === undefined ? 'this text' : `"${character}", on line ${line + 1}`;
  return `${ENCODING_TITLES[encoding]} cannot hold ${what}. Remove it, or use Save with Encoding`;
}
