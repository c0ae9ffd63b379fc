/**
 * Counts the steps that the engine takes: calls of its functions and passes through its blocks, as V8's coverage has
 * them. Unlike a run's own units of work, that takes in the compiler and any scan that nobody thought to meter.
 */
import { Session } from 'node:inspector';
import { sumBy } from 'es-toolkit';

const session = new Session();
session.connect();
session.post('Profiler.enable');
session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

/** Since the last call. Only code that was loaded after this module counts in full. */
function takeSteps(): number {
  let steps = 0;
  // A session on its own thread answers at once.
  session.post('Profiler.takePreciseCoverage', (_, { result }) => {
    const functions = result.filter(({ url }) => url.includes('/src/engine/')).flatMap((script) => script.functions);
    steps = sumBy(functions, ({ ranges }) => sumBy(ranges, ({ count }) => count));
  });
  return steps;
}

export function stepsOf(work: () => void): number {
  takeSteps();
  work();
  return takeSteps();
}
