/** The functional level: the given functions, tied to things that have been seen, and how near a push comes to each. */
import { meanBy } from 'es-toolkit';
import type { Functionality, Percept } from '../../language/faculties/design.ts';
import { SLIGHT } from './changes.ts';
import type { Effect } from './forecast.ts';
import type { Structure } from './structure.ts';

export interface Grounded {
  readonly given: Functionality;
  readonly pushed: number;
  readonly percepts: readonly Readonly<{ id: number; percept: Percept }>[];
}

/** Nothing while a thing that it speaks of has not been seen. */
export function ground(given: Functionality, structure: Structure): Grounded | undefined {
  const pushed = structure.described(given.pushed)?.id;
  const percepts = given.percepts.flatMap((percept) => {
    const id = structure.described(percept.thing)?.id;
    return id === undefined ? [] : { id, percept };
  });
  return pushed !== undefined && percepts.length === given.percepts.length ? { given, pushed, percepts } : undefined;
}

export function thingsIn({ pushed, percepts }: Grounded): number[] {
  return [pushed, ...percepts.map(({ id }) => id)];
}

function shareOf(percept: Percept, { travel, swings }: Effect): number {
  if (percept.kind === 'moves') return travel / percept.least;
  return Number(percept.kind === 'oscillates' ? swings : travel < SLIGHT && !swings);
}

/** 1 or more if every percept is there, and then the more the wider the margin. It judges forecasts and facts alike. */
export function closeness({ percepts }: Grounded, effectOn: (id: number) => Effect): number {
  const shares = percepts.map(({ id, percept }) => shareOf(percept, effectOn(id)));
  return meanBy(shares, (share) => Math.min(shares.every((each) => each >= 1) ? 2 : 1, share));
}
