import '../styles/row-list.css';
import type { KeyboardEvent, ReactNode } from 'react';
import { useEffect, useId, useRef, useState } from 'react';
import type { Location } from '../../engine/language/diagnostic.ts';
import { drawnId, rowAfter, useRows } from '../shell/rows.ts';
import { reveal } from './editor.ts';

interface Props<Place> {
  readonly label: string;
  readonly places: readonly Place[];
  /** The one to show as selected until the user moves in the list. */
  readonly current?: number;
  readonly children: (place: Place) => ReactNode;
}

const ROW_HEIGHT = 24;

/** A list of any length, whose rows lead into the editor. Arrows show a place, and Enter goes there. */
export function PlaceList<Place extends Location>({ label, places, current = -1, children }: Props<Place>): ReactNode {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useState<{ index: number; current: number }>();
  const selected = Math.min(chosen?.current === current ? chosen.index : current, places.length - 1);
  const rows = useRows(list, places.length, ROW_HEIGHT);
  useEffect(() => {
    if (selected >= 0) rows.scrollToIndex(selected);
  }, [rows, selected]);

  const go = (index: number, focus: boolean): void => {
    choose({ index, current });
    if (places[index]) void reveal(places[index], focus);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const isEnter = event.key === 'Enter';
    const to = isEnter ? Math.max(0, selected) : rowAfter(event.key, selected, places.length);
    if (to === undefined) return;
    event.preventDefault();
    go(to, isEnter);
  };
  return (
    <div
      ref={list}
      className="row-list place-list"
      role="listbox"
      aria-label={label}
      aria-activedescendant={drawnId(rows, id, selected)}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="presentation" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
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
