/** Works out from their spelling where the members of a jumbled view belong. */
import { NodeKind } from '../../../language/syntax/tree.ts';
import { Timestamp } from '../../../terms/time.ts';
import type { Fix } from '../../edits.ts';
import { fix, reorder } from './editing.ts';
import { writtenAt, type Written } from './source.ts';

type Sort = 'sync' | 'time' | 'number' | 'forever' | 'name' | 'nil' | 'flag';

/** What may fill each member, the likeliest first. */
const COMMON: readonly (readonly Sort[])[] = [
  ['sync'],
  ['time', 'name'],
  ['number'],
  ['forever', 'number'],
  ['name'],
  ['nil', 'name'],
];
const BY_LENGTH: ReadonlyMap<number, readonly (readonly Sort[])[]> = new Map([
  [6, COMMON],
  [7, [...COMMON, ['number']]],
  [8, [...COMMON, ['flag'], ['number']]],
]);

export const VIEW_ORDER = 'sync, time, saliency, resilience, group, origin';

/** Members of one sort keep their order. `isGroup` tells a group from a variable that holds a time. */
export function viewOrderFix(view: Written, isGroup: (index: number) => boolean = () => false): Fix | undefined {
  const members = view.tree.children(view.node).map((node) => writtenAt(view.tree, node));
  const sorts: (Sort | undefined)[] = members.map(sortOf);
  const order: number[] = [];
  for (const accepted of view.isSpeltOut ? (BY_LENGTH.get(members.length) ?? []) : []) {
    const fits = (sort: Sort | undefined, index: number): boolean =>
      !(sort === 'name' && accepted[0] === 'time' && isGroup(index));
    const index = accepted
      .map((wanted) => sorts.findIndex((sort, i) => sort === wanted && fits(sort, i)))
      .find((i) => i >= 0);
    if (index === undefined) return undefined;
    sorts[index] = undefined;
    order.push(index);
  }
  return fix(`Reorder to ${VIEW_ORDER}`, reorder(members, order));
}

function sortOf({ tree, node }: Written): Sort {
  if (tree.kind(node) !== NodeKind.Word) return 'time';
  const { text, literal } = tree.word(node);
  if (text === 'now' || literal?.value instanceof Timestamp) return 'time';
  if (text === 'forever' || text === 'nil') return text;
  if (text.startsWith('SYNC_')) return 'sync';
  if (text.startsWith('COV_') || typeof literal?.value === 'boolean') return 'flag';
  return typeof literal?.value === 'number' ? 'number' : 'name';
}
