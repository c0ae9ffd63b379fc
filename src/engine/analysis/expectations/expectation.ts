import type { Location } from '../../language/diagnostic.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Value } from '../../terms/value.ts';

export type Topic = 'command' | 'fact' | 'drive' | 'model' | 'probe' | 'countermeasure' | 'thresholds';

/** Both ends count. */
export interface Window {
  readonly fromUs: number;
  readonly untilUs: number;
}

/** How many of a drive's outcomes must be the one named. */
export interface Share {
  readonly bound: 'at least' | 'at most' | 'over' | 'under';
  readonly percent: number;
}

/** What one comment asks of a run. */
export interface Demand {
  readonly topic: Topic;
  /** In the shape that `Happening.value` has for the topic. */
  readonly pattern: Value;
  readonly window: Window;
  /** Exactly how often: 0 for `never`. If absent, at least once. */
  readonly times: number | undefined;
  /** With it, `times` is only a bound. */
  readonly timesBound?: Share['bound'];
  /** By how much numbers may differ, beyond the run's own tolerance. */
  readonly within: number;
  readonly share?: Share;
  /** It is about a run in which these replace the settings as given. */
  readonly settings?: Partial<Settings>;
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
