/** Each one's own cost. Only the rows in sight are drawn. */
import { orderBy } from 'es-toolkit';
import { ArrowDown, ArrowUp, type LucideIcon } from 'lucide-react';
import { useEffect, useId, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Measure, Profile, ProfileRow } from '../../engine/run/profile/profile.ts';
import { shortPlace, usePlaceNow } from '../explain/places.tsx';
import type { Location } from '../../engine/language/diagnostic.ts';
import { useSelection } from '../graph/selection.ts';
import { drawnId, rowAfter, useRows } from '../shell/rows.ts';
import { useLooks } from './kinds.ts';
import { choose } from './profiling.ts';
import { printCount, printMs, printShare, shareOf } from './words.ts';

interface Props {
  readonly rows: readonly ProfileRow[];
  readonly profile: Profile;
  readonly measure: Measure;
}

type Column = 'name' | 'share' | 'calls' | Measure;

interface Sorting {
  readonly column: Column;
  readonly order: 'asc' | 'desc';
}

const ROW_PX = 24;
const COLUMNS: readonly (readonly [Column, string])[] = [
  ['name', 'Name'],
  ['share', 'Share'],
  ['work', 'Work'],
  ['wallMs', 'Wall time'],
  ['calls', 'Tasks'],
];

export function ProfileTable({ rows: given, profile, measure }: Props): ReactNode {
  const id = useId();
  const lookOf = useLooks();
  const grid = useRef<HTMLDivElement>(null);
  const [sorting, sort] = useState<Sorting>({ column: 'share', order: 'desc' });
  const rows = useMemo(
    () => orderBy(given, [sorting.column === 'share' ? measure : sorting.column], [sorting.order]),
    [given, sorting, measure],
  );
  const [current, pick] = useCurrent(rows);
  // The heads stay on top.
  const list = useRows(grid, rows.length, ROW_PX, { paddingStart: ROW_PX, scrollPaddingStart: ROW_PX });
  useEffect(() => {
    if (current >= 0) list.scrollToIndex(current);
  }, [list, current]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const isEnter = event.key === 'Enter';
    const to = isEnter ? Math.max(0, current) : rowAfter(event.key, current, rows.length);
    if (event.target !== event.currentTarget || to === undefined) return;
    event.preventDefault();
    pick(to, isEnter);
  };
  return (
    <div
      ref={grid}
      className="profile-table"
      role="grid"
      tabIndex={0}
      aria-label="Profile"
      aria-rowcount={rows.length + 1}
      aria-activedescendant={drawnId(list, id, current)}
      onKeyDown={onKeyDown}
    >
      <div role="presentation" style={{ height: list.getTotalSize() }}>
        <Heads sorting={sorting} sort={sort} />
        {list.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            id={id + index}
            className="list-row"
            role="row"
            aria-rowindex={index + 2}
            aria-selected={index === current}
            style={{ ...lookOf(rows[index]!).style, top: start }}
            onClick={() => pick(index, false)}
            onDoubleClick={() => pick(index, true)}
          >
            <Cells
              row={rows[index]!}
              icon={lookOf(rows[index]!).icon}
              share={shareOf(rows[index]!, profile, measure)}
            />
          </div>
        ))}
      </div>
    </div>
  );
}

/** The row of the window's selection. One that cannot be selected there is current until the selection changes. */
function useCurrent(rows: readonly ProfileRow[]): [current: number, pick: (at: number, focus: boolean) => void] {
  const selected = useSelection(({ key }) => key);
  const [picked, setPicked] = useState<{ row: ProfileRow; selected: string | null }>();
  const own = picked?.selected === selected ? rows.indexOf(picked.row) : -1;
  const pick = (at: number, focus: boolean): void => {
    const row = rows[at];
    if (row === undefined) return;
    void choose(row, focus);
    setPicked({ row, selected: useSelection.getState().key });
  };
  return [own >= 0 ? own : rows.findIndex(({ name }) => name === selected), pick];
}

function Heads({ sorting, sort }: { sorting: Sorting; sort: (sorting: Sorting) => void }): ReactNode {
  const isRising = sorting.order === 'asc';
  const sortBy = (column: Column): void => {
    const rises = column === sorting.column ? !isRising : column === 'name';
    sort({ column, order: rises ? 'asc' : 'desc' });
  };
  return (
    <div role="row" aria-rowindex={1} className="heads">
      {COLUMNS.map(([column, title]) => (
        <div
          key={column}
          role="columnheader"
          aria-sort={column !== sorting.column ? undefined : isRising ? 'ascending' : 'descending'}
        >
          <button type="button" onClick={() => sortBy(column)}>
            {title} {column === sorting.column && (isRising ? <ArrowUp /> : <ArrowDown />)}
          </button>
        </div>
      ))}
    </div>
  );
}

function Cells({ row, icon: Icon, share }: { row: ProfileRow; icon: LucideIcon; share: number }): ReactNode {
  return (
    <>
      <div role="gridcell" title={row.name}>
        <Icon role="img" aria-label={row.kind === 'other' ? 'the executive' : row.kind} /> <span>{row.name}</span>{' '}
        {row.location && <Place place={row.location} />}
      </div>
      <div role="gridcell" className="share" style={{ '--share': share }}>
        {printShare(share)}
      </div>
      <div role="gridcell">{printCount(row.work)}</div>
      <div role="gridcell">{printMs(row.wallMs)}</div>
      <div role="gridcell">{printCount(row.calls)}</div>
    </>
  );
}

/** A click anywhere on the row goes there. */
function Place({ place }: { place: Location }): ReactNode {
  return <small>{shortPlace(usePlaceNow(place))}</small>;
}
