/** The project's breakpoints. They are remembered with its folder, and move with it when an example is copied. */
import { xor } from 'es-toolkit';
import { create } from 'zustand';
import type { BreakEvent, Breakpoints, Place } from '../../engine/run/control/breakpoint.ts';
import { BREAKPOINTS } from '../../protocol/breakpoints.ts';
import { pathAfter } from '../../protocol/references.ts';
import { recall, remember } from '../connection/environment.ts';
import { useMoves } from '../workspace/moves.ts';
import { currentPath, useWorkspace } from '../workspace/workspace.ts';

const NONE: Breakpoints = { places: [], events: [] };

export const useBreakpoints = create<Breakpoints>(() => NONE);

export function keepBreakpoints(): void {
  useWorkspace.subscribe((state, previous) => {
    if (state.folder === previous.folder) return;
    const isCopy = state.copiedFrom !== null && state.copiedFrom === previous.folder;
    if (isCopy) movePlaces((file) => currentPath(file, state));
    else useBreakpoints.setState(recall(`breakpoints:${state.folder}`, BREAKPOINTS) ?? NONE);
  });
  useMoves.subscribe(({ moves }) => movePlaces((file) => pathAfter(moves.at(-1)!, file)));
  useBreakpoints.subscribe((breakpoints) => {
    const { folder } = useWorkspace.getState();
    const key = `breakpoints:${folder}`;
    const isNews = breakpoints.places.length + breakpoints.events.length > 0 || recall(key, BREAKPOINTS);
    if (folder !== null && isNews) remember(key, breakpoints);
  });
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
