/** The lines of the Learned panel: each model, and under it its requirements and the states that they rest on. */
import { sortBy, uniq } from 'es-toolkit';
import type { Item } from './learning.ts';

export const ORDERS = { oldest: 'Oldest', newest: 'Newest', rate: 'Success', count: 'Count', name: 'Name' } as const;
export type Order = keyof typeof ORDERS;

export interface Arrangement {
  readonly order: Order;
  /** A family is listed if each of these words is in one and the same of its members. */
  readonly filter: string;
  readonly expanded: ReadonlySet<string>;
  /** These stay, though the cursor has gone back to before they were learned. */
  readonly chosen: ReadonlySet<string>;
}

export interface Row {
  /** A state is listed under each model that needs it, so a name is not enough. */
  readonly key: string;
  readonly item: Item;
  /** The name of the row that it is under, or else its own. */
  readonly head: string;
  /** Undefined if nothing is under it. */
  readonly isExpanded?: boolean;
}

interface Family {
  readonly head: Item;
  readonly members: readonly Item[];
}

const CRITERIA: Readonly<Record<Order, (item: Item) => number | string>> = {
  oldest: ({ learnedAtUs }) => learnedAtUs,
  newest: ({ learnedAtUs }) => -learnedAtUs,
  rate: ({ rating }) => -(rating?.sr ?? -1),
  count: ({ rating }) => -(rating?.cnt ?? -1),
  name: ({ name }) => name,
};

export function familiesOf(items: ReadonlyMap<string, Item>): Family[] {
  const requirements = new Map<string, Item[]>();
  const isUnder = ({ on }: Item): boolean => on !== null && items.get(on)?.on === null;
  for (const item of items.values())
    if (isUnder(item)) requirements.set(item.on!, [...(requirements.get(item.on!) ?? []), item]);
  const statesOf = (item: Item): Item[] =>
    item.needs.flatMap((need) => {
      const state = items.get(need);
      return state?.kind === 'state' ? [state, ...statesOf(state)] : [];
    });
  const needed = new Set([...items.values()].flatMap(({ needs }) => needs));
  const heads = [...items.values()].filter((item) => (item.kind === 'state' ? !needed.has(item.name) : !isUnder(item)));
  return heads.map((head) => {
    const conditions = (requirements.get(head.name) ?? []).flatMap((each) => [each, ...statesOf(each)]);
    return { head, members: uniq([...statesOf(head), ...conditions]) };
  });
}

/** What is deleted comes last. `wordsOf` gives all that the filter may find in an item. */
export function rowsOf(families: readonly Family[], how: Arrangement, wordsOf: (item: Item) => string): Row[] {
  const words = how.filter.toLowerCase().split(/\s+/).filter(Boolean);
  const isThere = ({ state, name }: Item): boolean => state !== 'to-come' || how.chosen.has(name);
  const matches = (item: Item): boolean => {
    const text = words.length > 0 ? wordsOf(item).toLowerCase() : '';
    return isThere(item) && words.every((word) => text.includes(word));
  };
  const found = families.filter(({ head, members }) => matches(head) || members.some(matches));
  const sorted = sortBy(found, [
    ({ head }) => Number(head.state === 'deleted'),
    ({ head }) => CRITERIA[how.order](head),
  ]);
  return sorted.flatMap(({ head: item, members }) => {
    const head = item.name;
    // What the filter found under a model is shown even if that is folded.
    const isFoundBelow = words.length > 0 && !matches(item);
    const below = members.filter(isFoundBelow ? matches : isThere);
    const isExpanded = below.length === 0 ? undefined : isFoundBelow || how.expanded.has(head);
    const under = isExpanded ? below.map((member) => ({ key: `${head} ${member.name}`, item: member, head })) : [];
    return [{ key: head, item, head, isExpanded }, ...under];
  });
}
