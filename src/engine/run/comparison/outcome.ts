import type { RunSummary } from '../summary.ts';

/** A run that `failed` met an error of the Masterplan, and would again. One that `broke` ran out of time or memory. */
export type Outcome = Readonly<
  { status: 'finished'; summary: RunSummary } | { status: 'failed' | 'broke'; reason: string }
>;

/** By the number of the run. One that has not been made has none. */
export type Outcomes = ReadonlyMap<number, Outcome>;
