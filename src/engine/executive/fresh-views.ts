/**
 * The views that became salient since their group's last update. A program that starts now is offered them.
 *
 * Invariant: `matching` may give too many, but never omits a view that a skeleton could match, and keeps their order.
 * Guarded by fresh-views.test.ts.
 */
import { Expression, Labelled, ObjectValue, partsOf, type Value } from '../terms/value.ts';
import type { View } from './view.ts';

/** Up to this many views, offering them all is quicker than looking them up. */
const FEW_VIEWS = 16;

/** Deep enough for the elements of a set in the payload of a fact. */
const KEY_DEPTH = 3;

export class FreshViews {
  readonly all: View[] = [];
  /** Positions in `all`, by what the objects hold. It is built as far as a starting program needs it. */
  private positions: Map<unknown, number[]> | undefined = undefined;
  private indexedCount = 0;

  matching(skeletons: readonly Value[]): readonly View[] {
    if (skeletons.length === 0) return [];
    if (this.all.length <= FEW_VIEWS) return this.all;
    const positions = this.index();
    const found = new Set<number>();
    for (const skeleton of skeletons) {
      const lists = [...keysOf(skeleton, false)].map((key) => positions.get(key) ?? []);
      const [shortest] = lists.sort((a, b) => a.length - b.length);
      if (shortest === undefined) return this.all;
      for (const position of shortest) found.add(position);
    }
    return [...found].sort((a, b) => a - b).flatMap((position) => this.all[position] ?? []);
  }

  private index(): ReadonlyMap<unknown, readonly number[]> {
    const positions = (this.positions ??= new Map<unknown, number[]>());
    for (const { object } of this.all.slice(this.indexedCount)) {
      for (const key of keysOf(object, true)) {
        const list = positions.get(key);
        if (list) list.push(this.indexedCount);
        else positions.set(key, [this.indexedCount]);
      }
      this.indexedCount++;
    }
    return positions;
  }
}

/** The classes, references, numbers and strings near the top of a value. An input has all those of its skeleton. */
function keysOf(root: Value, followsReferences: boolean): Set<unknown> {
  const keys = new Set<unknown>();
  const visit = (value: Value, depth: number): void => {
    if (value instanceof Labelled) return visit(value.value, depth);
    if (typeof value !== 'object' || value instanceof ObjectValue) keys.add(value);
    if (value instanceof ObjectValue && !followsReferences) return;
    if (value instanceof Expression) keys.add(value.cls);
    if (depth === KEY_DEPTH) return;
    for (const part of partsOf(value)) visit(part, depth + 1);
  };
  visit(root, 0);
  return keys;
}
