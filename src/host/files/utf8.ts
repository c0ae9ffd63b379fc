/** UTF-8 that loses nothing: a byte that is no part of a character becomes its stand-in, and comes back. */
import { isUtf8 } from 'node:buffer';
import { FOREIGN_BYTE, FOREIGN_BYTE_BASE } from '../../protocol/foreign-bytes.ts';

export function decodeUtf8(body: Buffer): string {
  const text = body.toString('utf8');
  if (isPlain(body, text)) return text;
  // Each match is one lead byte with as many continuation bytes as it calls for, or else one stray byte.
  const sequence = /[\xC0-\xDF][\x80-\xBF]|[\xE0-\xEF][\x80-\xBF]{2}|[\xF0-\xF7][\x80-\xBF]{3}|[\x80-\xFF]/g;
  return body.toString('latin1').replace(sequence, (match) => decodeSequence(Buffer.from(match, 'latin1')));
}

/** A file's own use of the stand-in characters is not plain, or saving would turn each into a single byte. */
function isPlain(bytes: Buffer, text: string): boolean {
  return isUtf8(bytes) && text.search(FOREIGN_BYTE) < 0;
}

function decodeSequence(bytes: Buffer): string {
  const text = bytes.toString('utf8');
  return isPlain(bytes, text) ? text : String.fromCharCode(...Array.from(bytes, (byte) => FOREIGN_BYTE_BASE + byte));
}

export function encodeUtf8(text: string): Buffer {
  // Splitting on a captured pattern puts the foreign bytes at the odd places.
  const pieces = text
    .split(FOREIGN_BYTE)
    .map((piece, index) => (index % 2 === 0 ? Buffer.from(piece) : Buffer.of(piece.charCodeAt(0) - FOREIGN_BYTE_BASE)));
  return Buffer.concat(pieces);
}
