import { expect, test, vi } from 'vitest';
import { createStore } from 'zustand';
import { holding } from './holding.ts';

test('any number of changes are told as one, also when holds nest or the work throws', () => {
  const store = createStore(() => 0);
  const hold = holding(store);
  const listener = vi.fn();
  store.subscribe(listener);
  const count = () => store.setState((sum) => sum + 1);
  hold(() => [count(), hold(count), count()]);
  hold(() => undefined);
  expect(() => hold(() => [count(), expect.unreachable('fault')])).toThrow('fault');
  count();
  expect(listener.mock.calls).toEqual([
    [3, 0],
    [4, 3],
    [5, 4],
  ]);
});
