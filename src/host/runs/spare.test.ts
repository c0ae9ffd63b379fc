import { expect, onTestFinished, test, vi } from 'vitest';
import { Spare } from './spare.ts';

function spareOfFakes() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const fake = () => ({ post: vi.fn(), onMessage: vi.fn(), onClose: vi.fn(), kill: vi.fn() });
  const started: ReturnType<typeof fake>[] = [];
  return { started, spare: new Spare(() => started[started.push(fake()) - 1]!) };
}

test('a run takes the process that waits, another is started later, and closing ends only that one', () => {
  const { started, spare } = spareOfFakes();
  spare.prepare();
  spare.prepare();
  expect(spare.take()).toBe(started[0]);
  expect(started).toHaveLength(1);
  vi.runAllTimers();
  spare.close();
  expect(started.map(({ kill }) => kill.mock.calls.length)).toEqual([0, 1]);
});

test('one that has died is not handed out, and none is started after closing', () => {
  const { started, spare } = spareOfFakes();
  spare.prepare();
  started[0]!.onClose.mock.calls[0]![0]();
  expect(spare.take()).toBe(started[1]);
  spare.close();
  vi.runAllTimers();
  expect(started).toHaveLength(2);
});
