import type { Value } from '../terms/value.ts';
import type { Belief } from './belief.ts';
import type { Model } from './model.ts';

/**
 * What states and models reason about: the real world as the agent knows it, or one that a simulation imagines.
 * Both methods take payloads with open values, and may give beliefs that do not match.
 */
export interface World {
  /** Oldest first. */
  facts(payload: Value): readonly Belief[];
  /** What requirement models have said about an instance of the model, oldest first. */
  entries(model: Model, instance: Value): readonly Belief[];
}
