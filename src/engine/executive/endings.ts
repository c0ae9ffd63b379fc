import type { View } from './view.ts';

/** A group's views by their `lastUpdate`. Each view knows its place, so that it comes and goes with no hashing. */
export class Endings {
  private readonly lists = new Map<number, View[]>();

  add(view: View): void {
    const list = this.lists.get(view.lastUpdate);
    view.endingPlace = list ? list.push(view) - 1 : 0;
    if (list === undefined) this.lists.set(view.lastUpdate, [view]);
  }

  /** A view that ends early must not be kept until the update at which it would have. */
  delete(view: View): void {
    const { endingPlace } = view;
    const list = endingPlace < 0 ? undefined : this.lists.get(view.lastUpdate);
    const last = list?.pop();
    if (list === undefined || last === undefined) return;
    last.endingPlace = endingPlace;
    view.endingPlace = -1;
    if (last !== view) list[endingPlace] = last;
    else if (list.length === 0) this.lists.delete(view.lastUpdate);
  }

  /** In no order. */
  at(update: number): View[] {
    return this.lists.get(update) ?? [];
  }

  /** The same, after which they are no longer listed. */
  take(update: number): View[] {
    const list = this.at(update);
    this.lists.delete(update);
    for (let i = 0; i < list.length; i++) list[i]!.endingPlace = -1;
    return list;
  }
}
