import type { StoreApi } from 'zustand';

/** Does `work`, and tells the store's listeners of all its changes as one. */
export type Hold = <Result>(work: () => Result) => Result;

/** Must come before anyone subscribes. */
export function holding<State>(store: StoreApi<State>): Hold {
  const listeners = new Set<(state: State, previous: State) => void>();
  let isHeld = false;
  const tell = (state: State, previous: State): void => {
    if (!isHeld && state !== previous) for (const listener of listeners) listener(state, previous);
  };
  store.subscribe(tell);
  store.subscribe = (listener) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  return (work) => {
    const [previous, wasHeld] = [store.getState(), isHeld];
    isHeld = true;
    try {
      return work();
    } finally {
      isHeld = wasHeld;
      tell(store.getState(), previous);
    }
  };
}
