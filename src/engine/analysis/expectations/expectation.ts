import type { Location } from '../../language/diagnostic.ts';
import type { Value } from '../../terms/value.ts';

export type Topic = 'command' | 'fact' | 'drive' | 'model' | 'probe';

/** Both ends count. */
export interface Window {
  readonly fromUs: number;
  readonly untilUs: number;
}

/** What one comment asks of a run. */
export interface Demand {
  readonly topic: Topic;
  /** In the shape that `Happening.value` has for the topic. */
  readonly pattern: Value;
  readonly window: Window;
  /** Exactly how often: 0 for `never`. If absent, at least once. */
  readonly times: number | undefined;
  /** By how much numbers may differ, beyond the run's own tolerance. */
  readonly within: number;
}

export interface Expectation extends Demand {
  /** As written, after `expect`. */
  readonly text: string;
  readonly location: Location;
}

/** Plain data, which crosses processes and is printed as JSON. */
export interface Verdict {
  readonly text: string;
  readonly location: Location;
  readonly passed: boolean;
  /** When it happened, or what happened instead. */
  readonly detail: string;
}
