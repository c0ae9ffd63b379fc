import { expect, test } from 'vitest';
import { consoleLine } from './console-line.ts';

test('a command has the time of its fact, even if that came in later', () => {
  const fact = {
    id: 9,
    negated: false,
    payload: '(cmd move [h -20])',
    afterUs: 320_000,
    beforeUs: 400_000,
    confidence: 1,
  };
  const line = consoleLine({ kind: 'command', seq: 4, atUs: 360_000, fact }, {} as never);
  expect(line).toMatchObject({ atUs: 320_000, text: 'move [h -20]' });
});
