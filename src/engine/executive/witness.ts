import type { Bindings } from '../terms/evaluate.ts';
import type { Value } from '../terms/value.ts';
import type { MemoryObject } from './object.ts';

/** A program, state or model at work, with the values of its variables, which the trace does not hold. */
export interface Sighting {
  readonly what: 'fired' | 'matched' | 'predicted' | 'required' | 'wanted' | 'prediction-failed' | 'drive-failed';
  /** A state, a model, or the instance of a program. */
  readonly subject: MemoryObject;
  readonly bindings: Bindings;
  readonly inputs: readonly Value[];
  readonly products: readonly Value[];
}

/** It must change nothing. What is only tried out in a simulation is not shown to it. */
export type Witness = (sighting: Sighting) => void;
