/** The memories that goals and operators work on, and the body that they move. */
import type { ConceptsSettings, Primitive } from '../../language/faculties/concepts.ts';
import type { Vector } from '../../terms/space.ts';
import type { Value } from '../../terms/value.ts';
import type { Sensed } from '../body.ts';
import type { Procedures } from './imitation.ts';
import type { Solver } from './means-ends.ts';
import type { ObjectConcepts } from './objects.ts';
import type { Part } from './part.ts';
import type { Place, Places } from './places.ts';
import type { Surroundings } from './surroundings.ts';
import type { Watcher } from './watcher.ts';

export interface Mind {
  readonly settings: ConceptsSettings;
  readonly random: () => number;
  readonly objects: ObjectConcepts;
  readonly procedures: Procedures;
  readonly surroundings: Surroundings;
  readonly places: Places;
  readonly watcher: Watcher;
  readonly solver: Solver;
  readonly now: Sensed;
  /** Counts from its start. */
  readonly frames: number;
  /** Of two with one name in a frame, the later is given. `about` is the thing on which it rests. */
  command(name: Primitive | 'move' | 'turn', args: readonly Value[], about?: Part): void;
  reach(place: Vector): void;
  /** Takes back what it was about to do in this frame, and stands still. */
  halt(): void;
  /** It has carried a procedure through. */
  performed(name: string): void;
  /** It has looked all round. */
  surveyed(parts: ReadonlySet<Part>, known: Place | undefined): void;
}
