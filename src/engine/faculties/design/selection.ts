/** What the behavioural level does when there is no plan. With no experience it is a lot, and each experience sharpens it. */
import { maxBy } from 'es-toolkit';
import { pick } from '../pick.ts';
import { tieOf } from './forecast.ts';
import type { Knowledge } from './knowledge.ts';
import { pushesOf, putsOf, SPACINGS, type Action, type Layout, type Push } from './layout.ts';

/** Added to the novelty of a thing that a function to achieve speaks of, and taken from that of one to maintain. */
const RELEVANCE = 3;

/** It draws the kind, the thing and then the rest, from all that the planner too may choose. */
export function arbitraryAction(layout: Layout, random: () => number): Action | undefined {
  const kinds = [
    layout.map((piece): Action[] => pushesOf(piece, layout)),
    layout.map((piece): Action[] => layout.flatMap((anchor) => putsOf(piece, layout, anchor, SPACINGS))),
  ]
    .map((byThing) => byThing.filter(({ length }) => length > 0))
    .filter(({ length }) => length > 0);
  return kinds.length > 0 ? pick(pick(pick(kinds, random), random), random) : undefined;
}

/** The push whose outcome is least known. `stake` is 1, 0 or −1 for a thing. Nothing once all have been tried. */
export function experiment(
  pushes: readonly Push[],
  layout: Layout,
  knowledge: Knowledge,
  stake: (id: number) => number,
  random: () => number,
): Push | undefined {
  const weighed = pushes.flatMap((push) => {
    const { piece, direction } = push;
    const novelty = knowledge.novelty({ stimulus: 'push', piece, by: 'hand', tie: tieOf(piece, direction, layout) });
    return novelty > 0
      ? { push, worth: random() + (knowledge.isEmpty ? 0 : novelty + RELEVANCE * stake(piece.id)) }
      : [];
  });
  return maxBy(weighed, ({ worth }) => worth)?.push;
}
