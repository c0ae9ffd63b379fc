import type { Diagnostic } from '../../language/diagnostic.ts';
import type { Fix } from '../edits.ts';
import type { Study } from './study/study.ts';
import type { Place } from './text/source.ts';

export interface Note {
  readonly at: Place;
  readonly message: string;
}

export interface Report extends Note {
  readonly related?: readonly Note[];
  /** The best first. One that could not be made safely is `undefined`. */
  readonly fixes?: readonly (Fix | undefined)[];
}

export interface Rule {
  /** Stable: authors name it in the comments that silence it. */
  readonly code: string;
  readonly severity: Diagnostic['severity'];
  /** What it finds is often the trace of another mistake, so it speaks only when no other rule does. */
  readonly isLastResort?: boolean;
  /** Lazy, so that a rule with very many findings can be cut short. */
  check(study: Study): Iterable<Report>;
}
