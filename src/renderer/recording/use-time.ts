/** The times of the recording that is shown. They change many times a second, so what is out of sight hears nothing. */
import { useSyncExternalStore, type RefObject } from 'react';
import type { StoreApi } from 'zustand';
import { useCursor } from './cursor.ts';
import { useRecordings } from './recording.ts';
import { useVisible } from './use-query.ts';

type Watched = RefObject<Element | null>;

const ignore = () => (): void => undefined;

function useTime<State>(isWatched: boolean, store: StoreApi<State>, timeOf: (state: State) => number): number {
  return useSyncExternalStore(isWatched ? store.subscribe : ignore, () => timeOf(store.getState()));
}

export function useCursorTime(element: Watched): number {
  return useTime(useVisible(element), useCursor, ({ atUs }) => atUs);
}

export function useExtent(element: Watched): { readonly startUs: number; readonly endUs: number } {
  const isVisible = useVisible(element);
  return {
    startUs: useTime(isVisible, useRecordings, ({ current }) => current?.open?.startUs ?? 0),
    endUs: useTime(isVisible, useRecordings, ({ current }) => current?.open?.endUs ?? 0),
  };
}
