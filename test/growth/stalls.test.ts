import { expect, test } from 'vitest';
import { ponds } from '../../bench/workloads/kinds.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';
import { start } from './start.ts';

const STALLS = [1000, 1050].flatMap((atMs) => [130, 250, 700].map((forMs) => ({ atMs, forMs })));

test.for(STALLS)('a stall of $forMs ms at $atMs ms teaches nothing, and the predictions go on', ({ atMs, forMs }) => {
  const events: TraceEvent[] = [];
  const { run, finish } = start(
    (writer) => ponds(writer, writer.clockedWorld(), 5, 30),
    { clock: 'real' },
    { onEvent: (event) => events.push(event) },
  );
  run.advance(Infinity, 1000 * atMs - 1);
  run.advance(8, 1000 * atMs);
  run.readClock(1000 * (atMs + forMs));
  finish();
  expect(events.filter(({ kind }) => kind === 'learned')).toEqual([]);
});
