import { expect, test } from 'vitest';
import { ponds } from '../../bench/workloads/kinds.ts';
import { SeedWriter } from '../../bench/workloads/seed-writer.ts';
import { CLASSES, FRAME_MS } from '../../bench/workloads/write-workload.ts';
import { programOf } from '../../src/engine/language/test-support.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { DEFAULT_SETTINGS } from '../../src/engine/settings/settings.ts';
import type { TraceEvent } from '../../src/engine/trace/event.ts';

const STALLS = [1000, 1050].flatMap((atMs) => [130, 250, 700].map((forMs) => ({ atMs, forMs })));

test.for(STALLS)('a stall of $forMs ms at $atMs ms teaches nothing, and the predictions go on', ({ atMs, forMs }) => {
  const writer = new SeedWriter(1);
  const run_time = ponds(writer, writer.clockedWorld(), 5, 30) * FRAME_MS;
  const program = programOf(writer.source.join('\n'), { classes: CLASSES.join('\n') });
  const events: TraceEvent[] = [];
  const run = createRun(program, { ...DEFAULT_SETTINGS, run_time, clock: 'real' }, { onEvent: (e) => events.push(e) });
  run.advance(Infinity, 1000 * atMs - 1);
  run.advance(8, 1000 * atMs);
  run.readClock(1000 * (atMs + forMs));
  expect(run.advance(Infinity)).toBe('finished');
  expect(events.filter(({ kind }) => kind === 'learned')).toEqual([]);
  const probes = events.flatMap((event) => (event.kind === 'probe' ? [event.text] : []));
  expect(probes.toSorted()).toEqual(writer.probes.toSorted());
});
