import type { Executive } from '../executive/executive.ts';
import { Reasoner } from '../reasoning/reasoner.ts';

/** One for each living group that holds states or models, or that learns them. */
export function reasonersOf({ objects }: Executive): Reasoner[] {
  return [...objects.groups].flatMap(({ routers }) => routers.filter((router) => router instanceof Reasoner));
}
