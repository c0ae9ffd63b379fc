/** The ports through which programs, states and models plug into groups. */
import type { Ordered } from '../terms/pattern-index.ts';
import type { Value } from '../terms/value.ts';
import type { MemoryObject } from './object.ts';
import type { View } from './view.ts';

/** Takes inputs from the queue of reductions. Those that an input is offered to get it by rising `order`. */
export interface Reducer extends Ordered {
  /** The program, state or model to name if it runs away. */
  readonly subject: MemoryObject | undefined;
  /** May be handed any view, even one that it cannot match. */
  reduce(input: View): void;
}

/** What makes one view of an object act. */
export interface Controller extends Reducer {
  /** The view has become active in an open group. */
  wake(): void;
  sleep(): void;
  /** The view is gone. */
  end(): void;
  /** Its object is about to get new code. It must do nothing more, and what depends on the object must stay. */
  retire?(): void;
  /** The skeletons of all that it could use, if it can tell. It is then spared the other fresh views when it starts. */
  readonly outlines?: readonly Value[];
  /** Called after `wake`, once the fresh views are queued. Anti-programs rank after other programs. */
  readonly timer?: { readonly rank: number; start(): void } | undefined;
}

/** Makes the controller for a view that has just entered its host. */
export type ControllerFactory = (view: View) => Controller | undefined;

/** Knows which of a group's reducers could use an input. It may name too many, but never too few. */
export interface Router {
  route(input: View): readonly Reducer[];
}
