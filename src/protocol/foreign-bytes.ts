/**
 * Real seeds hold bytes that are not UTF-8. In the window each stands as one private-use character, which survives
 * cut, paste and undo, and turns back into its byte on saving.
 */

/** Byte 0x80 is U+F780, and so on up to 0xFF. */
export const FOREIGN_BYTE_BASE = 0xf700;
export const FOREIGN_BYTE = /([\uF780-\uF7FF])/g;

/** The text as the command would read it. */
export function withoutForeignBytes(text: string): string {
  return text.replace(FOREIGN_BYTE, '\uFFFD');
}
