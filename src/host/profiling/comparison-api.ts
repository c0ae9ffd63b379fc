import { availableParallelism } from 'node:os';
import { runsOf } from '../../engine/run/comparison/plan.ts';
import { planOf, type ComparisonApi, type OutcomeListener } from '../../protocol/comparison.ts';
import { recordedSources } from '../recordings/sources.ts';
import type { RunProcess } from '../runs/supervisor.ts';
import { makeRuns } from './pool.ts';

/** A window has one comparison at a time. Its runs have no time limit, since the user is there to cancel them. */
export function comparisonApi(startProcess: () => RunProcess, onOutcome: OutcomeListener): ComparisonApi {
  let current = new AbortController();
  return {
    compare(request) {
      current.abort();
      current = new AbortController();
      const plan = planOf(request);
      // One core is left to the window and its live run.
      const jobs = Math.max(1, availableParallelism() - 1);
      const sources = recordedSources(request.snapshot);
      const { signal } = current;
      return makeRuns(plan, runsOf(plan), { sources, startProcess, jobs, timeoutMs: Infinity, signal, onOutcome });
    },
    stopComparison: async () => current.abort(),
  };
}
