import { expect, test } from 'vitest';
import { parseLength, printLength } from './run-length.ts';

test.each([
  ['250ms', 250, '250 ms'],
  [' 1.5 S ', 1500, '1500 ms'],
  ['3s', 3000, '3 s'],
  ['120 s', 120_000, '2 min'],
  ['120.05 s', 120_050, '120.05 s'],
  ['10h', 36_000_000, '10 h'],
])('%s is %d ms, and is shown as %s', (text, lengthMs, shown) => {
  expect(parseLength(text)).toBe(lengthMs);
  expect(printLength(lengthMs)).toBe(shown);
});

test.each(['', 'soon', '500', '0 s', '-1 s', '3 days', '1 constructor', '9999999999 h'])(
  '"%s" is no length',
  (text) => {
    expect(parseLength(text)).toBeUndefined();
  },
);
