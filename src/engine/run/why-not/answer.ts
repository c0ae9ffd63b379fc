/** What is asked, and what comes back. All of it is plain data that survives JSON and structured cloning. */
import type { Location } from '../../language/diagnostic.ts';

export interface Question {
  /** `learning` asks why nothing was learned. */
  readonly about?: 'learning' | undefined;
  /**
   * The label of a drive's entity, a goal, a model, a state, a program or its `ipgm`; a goal's payload as the trace
   * prints it; or the words of a `Statement`. Without it, the run's first failure is explained.
   * `learning`, alone or before other names, is the same as `about`.
   * For learning: the names, apart by spaces, that the change must mention.
   */
  readonly name?: string | undefined;
  /** Any time in the frame of interest. Without it, the subject's first failure is explained. */
  readonly atUs?: number | undefined;
}

export type Reason =
  | 'no-input'
  | 'other-group'
  | 'not-salient'
  | 'guard-false'
  | 'ill-typed'
  | 'unbound-value'
  | 'arguments-differ'
  | 'no-overlap'
  | 'no-model'
  | 'missing-requirement'
  | 'blocked'
  | 'wrong-effect'
  | 'out-of-range'
  | 'activation'
  | 'confidence'
  | 'deadline'
  | 'budget'
  | 'no-plan'
  | 'not-sent'
  | 'refused'
  | 'prediction-failed'
  | 'never-instantiated'
  | 'no-view'
  | 'spent'
  | 'phased-out'
  | 'deleted'
  | 'held-back'
  | 'muted'
  | 'late'
  | 'countermeasure'
  | 'run-failed'
  | 'learning-off'
  | 'no-auto-focus'
  | 'filtered'
  | 'no-change'
  | 'already-predicted'
  | 'rejected';

/** A sentence, and the text that it is about. What was learned or sensed has no place in the sources. */
export interface Link {
  readonly text: string;
  readonly location?: Location | undefined;
}

/** The first condition that failed. */
export interface Cause extends Link {
  readonly reason: Reason;
  /** What came closest, and how it differed. */
  readonly nearestMiss?: string | undefined;
  /** The other places that have a say. */
  readonly related: readonly Link[];
  readonly nextStep: string;
}

export interface Answer {
  /** `explained`: there is a `cause`. `happened`: it did what was asked. `unknown-name`: `summary` says what can be. */
  readonly verdict: 'explained' | 'happened' | 'nothing-failed' | 'unknown-name';
  readonly summary: string;
  /** When it failed or happened, or the end of the run if it was never tried. */
  readonly atUs: number;
  /** From the subject down to the cause, which is not repeated here. */
  readonly chain: readonly Link[];
  readonly cause?: Cause | undefined;
  /** How the paths that were not followed end. */
  readonly alternatives: readonly Link[];
}
