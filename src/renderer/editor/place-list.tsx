import '../styles/row-list.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import type { KeyboardEvent, ReactNode } from 'react';
import { useEffect, useId, useRef, useState } from 'react';
import type { Location } from '../../engine/language/diagnostic.ts';
import { reveal } from './editor.ts';

interface Props<Place> {
  readonly label: string;
  readonly places: readonly Place[];
  /** The one to show as selected until the user moves in the list. */
  readonly current?: number;
  readonly children: (place: Place) => ReactNode;
}

const ROW_HEIGHT = 24;
const PAGE = 10;

/** A list of any length, whose rows lead into the editor. Arrows show a place, and Enter goes there. */
export function PlaceList<Place extends Location>({ label, places, current = -1, children }: Props<Place>): ReactNode {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useState<{ index: number; current: number }>();
  const selected = Math.min(chosen?.current === current ? chosen.index : current, places.length - 1);
  // oxlint-disable-next-line react/incompatible-library -- The React Compiler, which this concerns, is not in use.
  const rows = useVirtualizer({
    count: places.length,
    getScrollElement: () => list.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  useEffect(() => {
    if (selected >= 0) rows.scrollToIndex(selected);
  }, [rows, selected]);

  const go = (index: number, focus: boolean): void => {
    choose({ index, current });
    if (places[index]) void reveal(places[index], focus);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const moves: Record<string, number> = {
      Enter: 0,
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: PAGE,
      PageUp: -PAGE,
      Home: -Infinity,
      End: Infinity,
    };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    go(Math.max(0, Math.min(selected + move, places.length - 1)), move === 0);
  };
  const shown = rows.getVirtualItems();
  const active = shown.some(({ index }) => index === selected) ? id + selected : undefined;
  return (
    <div
      ref={list}
      className="row-list place-list"
      role="listbox"
      aria-label={label}
      aria-activedescendant={active}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="presentation" style={{ height: rows.getTotalSize() }}>
        {shown.map(({ index, start }) => (
          <div
            key={index}
            id={id + index}
            role="option"
            aria-selected={index === selected}
            aria-setsize={places.length}
            aria-posinset={index + 1}
            style={{ top: start, height: ROW_HEIGHT }}
            onClick={() => go(index, true)}
          >
            {children(places[index]!)}
          </div>
        ))}
      </div>
    </div>
  );
}
