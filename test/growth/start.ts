/** A run of a generated workload, which is advanced by hand and must end with the right probes. */
import { expect } from 'vitest';
import { SeedWriter } from '../../bench/workloads/seed-writer.ts';
import { CLASSES, FRAME_MS } from '../../bench/workloads/write-workload.ts';
import { programOf } from '../../src/engine/language/test-support.ts';
import type { Run, RunOptions, RunStatus } from '../../src/engine/run/contract.ts';
import { createRun } from '../../src/engine/run/create-run.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../src/engine/settings/settings.ts';

interface Started {
  readonly run: Run;
  readonly until: (frame: number) => RunStatus;
  readonly finish: () => void;
}

export function start(
  compose: (writer: SeedWriter) => number,
  settings: Partial<Settings> = {},
  options: RunOptions = {},
): Started {
  const writer = new SeedWriter(1);
  const run_time = compose(writer) * FRAME_MS;
  const program = programOf(writer.source.join('\n'), { classes: CLASSES.join('\n') });
  const probes: string[] = [];
  const run = createRun(
    program,
    { ...DEFAULT_SETTINGS, run_time, ...settings },
    {
      ...options,
      onReport: (report) => probes.push(report.kind === 'probe' ? report.text : report.message),
    },
  );
  return {
    run,
    until: (frame: number) => run.advance(Infinity, frame * FRAME_MS * 1000),
    finish: () => {
      expect(run.advance(Infinity)).toBe('finished');
      expect(probes.toSorted()).toEqual(writer.probes.toSorted());
    },
  };
}
