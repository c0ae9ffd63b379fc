/** The general view: a row for each attribute of each thing. Only the page around what can be seen is asked for. */
import { EyeOff } from 'lucide-react';
import { useId, useRef, useState, type KeyboardEvent, type ReactNode, type RefObject } from 'react';
import type { WorldRow } from '../../engine/run/recording/world/queries.ts';
import { possessive, timeWords } from '../../engine/trace/fact-words.ts';
import { shownWords } from '../../engine/trace/shown.ts';
import { select } from '../editor/select.ts';
import { explain } from '../explain/question.ts';
import type { Asked } from '../recording/asker.ts';
import { useQuery } from '../recording/use-query.ts';
import { useCursorTime } from '../recording/use-time.ts';
import { isAgentRunning } from '../run/steering.ts';
import { Empty } from '../shell/empty.tsx';
import { drawnId, rowAfter, useRows, type Rows } from '../shell/rows.ts';
import { ClaimChip } from './claims.tsx';
import { disturb } from './hands.ts';
import { textOf, typedValue } from './typed-value.ts';

const ROW_HEIGHT = 26;
const PAGE = 32;

type Holder = RefObject<HTMLDivElement | null>;

function usePage(frame: Holder, list: Holder, search: string): Asked<'worldRows'> & { readonly rows: Rows } {
  const [offset, setOffset] = useState(0);
  const asked = useQuery(frame, 'worldRows', [{ atUs: useCursorTime(frame), search, offset, limit: 4 * PAGE }]);
  const rows = useRows(list, asked.data?.total ?? 0, ROW_HEIGHT);
  const wanted = Math.max(0, Math.floor((rows.getVirtualItems()[0]?.index ?? 0) / PAGE) - 1) * PAGE;
  if (wanted !== offset) setOffset(wanted);
  return { ...asked, rows };
}

export function Things({ search }: { search: string }): ReactNode {
  const id = useId();
  const [frame, list] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const { data, fault, rows } = usePage(frame, list, search);
  const { total = 0, items = [], offset: first = 0 } = data ?? {};
  const [selected, setSelected] = useState(-1);
  const [edited, setEdited] = useState<WorldRow>();
  const edit = (row: WorldRow | undefined): void => setEdited(row && isAgentRunning() ? row : undefined);
  const onKeyDown = (event: KeyboardEvent): void => {
    const row = items[selected - first];
    const place = rowAfter(event.key, selected, total);
    if (place !== undefined) {
      setSelected(place);
      rows.scrollToIndex(place);
    } else if (event.key === 'Enter') edit(row);
    else if (event.key === ' ' && row) select(row.thing);
    else if (event.key === '?' && row?.claims[0]) explain({ kind: 'why', seq: row.claims[0].seq });
    else return;
    event.preventDefault();
  };
  return (
    <div ref={frame} className="things">
      {(fault !== null || data?.total === 0) && <Empty>{fault ?? 'Nothing matches. Clear the filter.'}</Empty>}
      <div
        ref={list}
        role="listbox"
        aria-label="Things and their attributes"
        aria-activedescendant={items[selected - first] && drawnId(rows, id, selected)}
        hidden={data?.total === 0}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div role="presentation" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const row = items[index - first];
            return (
              row && (
                <div
                  key={index}
                  id={id + index}
                  className="list-row thing-row"
                  role="option"
                  aria-selected={index === selected}
                  aria-setsize={total}
                  aria-posinset={index + 1}
                  data-first={row.isFirst}
                  style={{ top: start, height: ROW_HEIGHT }}
                  onClick={() => setSelected(index)}
                  onDoubleClick={() => edit(row)}
                >
                  <Cells row={row} />
                </div>
              )
            );
          })}
        </div>
      </div>
      {edited ? (
        <ValueForm
          key={`${edited.thing} ${edited.attribute}`}
          row={edited}
          onDone={() => (setEdited(undefined), list.current?.focus())}
        />
      ) : (
        items[selected - first] && <p className="hint">Enter or a double click changes the value.</p>
      )}
    </div>
  );
}

function Cells({ row }: { row: WorldRow }): ReactNode {
  const { thing, attribute, value, sensed, lapsedUs, isHidden, isMisread } = row;
  const isAsSensed = !isMisread && sensed.length > 1;
  const words = isAsSensed ? sensed.map(shownWords).join(', ') : value === null ? '–' : shownWords(value);
  return (
    <>
      <b className="thing" title={thing} onClick={() => select(thing)}>
        {thing}
      </b>
      <span className="attribute" title={attribute}>
        {attribute}
      </span>
      <span className="value">
        <span className="figure" title={words}>
          {words}
        </span>
        {isHidden && (
          <small title="The agent has not sensed it.">
            <EyeOff /> hidden
          </small>
        )}
        {isMisread && <small>sensed {sensed.map(shownWords).join(', ')}</small>}
        {lapsedUs !== null && <small>sensed until {timeWords(lapsedUs)}</small>}
        {row.claims.map((claim) => (
          <ClaimChip key={claim.seq} cell={row} claim={claim} isInList />
        ))}
      </span>
      <History values={row.history} />
    </>
  );
}

function History({ values }: { values: WorldRow['history'] }): ReactNode {
  const numbers = values.filter((value) => value !== null);
  const [least, greatest] = [Math.min(...numbers), Math.max(...numbers)];
  const heightOf = (value: number): number => (greatest > least ? (greatest - value) / (greatest - least) : 0.5);
  const path = values.map((value, at) =>
    value === null ? '' : `${(values[at - 1] ?? null) === null ? 'M' : 'L'}${at} ${heightOf(value)}`,
  );
  return (
    <svg className="history" viewBox={`0 0 ${Math.max(1, values.length - 1)} 1`} preserveAspectRatio="none" aria-hidden>
      <path d={path.join('')} />
    </svg>
  );
}

function ValueForm({ row: { thing, attribute, value }, onDone }: { row: WorldRow; onDone: () => void }): ReactNode {
  const [text, setText] = useState(() => textOf(value));
  return (
    <form
      className="line value-form"
      onKeyDown={({ key }) => key === 'Escape' && onDone()}
      onSubmit={(event) => {
        event.preventDefault();
        void disturb(thing, attribute, typedValue(text, value)).then((isDone) => isDone && onDone());
      }}
    >
      <label>
        <span>
          {possessive(thing)} {attribute}
        </span>
        <input
          className="text-field"
          spellCheck={false}
          autoFocus
          value={text}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setText(target.value)}
        />
      </label>
      <button type="submit" className="button outlined">
        Change
      </button>
    </form>
  );
}
