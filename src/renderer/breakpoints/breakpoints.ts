/** The project's breakpoints. They are remembered with its folder, and move with it when an example is copied. */
import { xor } from 'es-toolkit';
import { create } from 'zustand';
import type { BreakEvent, Breakpoints, Place } from '../../engine/run/control/breakpoint.ts';
import { BREAKPOINTS } from '../../protocol/breakpoints.ts';
import { recall, remember } from '../connection/environment.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { currentPath, documentOf, useWorkspace } from '../workspace/workspace.ts';

const NONE: Breakpoints = { places: [], events: [] };

export const useBreakpoints = create<Breakpoints>(() => NONE);

export function keepBreakpoints(): void {
  useWorkspace.subscribe((state, previous) => {
    const isCopy = state.copiedFrom !== null && state.copiedFrom === previous.folder;
    if (state.folder === previous.folder) followRenames(state, previous);
    else if (isCopy) movePlaces((file) => currentPath(file, state));
    else useBreakpoints.setState(recall(`breakpoints:${state.folder}`, BREAKPOINTS) ?? NONE);
  });
  useBreakpoints.subscribe((breakpoints) => {
    const { folder } = useWorkspace.getState();
    const key = `breakpoints:${folder}`;
    const isNews = breakpoints.places.length + breakpoints.events.length > 0 || recall(key, BREAKPOINTS);
    if (folder !== null && isNews) remember(key, breakpoints);
  });
}

function followRenames({ documents }: Workspace, previous: Workspace): void {
  if (documents === previous.documents) return;
  for (const { model, path } of documents) {
    const old = documentOf(model, previous)?.path ?? path;
    if (old !== path) movePlaces((file) => (file === old ? path : file));
  }
}

function movePlaces(move: (file: string) => string): void {
  useBreakpoints.setState(({ places }) => ({ places: places.map((place) => ({ ...place, file: move(place.file) })) }));
}

export function togglePlace(place: Place): void {
  const { places } = useBreakpoints.getState();
  const others = places.filter(({ file, line }) => file !== place.file || line !== place.line);
  useBreakpoints.setState({ places: others.length < places.length ? others : [...places, place] });
}

export function toggleEvent(event: BreakEvent): void {
  useBreakpoints.setState(({ events }) => ({ events: xor(events, [event]) }));
}

export function clearBreakpoints(): void {
  useBreakpoints.setState(NONE);
}
