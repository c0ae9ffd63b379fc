import type { View } from './view.ts';

/** A group's views in order of entry. They are linked by fields of their own, since in a `Set` each would be hashed twice. */
export class HostedViews implements Iterable<View> {
  size = 0;
  private first: View | undefined = undefined;
  private last: View | undefined = undefined;

  has(view: View): boolean {
    return view.earlier !== undefined || view === this.first;
  }

  add(view: View): void {
    view.earlier = this.last;
    if (this.last) this.last.later = view;
    else this.first = view;
    this.last = view;
    this.size++;
  }

  delete(view: View): void {
    if (!this.has(view)) return;
    const { earlier, later } = view;
    if (earlier) earlier.later = later;
    else this.first = later;
    if (later) later.earlier = earlier;
    else this.last = earlier;
    view.earlier = view.later = undefined;
    this.size--;
  }

  /** Over those that are there now, so that views may come and go meanwhile. */
  [Symbol.iterator](): Iterator<View> {
    const views: View[] = [];
    for (let view = this.first; view; view = view.later) views.push(view);
    return views.values();
  }
}
