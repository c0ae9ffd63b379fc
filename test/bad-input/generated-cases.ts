/** The cases that are too large or too plain to store. */
import { createHash } from 'node:crypto';

export interface GeneratedCase {
  readonly name: string;
  readonly source: () => string | Buffer;
  /** What the first error says. Without it, the case runs to its end. */
  readonly error?: RegExp;
  readonly line?: number;
  /** Beyond what the window opens. */
  readonly isHuge?: boolean;
}

const MEGABYTES_50 = 50_000_000;
const ANY_ERROR = /./;

const marker = (value: string): string => `kiln:(ent 1) |[]\nheat:(ont 1) |[]\n(mk.val kiln heat ${value} 1) |[]\n`;
const noise = (seed: number): Buffer =>
  createHash('shake256', { outputLength: 2 ** 16 })
    .update(`${seed}`)
    .digest();
const huge = (name: string, source: () => string): GeneratedCase => ({
  name,
  source,
  error: /size limit/,
  isHuge: true,
});
const doubling = Array.from({ length: 40 }, (_, i) => `!def M${i + 1} [M${i} M${i}]\n`).join('');

export const GENERATED_CASES: readonly GeneratedCase[] = [
  {
    name: 'nested-100000-deep',
    source: () => marker('['.repeat(100_000) + ']'.repeat(100_000)),
    error: /nesting limit/,
    line: 3,
  },
  {
    name: 'doubling-macros',
    source: () => `!def M0 1\n${doubling}${marker('M40')}`,
    error: /expansion limit/,
    line: 44,
  },
  { name: 'empty', source: () => '' },
  { name: 'zero-bytes', source: () => Buffer.alloc(2 ** 16), error: ANY_ERROR, line: 1 },
  ...[1, 2, 3, 4, 5].map((seed) => ({ name: `random-bytes-${seed}`, source: () => noise(seed), error: ANY_ERROR })),
  huge('comment-of-50-MB', () => `; ${'x'.repeat(MEGABYTES_50)}\n`),
  huge('string-of-50-MB', () => marker(`"${'x'.repeat(MEGABYTES_50)}"`)),
  huge('set-of-50-MB', () => marker(`[${'1 '.repeat(MEGABYTES_50 / 2)}]`)),
];
