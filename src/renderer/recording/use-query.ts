import { useEffect, useState, type RefObject } from 'react';
import { useStore } from 'zustand';
import type { Arguments, Query } from '../../protocol/recordings.ts';
import { Asker, type Asked } from './asker.ts';
import { useRecordings } from './recording.ts';

/**
 * Keeps the answer to a query about the current recording up to date, for as long as `panel` can be seen.
 * `panel` must be an element that is always rendered. With null for `given`, nothing is asked.
 *
 *     const { data } = useQuery(panel, 'groups', [useCursor((cursor) => cursor.atUs)]);
 */
export function useQuery<Q extends Query>(
  panel: RefObject<Element | null>,
  query: Q,
  given: Arguments<Q> | null,
): Asked<Q> {
  const [asker] = useState(() => new Asker<Q>());
  const isVisible = useVisible(panel);
  const handle = useRecordings(({ current }) => current?.open?.handle);
  const revision = useRecordings(({ current }) => (isVisible && current?.open?.isReady ? current.open.revision : null));
  // Arguments are new at each render, and travel as JSON anyway.
  const text = JSON.stringify(given);
  useEffect(() => () => (asker.want(null), asker.forget()), [asker, handle]);
  useEffect(() => {
    const isWanted = handle !== undefined && revision !== null && text !== 'null';
    asker.want(isWanted ? { handle, revision, query, given: JSON.parse(text) } : null);
  }, [asker, handle, revision, query, text]);
  return useStore(asker.store);
}

/** A panel behind another tab stays mounted, so only the layout can tell. */
export function useVisible(element: RefObject<Element | null>): boolean {
  const [isVisible, setVisible] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setVisible(entries.at(-1)?.isIntersecting ?? false));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return isVisible;
}
