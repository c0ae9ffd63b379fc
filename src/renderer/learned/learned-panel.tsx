import './learned.css';
import { FileInput, Microscope } from 'lucide-react';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { timeWords } from '../../engine/trace/fact-words.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { KINDS } from '../graph/kinds.ts';
import { useSelection } from '../graph/selection.ts';
import { useRecordings } from '../recording/recording.ts';
import { useVisible } from '../recording/use-query.ts';
import { Empty } from '../shell/empty.tsx';
import { toggleEvidence, toggleExpanded, useChoice } from './choice.ts';
import { EvidenceView } from './evidence.tsx';
import { LearnedList } from './learned-list.tsx';
import { useLearning, type Item } from './learning.ts';
import { NothingLearned } from './nothing-learned.tsx';
import { familiesOf, ORDERS, rowsOf, type Order, type Row } from './rows.ts';
import { STATE_WORDS } from './standing.tsx';

export function LearnedPanel(): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const isVisible = useVisible(panel);
  return (
    <div ref={panel} className="panel learned" role="group" aria-label="Learned" tabIndex={0}>
      {isVisible && <Contents />}
    </div>
  );
}

function Contents(): ReactNode {
  const rows = useLearnedRows();
  const { filter, showsEvidence } = useChoice();
  const selected = useSelection(({ key }) => key);
  const item = useLearning(({ items }) => items.get(selected ?? '')) ?? rows[0]?.item;
  const isEmpty = useLearning(({ items }) => items.size === 0) || (rows.length === 0 && filter === '');
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // In a small panel the list and the evidence replace each other, and with them whatever had the keyboard.
    const parts = [...(body.current?.querySelectorAll<HTMLElement>(':scope > [tabindex]') ?? [])];
    const isLost = parts.some((part) => part.contains(document.activeElement) && !part.checkVisibility());
    if (isLost) parts.find((part) => part.checkVisibility())?.focus();
  }, [showsEvidence]);
  return (
    <>
      <LostStart />
      {isEmpty ? <NothingLearned /> : <Tools />}
      {!isEmpty && (
        <div
          ref={body}
          className="learned-body"
          data-evidence={showsEvidence && item !== undefined}
          onKeyDown={({ key }) => key === 'Escape' && useChoice.setState({ showsEvidence: false })}
        >
          {rows.length > 0 ? <LearnedList rows={rows} /> : <Empty>Nothing matches. Try fewer words.</Empty>}
          {item && <EvidenceView key={item.name} item={item} />}
        </div>
      )}
    </>
  );
}

function useLearnedRows(): Row[] {
  const { items, schemas } = useLearning();
  const { order, filter, expanded, chosen } = useChoice();
  const families = useMemo(() => familiesOf(items), [items]);
  const rows = useMemo(() => {
    const wordsOf = ({ name, kind, state }: Item): string =>
      `${name} ${KINDS[kind].label} ${STATE_WORDS[state]} ${schemas.get(name)?.reading ?? ''}`;
    return rowsOf(families, { order, filter, expanded, chosen }, wordsOf);
  }, [families, schemas, order, filter, expanded, chosen]);
  const selected = useSelection(({ key }) => key);
  useEffect(() => {
    // What is selected elsewhere may be folded away here.
    const holding = familiesOf(useLearning.getState().items)
      .filter(({ members }) => members.some(({ name }) => name === selected))
      .map(({ head }) => head.name);
    const { lead, expanded: open } = useChoice.getState();
    if (lead === null && holding[0] && !holding.some((name) => open.has(name))) toggleExpanded(holding[0]);
  }, [selected]);
  return rows;
}

function Tools(): ReactNode {
  const { order, filter, chosen, showsEvidence } = useChoice();
  const count = useLearning(({ items }) => [...chosen].filter((name) => items.has(name)).length);
  const fault = useLearning((learning) => learning.fault);
  return (
    <>
      <div className="learned-tools">
        <input
          className="text-field"
          type="search"
          aria-label="Filter what was learned"
          placeholder="Filter"
          value={filter}
          onChange={({ target }) => useChoice.setState({ filter: target.value, showsEvidence: false })}
        />
        <select
          aria-label="Sort by"
          value={order}
          onChange={({ target }) => useChoice.setState({ order: target.value as Order })}
        >
          {Object.entries(ORDERS).map(([value, title]) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </select>
        <button
          type="button"
          className="button icon-only swap"
          title="Evidence (Enter)"
          aria-label="Evidence"
          aria-pressed={showsEvidence}
          onClick={toggleEvidence}
        >
          <Microscope />
        </button>
        <CommandButton command={count > 0 ? 'promoteSelected' : 'promoteAll'} icon={FileInput} className="outlined">
          Promote {count > 0 ? count : 'all'}
        </CommandButton>
      </div>
      {fault !== null && <p className="panel-note">{fault}</p>}
    </>
  );
}

function LostStart(): ReactNode {
  const startUs = useRecordings(({ current }) => current?.open?.startUs ?? 0);
  if (startUs === 0) return null;
  return <p className="panel-note">Listed from {timeWords(startUs)}. Promote All also brings what came before.</p>;
}
