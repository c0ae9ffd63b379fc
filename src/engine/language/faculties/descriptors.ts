import { hasRole, type Value } from '../../terms/value.ts';
import { CONCEPTS } from './concepts.ts';
import { CONTEXT_MEMORY } from './context-memory.ts';
import { CURIOSITY } from './curiosity.ts';
import type { Descriptor } from './descriptor.ts';
import { DESIGN } from './design.ts';
import { TIMELINES } from './timelines.ts';

const ALL: readonly Descriptor[] = [CONCEPTS, CONTEXT_MEMORY, CURIOSITY, DESIGN, TIMELINES];

export const DESCRIPTORS: ReadonlyMap<Value | undefined, Descriptor> = new Map(ALL.map((each) => [each.name, each]));

export const FACULTY_NAMES: readonly string[] = ALL.map(({ name }) => name);

/** Nothing unless the value is the `icpp_pgm` of a faculty. */
export function descriptorOf(object: Value | undefined): Descriptor | undefined {
  return hasRole(object, 'icpp_pgm') ? DESCRIPTORS.get(object.members[0]) : undefined;
}
