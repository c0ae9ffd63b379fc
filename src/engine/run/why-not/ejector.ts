/** The library's program that passes commands on to a world is never what an author must change. */
import { BUNDLED_EJECTOR } from '../../language/library.ts';
import type { Link } from './answer.ts';
import type { Trail } from './trail.ts';

export function withoutBundledEjector(trail: Trail): Trail {
  const { chain, cause } = trail;
  return {
    ...trail,
    chain: chain.filter(isElsewhere),
    cause: {
      ...cause,
      location: isElsewhere(cause) ? cause.location : undefined,
      related: cause.related.filter(isElsewhere),
    },
  };
}

function isElsewhere({ location }: Link): boolean {
  return location?.file !== BUNDLED_EJECTOR;
}
