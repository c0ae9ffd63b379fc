import type { Scope } from '../../terms/evaluate.ts';
import type { Executive } from '../executive.ts';
import type { View } from '../view.ts';

/** What a program's code is evaluated in. */
export interface ProgramScope extends Scope {
  readonly surroundings: Executive;
  /** The running `ipgm`'s own view. */
  readonly self: View;
  /** The views through which the inputs came, in order of arrival. */
  readonly inputs: readonly View[];
  /** Within a `red`: how many elements it and those around it have tried. */
  readonly red?: { elementsTried: number };
}
