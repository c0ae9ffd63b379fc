import { expect, test } from 'vitest';
import { CompactionHistory } from './compaction.ts';
import type { TraceEvent } from './event.ts';

test('a path is compacted from its event until the instant in which it is restored', () => {
  const events: TraceEvent[] = [
    { seq: 0, atUs: 100, kind: 'compacted', generator: 20, path: [2, 3] },
    { seq: 1, atUs: 150, kind: 'phased-out', model: 9 },
    { seq: 2, atUs: 200, kind: 'restored', generator: 20, path: [2, 3], reason: 'extended' },
    { seq: 3, atUs: 200, kind: 'compacted', generator: 21, path: [1, 2, 3] },
    { seq: 4, atUs: 250, kind: 'compacted', generator: 22, path: [7, 8] },
    { seq: 5, atUs: 300, kind: 'restored', generator: 21, path: [1, 2, 3], reason: 'failed' },
  ];
  const history = new CompactionHistory();
  for (const event of events) history.add(event);
  const generatorsAt = (us: number) => history.pathsAt(us).map(({ generator }) => generator);
  expect([99, 100, 200, 250, 300].map(generatorsAt)).toEqual([[], [20], [21], [21, 22], [22]]);
  expect(history.pathsAt(200)).toEqual([
    { generator: 21, path: [1, 2, 3], fromUs: 200, restored: { atUs: 300, reason: 'failed' } },
  ]);
});
