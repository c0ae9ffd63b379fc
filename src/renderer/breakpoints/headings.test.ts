import { expect, test } from 'vitest';
import { headingAt, relocate } from './headings.ts';

const LINES = `bed:(ent 1) |[]

; Greets.
greet:(pgm [] []
   (ptn (val N: :) [])
|[]
1) |[]
(ipgm greet [] RUN_ONCE 0us VOLATILE SILENT 1) |[]
made:(BY_A_MACRO bed)
   |[]`.split('\n');

test('each line leads to the start of its state, model or program, and other definitions to none', () => {
  const headings = LINES.map((_text, i) => headingAt(LINES, i + 1, new Set([9])));
  expect(headings).toEqual([undefined, 4, 4, 4, 4, 4, 4, 8, 9, 9]);
});

test('a definition is found again by its label, or failing that by its first line', () => {
  const lineOf = (heading: string) => relocate({ file: 'seed', line: 1, heading }, LINES)?.line;
  expect(['greet:(pgm |[]', LINES[7]!, 'gone:(pgm'].map(lineOf)).toEqual([4, 8, undefined]);
});
