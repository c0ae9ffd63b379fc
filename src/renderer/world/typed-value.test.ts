import { expect, test } from 'vitest';
import { textOf, typedValue } from './typed-value.ts';

test.each([
  [' −2.5 ', 1, -2.5],
  ['cape', 'yard', 'cape'],
  ['put it there', '', 'put it there'],
  ['"12"', '', '12'],
  ['true', false, true],
  ['3, 4', [0, 0], [3, 4]],
  ['(vec2 3 4)', null, [3, 4]],
  ['', 1, null],
])('%j in place of %j is %j', (text, old, value) => {
  expect(typedValue(text, old)).toEqual(value);
});

test('a value that is not edited stays as it is', () => {
  const value = [0.1 + 0.2, -1e-9, 'cape'];
  expect(typedValue(textOf(value), value)).toEqual(value);
});
