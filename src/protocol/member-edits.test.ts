import fc from 'fast-check';
import type { ParseError } from 'jsonc-parser';
import { parse, parseTree } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { applyEdits } from '../engine/analysis/edits.ts';
import { memberEdits } from './member-edits.ts';

function set(text: string, path: string, value: unknown): string {
  const edits = memberEdits(text, parseTree(text, [], { allowTrailingComma: true })!, path.split('.'), value);
  return applyEdits(text, edits);
}

test.for([
  ['{ "a": 1 }', 'b', '{ "a": 1, "b": 2 }'],
  ['{\n\t"a": 1 // why\n}', 'b', '{\n\t"a": 1, // why\n\t"b": 2\n}'],
  ['{\n  "a": 1,\n}', 'b', '{\n  "a": 1,\n  "b": 2,\n}'],
  ['{ "s": {} }', 's.b', '{ "s": { "b": 2 } }'],
] as const)('%j takes a member in its own layout, and gives it up again', ([before, path, after]) => {
  expect(set(before, path, 2)).toBe(after);
  expect(set(after, path, undefined).replace('{ }', '{}')).toBe(before);
});

test('a missing parent is made, but not for a removal', () => {
  expect(set('{\n  "a": 1\n}', 's.b', 2)).toBe('{\n  "a": 1,\n  "s": { "b": 2 }\n}');
  expect(set('{ "a": 1 }', 's.b', undefined)).toBe('{ "a": 1 }');
});

test('in any layout, one member changes and every comment stays', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n', ' /* # , */ ', ' // # ,\n');
  const gaps = fc.array(gap, { minLength: 8, maxLength: 8 });
  const change = fc.tuple(fc.constantFrom('a', 'b', 'c', 'new'), fc.constantFrom(2, undefined));
  fc.assert(
    fc.property(fc.subarray(['a', 'b', 'c']), gaps, fc.boolean(), change, (keys, spaces, trails, [key, value]) => {
      const members = keys.map((name, index) => `${spaces[index]}"${name}": 1${spaces[index + 3]}`);
      const before = `{${members.join(',')}${trails && keys.length > 0 ? ',' : ''}${spaces[7]}}`;
      const after = set(before, key, value);
      const errors: ParseError[] = [];
      expect(parse(after, errors, { allowTrailingComma: true })).toEqual({ ...parse(before), [key]: value });
      expect([errors, after.split('#').length]).toEqual([[], before.split('#').length]);
    }),
    { numRuns: 3000, seed: 1 },
  );
});
