/** Moving the keyboard to something that may have yet to be loaded or drawn, without taking it from the user. */
import { noop } from 'es-toolkit';
import { flushSync } from 'react-dom';

/** Takes a function that tries to place the keyboard, and says whether it could. */
export type Claim = (place: () => boolean) => void;

const MENU = '[role="menu"]';

/** Where the keyboard was last put on purpose. A dialog only borrows it, so neither that nor its return counts. */
let holder: EventTarget | null = null;
let beforeMenu: Element | null = null;
let isHandingBack = false;
let lastKey: KeyboardEvent | undefined;
let claims = 0;
/** Tries the latest claim again. */
let retry = noop;
const changes = new MutationObserver(() => retry());

export function watchFocus(): void {
  const follow = ({ target }: FocusEvent): void => {
    if (isDialogShown()) return;
    if (!isHandingBack) holder = target;
    if (target instanceof Element && !target.closest(MENU)) beforeMenu = target;
  };
  addEventListener('focusin', follow, { capture: true });
  addEventListener('keydown', (event) => void (lastKey = event), { capture: true });
}

/** Goes by the page, where a dialog that has just been closed still has the keyboard until React takes it down. */
export function isDialogShown(): boolean {
  return document.querySelector('.dialog') !== null;
}

/** What has the keyboard or, if that is a menu, what had it before. */
export function focusedOutsideMenus(): Element | null {
  return document.activeElement?.closest(MENU) ? beforeMenu : document.activeElement;
}

/**
 * Call it when the user asks, and what it gives once the thing has been told to show.
 * The claim waits for that thing, and for any dialog. It lapses if the keyboard is put elsewhere, or claimed again.
 */
export function claimFocus(): Claim {
  const [claim, from] = [++claims, holder];
  return (place) =>
    beforeNextKey(() => {
      if (claim !== claims) return;
      retry = pursue(claim, from, place);
      changes.observe(document.body, { childList: true, subtree: true });
      retry();
      requestAnimationFrame(() => setTimeout(() => retry()));
    });
}

/** A panel may replace what was given the keyboard, and it is then placed again. */
function pursue(claim: number, from: EventTarget | null, place: () => boolean): () => void {
  let placed: Element | null = null;
  return () => {
    if (claim !== claims || holder !== from) return changes.disconnect();
    const isKept = placed !== null && (placed.isConnected || document.activeElement !== document.body);
    if (isKept || isDialogShown()) return;
    placed = place() ? document.activeElement : null;
    from = holder;
  };
}

/** With the page as React would next draw it. The key that is being handled is not typed where the keyboard goes. */
export function beforeNextKey(move: () => void): void {
  queueMicrotask(() => {
    if (lastKey?.eventPhase) lastKey.preventDefault();
    flushSync(noop);
    move();
  });
}

/** Says whether it took the keyboard. A field's text is selected, as it is by Tab. */
export function focusOn(element: Element | null | undefined): boolean {
  if (element instanceof HTMLElement) element.focus();
  if (element instanceof HTMLInputElement) element.select();
  return element === document.activeElement;
}

/** For a dialog or menu that has closed, unless what it did has placed the keyboard. */
export function handBack(to: Element | null): void {
  if (document.activeElement !== document.body || !(to instanceof HTMLElement)) return;
  isHandingBack = true;
  to.focus();
  isHandingBack = false;
}

/** Not if the keyboard is claimed at the same stroke: what is typed while that loads is not for `to`. */
export function handBackSoon(to: Element | null): void {
  const before = claims;
  beforeNextKey(() => claims === before && handBack(to));
}
