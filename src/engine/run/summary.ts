/** What a comparison of runs needs, from counts that every run keeps. It is plain data, and needs no trace. */
import { sumBy } from 'es-toolkit';
import { reasonersOf } from '../meta/reasoners.ts';
import type { DriveCounts } from '../reasoning/drive-tally.ts';
import type { Agent } from './assemble.ts';

export interface RunSummary {
  /** In units. */
  readonly work: number;
  /** How long timers, deadlines and updates waited once they were due. Both are 0 on the instant clock. */
  readonly meanLatenessUs: number;
  readonly worstLatenessUs: number;
  /** Highest priority first. */
  readonly drives: readonly Readonly<DriveCounts>[];
  /** Without the silent ones. `accuracy` is null if there were none. */
  readonly predictions: { readonly held: number; readonly failed: number; readonly accuracy: number | null };
  /** Those that are still alive. */
  readonly modelsLearned: number;
}

export function summarise({ executive, learning }: Agent): RunSummary {
  const waits = executive.scheduler.workload?.waits;
  const reasoners = reasonersOf(executive);
  const held = sumBy(reasoners, ({ monitors }) => monitors.predictions.held);
  const failed = sumBy(reasoners, ({ monitors }) => monitors.predictions.failed);
  const counts = reasoners.flatMap(({ drives }) => [...drives.tally.byPriority.values()]);
  const priorities = [...new Set(counts.map(({ priority }) => priority))].sort((a, b) => b - a);
  return {
    work: executive.meter.units,
    meanLatenessUs: waits?.events ? Math.round(waits.lateUs / waits.events) : 0,
    worstLatenessUs: Math.round(waits?.worstLateUs ?? 0),
    drives: priorities.map((priority) => {
      const sum = (what: keyof DriveCounts): number =>
        sumBy(counts, (each) => (each.priority === priority ? each[what] : 0));
      return { priority, raised: sum('raised'), met: sum('met'), missed: sum('missed'), shed: sum('shed') };
    }),
    predictions: { held, failed, accuracy: held + failed === 0 ? null : held / (held + failed) },
    modelsLearned: [...learning.journal.lessons.keys()].filter(({ cls }) => cls.role === 'mdl').length,
  };
}
