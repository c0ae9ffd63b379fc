/** Whether Help is open, and what it has shown. The manual itself is loaded only once it is. */
import { clamp, isEqual } from 'es-toolkit';
import { create } from 'zustand';
import { focusedOutsideMenus } from '../shell/focus.ts';
import type { Place } from './manual.ts';

export type Subject =
  | { readonly kind: 'contents'; readonly query: string }
  | { readonly kind: 'page'; readonly place: Place }
  | { readonly kind: 'problem'; readonly code: string };

/** One step of the history. */
export interface Visit {
  readonly subject: Subject;
  /** Where the reader left it. Nothing is drawn from this, so it changes in place. */
  scrollTop?: number;
}

interface Help {
  readonly isOpen: boolean;
  readonly isWide: boolean;
  readonly earlier: readonly Visit[];
  readonly current: Visit;
  readonly later: readonly Visit[];
}

const MOST_VISITS = 100;

export const useHelp = create<Help>(() => ({
  isOpen: false,
  isWide: false,
  earlier: [],
  current: { subject: { kind: 'contents', query: '' } },
  later: [],
}));

let focusedBefore: Element | null = null;

function isInHelp(): boolean {
  return Boolean(document.activeElement?.closest('.help'));
}

/** Help may have yet to be loaded, and what is typed meanwhile is not for the editor. */
function leaveFocused(): void {
  focusedBefore = focusedOutsideMenus();
  if (!useHelp.getState().isOpen && focusedBefore instanceof HTMLElement) focusedBefore.blur();
}

export function visit(subject: Subject): void {
  if (!isInHelp()) leaveFocused();
  useHelp.setState(({ earlier, current }) => {
    // The letters of a query are one step.
    const isSameStep = isEqual(subject, current.subject) || (isSearch(subject) && isSearch(current.subject));
    const past = isSameStep ? earlier : [...earlier, current].slice(-MOST_VISITS);
    return { isOpen: true, earlier: past, current: { subject }, later: [] };
  });
}

function isSearch(subject: Subject): boolean {
  return subject.kind === 'contents' && subject.query !== '';
}

/** `link` is as a page under docs/ would write it. */
export function showTopic(link: string): void {
  const [name, anchor] = link.split('#');
  visit({ kind: 'page', place: { page: `docs/${name}`, anchor } });
}

export function explainCode(code: string): void {
  visit({ kind: 'problem', code });
}

export function step(by: -1 | 1): void {
  useHelp.setState(({ earlier, current, later }) => {
    const all = [...earlier, current, ...later];
    const at = clamp(earlier.length + by, 0, all.length - 1);
    return { earlier: all.slice(0, at), current: all[at] ?? current, later: all.slice(at + 1) };
  });
}

/** Opens Help where it was left, or takes the keyboard there. From inside, it closes it. */
export function toggleHelp(): void {
  if (isInHelp()) return closeHelp();
  leaveFocused();
  useHelp.setState(({ current }) => ({ isOpen: true, current: { ...current } }));
}

export function closeHelp(): void {
  useHelp.setState({ isOpen: false });
  if (focusedBefore instanceof HTMLElement) focusedBefore.focus();
}
