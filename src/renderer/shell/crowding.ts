/**
 * Help takes a third of a small window, which would leave the editor too narrow to read. So while it is open, only
 * one column of panels stays beside the editor: that of the panel which was last asked for.
 */
import type { DockviewApi, DockviewGroupPanel } from 'dockview-react';

/** Where each group beside the editor was before. Empty while there is room for all. */
const places = new Map<DockviewGroupPanel, DOMRect>();

const ROOMY_WIDTH = 1700;
const MOST_SHARE = 0.42;

export function isCrowded(): boolean {
  return innerWidth < ROOMY_WIDTH && document.querySelector('.help:not([data-wide])') !== null;
}

/** Such a layout is not one to remember. */
export function hasGivenWay(): boolean {
  return places.size > 0;
}

function isInColumn(one: DOMRect, other: DOMRect): boolean {
  return Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1;
}

/** For a dock whose groups are all new, or gone. */
export function forgetPlaces(): void {
  places.clear();
}

/** To be called as Help comes or goes, before the dock has noticed its new width. */
export function shareRoom(api: DockviewApi): void {
  const editor = api.getPanel('editor')?.group.element;
  const frame = editor?.closest('main');
  if (!editor || !frame || isCrowded() === hasGivenWay() || api.hasMaximizedGroup()) return;
  if (hasGivenWay()) {
    api.layout(frame.clientWidth, frame.clientHeight);
    show(api, [...places.keys()], Infinity);
    return forgetPlaces();
  }
  for (const group of api.groups) {
    const place = group.element.getBoundingClientRect();
    if (!isInColumn(place, editor.getBoundingClientRect())) places.set(group, place);
  }
  api.layout(frame.clientWidth, frame.clientHeight);
  bringColumn(api, api.getPanel('files')?.group);
}

export function bringColumn(api: DockviewApi, wanted: DockviewGroupPanel | undefined): void {
  const column = wanted && places.get(wanted);
  if (column === undefined) return;
  const groups = [...places].flatMap(([group, place]) => (isInColumn(place, column) ? group : []));
  show(api, groups, MOST_SHARE * api.width);
}

function show(api: DockviewApi, shown: readonly DockviewGroupPanel[], mostWidth: number): void {
  const kept = [...places].filter(([group]) => api.groups.includes(group));
  for (const [group] of kept) group.api.setVisible(shown.includes(group));
  for (const [group, { width }] of kept)
    if (shown.includes(group)) group.api.setSize({ width: Math.min(width, mostWidth) });
}
