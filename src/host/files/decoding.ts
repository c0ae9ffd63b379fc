/** Bytes to the text that is compiled. Nothing here loads the tables of encodings unless some file needs them. */
import type { Encoding } from '../../protocol/encodings.ts';

export interface Choices {
  encodingOf(file: string): Encoding | undefined;
  decode(bytes: Buffer, encoding: Encoding): string;
}

let choices: Choices | undefined;

/** From now on, this process reads files in the encodings that were chosen for them in the window. */
export function followChoices(chosen: Choices | undefined): void {
  choices = chosen;
}

export function chosenEncoding(file: string): Encoding | undefined {
  return choices?.encodingOf(file);
}

/** A byte order mark tells UTF-16 from UTF-8. No other encoding says what it is. */
export function markedEncoding(bytes: Buffer): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf16be' : 'utf8';
}

export function decodeFile(file: string, bytes: Buffer): string {
  const chosen = chosenEncoding(file);
  if (choices && chosen) return choices.decode(bytes, chosen);
  return new TextDecoder(markedEncoding(bytes).replace('utf', 'utf-')).decode(bytes);
}
