import './help-panel.css';
import { ArrowLeft, ArrowRight, Maximize2, TableOfContents, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useLayoutEffect, useMemo, useRef } from 'react';
import { Empty } from '../shell/empty.tsx';
import { IconButton } from '../shell/icon-button.tsx';
import { Contents, Results } from './contents.tsx';
import { closeHelp, step, type Subject, useHelp, visit } from './help.ts';
import type { Place } from './manual.ts';
import { PageView } from './page-view.tsx';
import { MANUAL } from './pages.ts';
import { revealPlace } from './reveal.ts';
import { explanationOf } from './search.ts';

function placeFor(subject: Subject): Place | undefined {
  if (subject.kind === 'contents') return undefined;
  return subject.kind === 'page' ? subject.place : explanationOf(MANUAL, subject.code);
}

export function HelpPanel(): ReactNode {
  const current = useHelp((help) => help.current);
  const { subject } = current;
  const place = useMemo(() => placeFor(subject), [subject]);
  const field = useRef<HTMLInputElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (element === null) return;
    revealPlace(element, place);
    if (current.scrollTop !== undefined) element.scrollTop = current.scrollTop;
    (subject.kind === 'contents' ? field.current : element)?.focus({ preventScroll: true });
  }, [current, subject, place]);
  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- The keys of the controls within.
    <div className="panel help-panel nokey" onKeyDown={(event) => handleKey(event, field.current)}>
      <header>
        <HistoryButtons />
        <input
          ref={field}
          type="search"
          className="text-field"
          aria-label="Search the manual"
          placeholder="Search the manual"
          value={subject.kind === 'contents' ? subject.query : ''}
          onChange={({ target }) => visit({ kind: 'contents', query: target.value })}
        />
        <PaneButtons />
      </header>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls by the keyboard. */}
      <div ref={scroller} className="help-body" tabIndex={0} onScroll={keepScroll} onClickCapture={keepScroll}>
        <Body subject={subject} place={place} />
      </div>
    </div>
  );
}

/** At a click too, since the event of a scroll comes a frame late. */
function keepScroll({ currentTarget }: SyntheticEvent): void {
  useHelp.getState().current.scrollTop = currentTarget.scrollTop;
}

function Body({ subject, place }: { subject: Subject; place: Place | undefined }): ReactNode {
  if (subject.kind === 'contents') return subject.query.trim() ? <Results query={subject.query} /> : <Contents />;
  const page = place && MANUAL.get(place.page);
  if (page !== undefined) return <PageView key={page.path} page={page} />;
  return <Empty>The manual has no page {place?.page}.</Empty>;
}

function HistoryButtons(): ReactNode {
  const { earlier, later } = useHelp();
  return (
    <>
      <IconButton label="Back" icon={ArrowLeft} disabled={earlier.length === 0} onClick={() => step(-1)} />
      <IconButton label="Forward" icon={ArrowRight} disabled={later.length === 0} onClick={() => step(1)} />
      <IconButton label="Contents" icon={TableOfContents} onClick={() => visit({ kind: 'contents', query: '' })} />
    </>
  );
}

function PaneButtons(): ReactNode {
  const isWide = useHelp((help) => help.isWide);
  return (
    <>
      <IconButton
        label="Widen Help"
        icon={Maximize2}
        isOn={isWide}
        onClick={() => useHelp.setState({ isWide: !isWide })}
      />
      <IconButton label="Close Help" icon={X} onClick={closeHelp} />
    </>
  );
}

function handleKey(event: KeyboardEvent<HTMLElement>, field: HTMLInputElement | null): void {
  const action = actionOf(event, field);
  if (action === undefined) return;
  event.preventDefault();
  action();
}

function actionOf(event: KeyboardEvent<HTMLElement>, field: HTMLInputElement | null): (() => void) | undefined {
  const { key, altKey, target, currentTarget } = event;
  const isTyping = target === field;
  if (key === 'Escape') return isTyping && field.value !== '' ? undefined : closeHelp;
  if (key === '/' && !isTyping) return () => field?.focus();
  if (altKey && (key === 'ArrowLeft' || key === 'ArrowRight')) return () => step(key === 'ArrowLeft' ? -1 : 1);
  const entries = [field, ...currentTarget.querySelectorAll<HTMLElement>('.help-list a')];
  const at = entries.findIndex((entry) => entry === target);
  if (key === 'Enter' && isTyping) return () => entries[1]?.click();
  if (at < 0 || (key !== 'ArrowDown' && key !== 'ArrowUp')) return undefined;
  return () => entries[at + (key === 'ArrowDown' ? 1 : -1)]?.focus();
}
