/** The encodings that a file can be reopened or saved with. The keys are iconv-lite's names for them. */

export const ENCODING_TITLES = {
  utf8: 'UTF-8',
  utf16le: 'UTF-16 LE',
  utf16be: 'UTF-16 BE',
  windows1252: 'Western (Windows 1252)',
  iso88591: 'Western (ISO 8859-1)',
  iso885915: 'Western (ISO 8859-15)',
  macroman: 'Western (Mac Roman)',
  cp437: 'DOS (CP 437)',
  windows1250: 'Central European (Windows 1250)',
  iso88592: 'Central European (ISO 8859-2)',
  windows1257: 'Baltic (Windows 1257)',
  windows1251: 'Cyrillic (Windows 1251)',
  koi8r: 'Cyrillic (KOI8-R)',
  windows1253: 'Greek (Windows 1253)',
  windows1254: 'Turkish (Windows 1254)',
  windows1255: 'Hebrew (Windows 1255)',
  windows1256: 'Arabic (Windows 1256)',
  shiftjis: 'Japanese (Shift JIS)',
  eucjp: 'Japanese (EUC-JP)',
  gb18030: 'Simplified Chinese (GB 18030)',
  cp950: 'Traditional Chinese (Big5)',
  euckr: 'Korean (EUC-KR)',
} as const;

export type Encoding = keyof typeof ENCODING_TITLES;
export const ENCODINGS: readonly Encoding[] = Object.keys(ENCODING_TITLES).filter(
  (name): name is Encoding => name in ENCODING_TITLES,
);

/** How a file's text stands in its bytes. */
export interface TextFormat {
  readonly encoding: Encoding;
  readonly hasBom: boolean;
}

export const PLAIN_UTF8: TextFormat = { encoding: 'utf8', hasBom: false };
