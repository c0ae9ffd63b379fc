import { normalize } from 'pathe';
import type { Encoding } from '../../protocol/encodings.ts';
import { withoutForeignBytes } from '../../protocol/foreign-bytes.ts';
import type { Choices } from '../files/decoding.ts';
import { decodeText, formatOf } from '../files/text-codec.ts';
import { encodingsFolder } from '../state-paths.ts';
import { Shelf } from './state-folder.ts';

/** What Reopen with Encoding and Save with Encoding have chosen so far. If that cannot be read, nothing is chosen. */
export async function readChoices(): Promise<Choices> {
  const chosen = new Map(await new Shelf<Encoding>(encodingsFolder()).entries().catch(() => []));
  return {
    encodingOf: (file) => chosen.get(normalize(file)),
    decode: (bytes, encoding) => withoutForeignBytes(decodeText(bytes, formatOf(bytes, encoding))),
  };
}
