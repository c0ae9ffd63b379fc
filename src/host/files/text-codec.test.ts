import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ENCODINGS } from '../../protocol/encodings.ts';
import { withoutForeignBytes } from '../../protocol/foreign-bytes.ts';
import { decodeText, encodeText, formatOf } from './text-codec.ts';

const latin1 = (text: string): Buffer => Buffer.from(text, 'latin1');

/** Saves `bytes` after an edit, in an editor that has made every line end CRLF. */
function edited(bytes: Buffer, edit: (text: string) => string): string {
  return encodeText(edit(decodeText(bytes).replace(/\r\n|\r|\n/g, '\r\n')), bytes).toString('latin1');
}

test('any bytes come back as they were', () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 6 }),
    fc.constantFrom('\r', '\n', '\r\n', '\uFEFF', '\uFFFD', '\uF7E9', 'é', '😀').map((text) => Buffer.from(text)),
  );
  const bytes = fc.array(piece, { maxLength: 20 }).map((pieces) => Buffer.concat(pieces));
  fc.assert(
    fc.property(bytes, (original) => edited(original, (text) => text) === original.toString('latin1')),
    { numRuns: 2000, seed: 1 },
  );
});

test('UTF-8 reads as itself beside bytes that are not, and the byte order mark is not text', () => {
  expect(decodeText(latin1('\xEF\xBB\xBF; caf\xC3\xA9 \x93'))).toBe('; café \uF793');
});

test('Windows-1252 bytes survive an edit to their own line, and a move', () => {
  const original = latin1('; Th\xF3risson\x92s seed\na\n');
  expect(edited(original, (text) => text.replace('seed', 'plan'))).toBe('; Th\xF3risson\x92s plan\na\n');
  expect(edited(original, (text) => text.replace(/(.*\r\n)(.*\r\n)/, '$2$1'))).toBe('a\n; Th\xF3risson\x92s seed\n');
});

test('the byte order mark and CRLF are kept, and new text is UTF-8', () => {
  expect(edited(latin1('\xEF\xBB\xBFa\r\nb'), (text) => `é\r\n${text}`)).toBe('\xEF\xBB\xBF\xC3\xA9\r\na\r\nb');
});

test('in a file of mixed line ends, the lines that were not edited keep theirs', () => {
  const edit = (text: string): string => text.replace('b', 'b\r\nnew').replace('d\r\n', '');
  expect(edited(latin1('a\r\nb\nc\r\nd\r\ne\nf'), edit)).toBe('a\r\nb\nnew\nc\r\ne\nf');
});

test.for([1, 3000])('in a file of mixed line ends, %i edited lines keep theirs too', (count) => {
  const original = 'a\nb\r\n'.repeat(count);
  expect(edited(latin1(original), (text) => text.replaceAll('b', 'c'))).toBe(original.replaceAll('b', 'c'));
  expect(edited(latin1(original), (text) => `${text.replaceAll('b', ' b')}new\r\n`)).toBe(
    `${original.replaceAll('b', ' b')}new\r\n`,
  );
});

test('in every encoding, any bytes come back as they were', () => {
  fc.assert(
    fc.property(fc.constantFrom(...ENCODINGS), fc.uint8Array({ maxLength: 8 }), (readAs, content) => {
      const bytes = Buffer.from(content);
      return encodeText(decodeText(bytes, formatOf(bytes, readAs)), bytes, { readAs }).equals(bytes);
    }),
    { numRuns: 3000, seed: 1 },
  );
});

test('UTF-16 keeps its byte order mark and its line ends', () => {
  const bytes = Buffer.from('\uFEFFa\r\nb', 'utf16le');
  expect(decodeText(bytes, formatOf(bytes, 'utf16le'))).toBe('a\r\nb');
  expect(encodeText('a\né\nb', bytes, { readAs: 'utf16le' }).toString('utf16le')).toBe('\uFEFFa\r\né\r\nb');
});

test('a character that the encoding cannot hold is refused by name', () => {
  expect(() => encodeText('é\n😀', latin1('\xE9'), { readAs: 'windows1252' })).toThrow('cannot hold "😀", on line 2');
});

test('undecoded bytes may be deleted, but not replaced or converted', () => {
  const original = latin1('; caf\xE9');
  expect(edited(original, () => '; caf')).toBe('; caf');
  expect(() => edited(original, withoutForeignBytes)).toThrow('could not be decoded');
  const format = { encoding: 'utf16le', hasBom: true } as const;
  expect(() => encodeText(decodeText(original), original, { format })).toThrow('not decoded');
});
