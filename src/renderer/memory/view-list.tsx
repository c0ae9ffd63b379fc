/** A group's views, however many. Only the page around what can be seen is ever asked for. */
import { useEffect, useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { GroupAt, ViewAt, ViewFilter, ViewPage } from '../../engine/run/recording/memory-queries.ts';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { reveal } from '../editor/editor.ts';
import { select } from '../editor/select.ts';
import { useSelection } from '../graph/selection.ts';
import { useQuery } from '../recording/use-query.ts';
import { useCursorTime } from '../recording/use-time.ts';
import { Empty } from '../shell/empty.tsx';
import { drawnId, rowAfter, useRows, type Rows } from '../shell/rows.ts';
import { ViewCells, ViewDetails } from './view-row.tsx';

interface Props extends Pick<ViewFilter, 'search' | 'className'> {
  readonly group: GroupAt;
  readonly isRaw: boolean;
}

type Sorting = Required<Pick<ViewFilter, 'order' | 'isReversed'>>;

const ROW_HEIGHT = 24;
const PAGE = 32;
const COLUMNS = [
  ['newest', 'View', 'order of entry'],
  ['sln', 'sln', 'saliency'],
  ['level', 'act', 'activation or visibility'],
  ['res', 'res', 'resilience'],
  ['sync', 'sync', 'sync mode'],
] as const;

export function ViewList({ group, search, className, isRaw }: Props): ReactNode {
  const id = useId();
  const [frame, list] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const atUs = useCursorTime(frame);
  const sought = useSelection(({ key }) => key) ?? undefined;
  const [sorting, sort] = useState<Sorting>({ order: 'newest', isReversed: false });
  const [offset, setOffset] = useState(0);
  const filter = { atUs, group: group.id, search, className, sought, ...sorting, offset, limit: 4 * PAGE };
  const { data, progress, fault } = useQuery(frame, 'views', [filter]);
  const { total = 0, items = [], offset: first = 0 } = data ?? {};
  const rows = useRows(list, total, ROW_HEIGHT);
  const shown = rows.getVirtualItems();
  const wanted = Math.max(0, Math.floor((shown[0]?.index ?? 0) / PAGE) - 1) * PAGE;
  if (wanted !== offset) setOffset(wanted);

  const { selected, current, pick, onKeyDown } = useChoice(data, rows, sought);
  const nothing =
    group.viewCount > 0
      ? 'No view matches. Clear the filter.'
      : `${group.name} is empty at ${timeWords(atUs)}. Choose another group or time.`;
  return (
    <div ref={frame} className="views">
      <Heads sorting={sorting} sort={sort} />
      {progress !== null && <progress className="progress-line" aria-label="Filtering" value={progress} />}
      {(fault !== null || data?.total === 0) && <Empty>{fault ?? nothing}</Empty>}
      <div
        ref={list}
        role="listbox"
        aria-label={`Views in ${group.name}`}
        aria-activedescendant={current && drawnId(rows, id, selected)}
        hidden={total === 0}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div role="presentation" style={{ height: rows.getTotalSize() }}>
          {shown.map(({ index, start }) => {
            const view = items[index - first];
            return (
              view && (
                <div
                  key={index}
                  id={id + index}
                  className="list-row view-row"
                  role="option"
                  aria-selected={index === selected}
                  aria-setsize={total}
                  aria-posinset={index + 1}
                  data-under={view.under ?? undefined}
                  style={{ top: start, height: ROW_HEIGHT }}
                  onClick={() => pick(view)}
                >
                  <ViewCells view={view} isRaw={isRaw} />
                </div>
              )
            );
          })}
        </div>
      </div>
      {current && <ViewDetails view={current} group={group} isRaw={isRaw} />}
    </div>
  );
}

interface Choice {
  /** Its place in the whole list, or −1. */
  readonly selected: number;
  readonly current: ViewAt | undefined;
  readonly pick: (view: ViewAt) => void;
  readonly onKeyDown: (event: KeyboardEvent) => void;
}

function useChoice(page: ViewPage | undefined, rows: Rows, sought?: string): Choice {
  const { total = 0, items = [], offset: first = 0, found } = page ?? {};
  const [chosen, choose] = useState<{ view: number; sought: string | undefined }>();
  // A row that was picked here stands until the window's selection moves on.
  const picked = chosen && chosen.sought === sought ? items.findIndex(({ view }) => view === chosen.view) : -1;
  const selected = picked >= 0 ? first + picked : (found?.place ?? -1);
  const revealed = useRef<string>(undefined);
  useEffect(() => {
    if (found && found.label !== revealed.current && picked < 0) rows.scrollToIndex(found.place);
    revealed.current = found?.label;
  }, [rows, found, picked]);

  // A key can lead to a row whose page has yet to come.
  const awaited = useRef<number>(undefined);
  const pick = (view: ViewAt | undefined): void => {
    if (view) awaited.current = undefined;
    if (view) choose({ view: view.view, sought: view.label ?? sought });
    if (view?.label) select(view.label);
  };
  useEffect(() => {
    const view = awaited.current === undefined ? undefined : items[awaited.current - first];
    if (view) pick(view);
  });
  const current = items[selected - first];
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && current?.location) void reveal(current.location);
    const from = awaited.current ?? (current ? selected : (rows.range?.startIndex ?? 0) - 1);
    const place = rowAfter(event.key, from, total);
    if (place === undefined) return;
    event.preventDefault();
    awaited.current = place;
    rows.scrollToIndex(place);
    pick(items[place - first]);
  };
  return { selected, current, pick, onKeyDown };
}

function Heads({ sorting, sort }: { sorting: Sorting; sort: (sorting: Sorting) => void }): ReactNode {
  return (
    <div className="view-row heads">
      {COLUMNS.map(([order, title, meaning]) => {
        const isOn = order === sorting.order;
        return (
          <button
            key={order}
            type="button"
            title={`Sort by ${meaning}`}
            aria-pressed={isOn}
            onClick={() => sort({ order, isReversed: isOn && !sorting.isReversed })}
          >
            {title + (isOn ? (sorting.isReversed ? '↑' : '↓') : '')}
          </button>
        );
      })}
    </div>
  );
}
