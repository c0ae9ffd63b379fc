/** Where the panels are. None can be closed, so a layout is sound if it holds all that its preset starts with. */
import type { AddPanelPositionOptions, DockviewApi, IDockviewPanel, SerializedDockview } from 'dockview-react';
import { debounce } from 'es-toolkit';
import * as z from 'zod/mini';
import { create } from 'zustand';
import { recall, remember } from '../connection/environment.ts';
import { bringColumn, forgetPlaces, hasGivenWay, isCrowded, shareRoom } from './crowding.ts';
import { beforeNextKey, claimFocus, focusOn } from './focus.ts';
import { PANELS, PRESET_NAMES, PRESETS, type Area, type PanelId, type Preset } from './presets.ts';

const LEAST_WIDTH = 196;
const SETTLE_MS = 300;
const STORED = z.custom<SerializedDockview>((value) => typeof value === 'object');

export const usePreset = create<{ preset: Preset }>(() => ({ preset: 'author' }));

let dock: DockviewApi | undefined;

export function adoptDock(api: DockviewApi): void {
  dock = api;
  arrange(api, recall('preset', z.enum(PRESET_NAMES)) ?? 'author');
  api.onDidLayoutChange(debounce(() => keep(api), SETTLE_MS));
}

export function releaseDock(): void {
  dock = undefined;
  forgetPlaces();
}

export function fitBesideHelp(): void {
  if (dock) shareRoom(dock);
}

/** Each preset is remembered as the user left it. */
export function choosePreset(preset: Preset): void {
  if (dock === undefined || preset === usePreset.getState().preset) return;
  keep(dock);
  remember('preset', preset);
  arrange(dock, preset);
}

function arrange(api: DockviewApi, preset: Preset, isRemembered = true): void {
  carryFocus(api);
  usePreset.setState({ preset });
  forgetPlaces();
  // Shares are those of the whole window, which the panels get back when Help closes.
  if (isCrowded()) api.layout(innerWidth, api.height);
  if (!(isRemembered && restore(api))) build(api);
  shareRoom(api);
}

function isPanel(id: string): id is PanelId {
  return id in PANELS;
}

/** Arranging makes the panels anew. */
function carryFocus({ groups }: DockviewApi): void {
  const id = groups.find(({ element }) => element.contains(document.activeElement))?.activePanel?.id ?? '';
  if (!isPanel(id)) return;
  beforeNextKey(() => {
    if (document.activeElement === document.body) focusPanel(dock?.getPanel(id)?.api.isVisible ? id : 'editor');
  });
}

/** A dock that has been taken down has no panels left, which is not a layout to come back to. */
function keep(api: DockviewApi): void {
  if (isComplete(api) && !hasGivenWay()) remember(`layout:${usePreset.getState().preset}`, api.toJSON());
}

function isComplete(api: DockviewApi): boolean {
  const { preset } = usePreset.getState();
  const isPlaced = Object.entries(PANELS).every(([id, panel]) => Array.isArray(panel[preset]) || api.getPanel(id));
  return isPlaced && api.panels.every(({ id }) => isPanel(id));
}

function restore(api: DockviewApi): boolean {
  const stored = recall(`layout:${usePreset.getState().preset}`, STORED);
  if (stored === undefined) return false;
  try {
    api.fromJSON(stored);
  } catch {
    return false;
  }
  return isComplete(api);
}

export function resetLayout(): void {
  if (dock) arrange(dock, usePreset.getState().preset, false);
}

function build(api: DockviewApi): void {
  const { width, height } = api;
  const { preset } = usePreset.getState();
  const fronts = new Map<Area | undefined, IDockviewPanel>();
  const fill = (area: Area, position?: AddPanelPositionOptions): void => {
    for (const [id, { title }] of Object.entries(PANELS).filter(([, panel]) => panel[preset] === area)) {
      const referencePanel = fronts.get(area);
      const place = referencePanel ? { position: { referencePanel }, inactive: true } : { position };
      const panel = api.addPanel({ id, component: id, title, ...place });
      fronts.set(area, referencePanel ?? panel);
    }
  };
  api.clear();
  fill('centre');
  for (const { group } of fronts.values()) {
    // The editor has tabs of its own, one to a file.
    group.header.hidden = true;
    group.locked = true;
  }
  const { splits } = PRESETS[preset];
  for (const [area, direction, , from] of splits) {
    const referencePanel = fronts.get(from);
    fill(area, referencePanel ? { referencePanel, direction } : { direction });
  }
  for (const [area, direction, share] of splits) {
    const size = direction === 'below' ? { height: height * share } : { width: Math.max(LEAST_WIDTH, width * share) };
    fronts.get(area)?.api.setSize(size);
  }
}

export function showPanel(id: PanelId): void {
  if (dock === undefined) return;
  const panel = dock.getPanel(id) ?? join(dock, id);
  if (!panel.api.isMaximized()) dock.exitMaximizedGroup();
  if (!panel.group.api.isVisible) bringColumn(dock, panel.group);
  if (!panel.api.isVisible) panel.api.setActive();
}

/** Beside the first panel of its area, wherever the user has moved that. */
function join(api: DockviewApi, id: PanelId): IDockviewPanel {
  const { preset } = usePreset.getState();
  const [area] = [PANELS[id][preset]].flat();
  const [referencePanel = 'console'] = Object.entries(PANELS).find(([, panel]) => panel[preset] === area) ?? [];
  return api.addPanel({ id, component: id, title: PANELS[id].title, position: { referencePanel }, inactive: true });
}

/** Also takes the keyboard to its first `control`. Until there is one, the panel itself has it. */
export function focusPanel(id: PanelId, control = '[tabindex="0"], button:enabled, input:enabled'): void {
  showPanel(id);
  const panel = dock?.getPanel(id);
  claimFocus()(() => {
    const content = panel?.api.isVisible ? panel.group.element.querySelector('.dv-content-container') : null;
    if (focusOn(content?.querySelector(control))) return true;
    focusOn(content);
    return false;
  });
}

export function isMaximized(id: PanelId): boolean {
  return dock?.getPanel(id)?.api.isMaximized() === true;
}

export function toggleMaximized(panel = dock?.activePanel): void {
  if (dock?.hasMaximizedGroup()) dock.exitMaximizedGroup();
  else panel?.api.maximize();
}
