/** What a faculty that a Masterplan defines may hear and make, as shapes: objects with wildcards for the unknown. */
import type { ReplicodeClass } from '../../terms/classes.ts';
import { Expression, Wildcard, type Value } from '../../terms/value.ts';
import { readSettings, type Traffic } from './descriptor.ts';
import { descriptorOf } from './descriptors.ts';
import { Misfit } from './kinds.ts';

export interface Shaped extends Omit<Traffic, 'payload'> {
  readonly payload: Value;
  /** The whole object, as a group is offered it. */
  readonly shape: Value;
}

/** None for what is no faculty, or has faulty settings. */
export function trafficOf(
  object: Expression,
  way: 'reads' | 'produces',
  classes: ReadonlyMap<string, ReplicodeClass>,
): Shaped[] {
  const descriptor = descriptorOf(object);
  const open = (name: string, ...members: Value[]): Value => {
    const cls = classes.get(name);
    return cls ? new Expression(cls, [...members, Wildcard.REST]) : Wildcard.ONE;
  };
  try {
    return (descriptor?.[way](readSettings(descriptor, object.members[1])) ?? []).map((traffic) => {
      const payload =
        typeof traffic.payload === 'string' ? open(traffic.payload, ...(traffic.about ?? [])) : traffic.payload;
      const fact = open('fact', payload);
      const shape = traffic.as === 'fact' ? fact : open('fact', open(traffic.as === 'goal' ? 'goal' : 'pred', fact));
      return { ...traffic, payload, shape };
    });
  } catch (error) {
    if (error instanceof Misfit) return [];
    throw error;
  }
}
