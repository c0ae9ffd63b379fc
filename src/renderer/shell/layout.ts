/** Where the panels are. None can be closed, so a layout is sound if it holds each exactly once. */
import type { DockviewApi, SerializedDockview } from 'dockview-react';
import { debounce } from 'es-toolkit';
import * as z from 'zod/mini';
import { recall, remember } from '../connection/environment.ts';

const TITLES = {
  files: 'Files',
  outline: 'Outline',
  search: 'Search',
  editor: 'Editor',
  graph: 'Graph',
  console: 'Console',
  problems: 'Problems',
  tests: 'Tests',
  settings: 'Settings',
} as const;
export type PanelId = keyof typeof TITLES;

const SETTLE_MS = 300;
const STORED = z.custom<SerializedDockview>((value) => typeof value === 'object');

let dock: DockviewApi | undefined;

export function adoptDock(api: DockviewApi): void {
  dock = api;
  if (!restore(api)) resetLayout();
  // A dock that has been taken down has no panels left, which is not a layout to come back to.
  api.onDidLayoutChange(debounce(() => isComplete(api) && remember('layout', api.toJSON()), SETTLE_MS));
}

export function releaseDock(): void {
  dock = undefined;
}

function isComplete(api: DockviewApi): boolean {
  return api.totalPanels === Object.keys(TITLES).length && api.panels.every(({ id }) => id in TITLES);
}

function restore(api: DockviewApi): boolean {
  const stored = recall('layout', STORED);
  try {
    if (stored !== undefined) api.fromJSON(stored);
  } catch {
    return false;
  }
  return isComplete(api);
}

export function resetLayout(): void {
  if (dock === undefined) return;
  const { width, height } = dock;
  const panel = (id: PanelId): { id: string; component: string; title: string } => {
    return { id, component: id, title: TITLES[id] };
  };
  dock.clear();
  const editor = dock.addPanel(panel('editor'));
  // The editor has tabs of its own, one to a file.
  editor.group.header.hidden = true;
  editor.group.locked = true;
  const files = dock.addPanel({ ...panel('files'), position: { direction: 'left' } });
  const graph = dock.addPanel({ ...panel('graph'), position: { direction: 'right' } });
  const below = dock.addPanel({ ...panel('console'), position: { referencePanel: editor, direction: 'below' } });
  dock.addPanel({ ...panel('problems'), position: { referencePanel: below }, inactive: true });
  dock.addPanel({ ...panel('settings'), position: { referencePanel: graph }, inactive: true });
  dock.addPanel({ ...panel('tests'), position: { referencePanel: below }, inactive: true });
  dock.addPanel({ ...panel('search'), position: { referencePanel: below }, inactive: true });
  const outline = dock.addPanel({ ...panel('outline'), position: { referencePanel: files, direction: 'below' } });
  outline.api.setSize({ height: height * 0.55 });
  files.api.setSize({ width: Math.max(196, width * 0.12) });
  graph.api.setSize({ width: width * 0.4 });
  below.api.setSize({ height: height * 0.34 });
}

export function showPanel(id: PanelId): void {
  const panel = dock?.getPanel(id);
  if (panel === undefined) return;
  if (!panel.api.isMaximized()) dock?.exitMaximizedGroup();
  if (!panel.api.isVisible) panel.api.setActive();
}

/** Also takes the keyboard there. */
export function focusPanel(id: PanelId): void {
  showPanel(id);
  const group = dock?.getPanel(id)?.group;
  const target = '.dv-content-container :is([tabindex="0"], button, input)';
  requestAnimationFrame(() => setTimeout(() => group?.element.querySelector<HTMLElement>(target)?.focus()));
}

export function toggleMaximized(panel = dock?.activePanel): void {
  if (dock?.hasMaximizedGroup()) dock.exitMaximizedGroup();
  else panel?.api.maximize();
}
