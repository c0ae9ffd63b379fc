import { expect, onTestFinished, test, vi } from 'vitest';
import { printExpression } from '../terms/print.ts';
import { Parser } from './syntax/parser.ts';
import { programOf } from './test-support.ts';

const SEED = 'lamp:(ent 1) |[]\n!def (twice x) [x x]\n!counter NEXT 7\n';

function printed(program: ReturnType<typeof programOf>, text: string) {
  const { object } = program.postscript('more', text);
  return object && printExpression(object);
}

test('it has the names and macros of the Masterplan, and its errors are placed in its own text', () => {
  const program = programOf(SEED);
  expect(printed(program, '(val (twice lamp) 1) |[]')).toBe('(val [lamp lamp] 1)');
  expect(program.postscript('more', '(val lmap 1) |[]').diagnostics).toMatchObject([
    { file: 'more', line: 1, column: 6, message: expect.stringContaining('"lamp"') },
  ]);
});

test('it leaves no mark', () => {
  const program = programOf(SEED);
  for (const text of ['bell:(ent 1) |[]', '(ent 1) |[] bell:(ent 1) |[]', '!def bell 1', '(val bell 1) |[]']) {
    expect(printed(program, text)).toBeUndefined();
  }
  expect([1, 2].map(() => printed(program, '(val NEXT 1) |[]'))).toEqual(['(val 7 1)', '(val 7 1)']);
});

test('nothing else is parsed again', () => {
  const program = programOf(SEED + '(ent 1) |[]\n'.repeat(100));
  const next = vi.spyOn(Parser.prototype, 'next');
  onTestFinished(() => next.mockRestore());
  expect(printed(program, '(val lamp 1) |[]')).toBe('(val lamp 1)');
  expect(next).toHaveBeenCalledTimes(2);
});
