/** Where a run is to pause, and what it shows when it does. All of it is plain data. */
import type { Location } from '../../language/diagnostic.ts';

export const BREAK_EVENTS = ['prediction-failed', 'learned', 'drive-failed'] as const;
export type BreakEvent = (typeof BREAK_EVENTS)[number];

/** A definition in text that may have been edited since the run began. */
export interface Place {
  readonly file: string;
  readonly line: number;
  /** The text of its first line, which says more than the number once lines have moved. */
  readonly heading: string;
}

export interface Breakpoints {
  readonly places: readonly Place[];
  readonly events: readonly BreakEvent[];
}

/** One thing that happened in the job after which the run paused. */
export interface Hit {
  readonly kind: 'program' | 'state' | 'model' | 'requirement' | 'anti-requirement' | 'drive' | 'command';
  readonly name: string;
  /** Completes a sentence that starts with the name. */
  readonly deed: string;
  /** Null for what has no text, such as a learned model. */
  readonly place: Place | null;
  readonly location: Location | null;
  /** Each variable that has a value, by the author's name for it. */
  readonly bindings: readonly (readonly [name: string, value: string])[];
  readonly inputs: readonly string[];
  readonly products: readonly string[];
}

export function labelIn(heading: string): string | undefined {
  return /^\s*([^\s:;()]+):\(/.exec(heading)?.[1];
}

/** The candidate that is the same definition as `place`: that of its label, or else the nearest with its first line. */
export function findPlace<Found extends Place>(place: Place, candidates: readonly Found[]): Found | undefined {
  const label = labelIn(place.heading);
  if (label !== undefined) return candidates.find(({ heading }) => labelIn(heading) === label);
  const distance = ({ line }: Place): number => Math.abs(line - place.line);
  return candidates
    .filter(({ file, heading }) => file === place.file && heading.trim() === place.heading.trim())
    .sort((a, b) => distance(a) - distance(b))[0];
}
