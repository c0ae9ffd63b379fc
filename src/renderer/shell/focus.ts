/** Moving the keyboard to something that may have yet to be loaded or drawn, without taking it from the user. */
import { noop } from 'es-toolkit';
import { flushSync } from 'react-dom';

/** Takes a function that tries to place the keyboard, and says whether it could. */
export type Claim = (place: () => boolean) => void;

const DIALOG = '.dialog';

/** Where the keyboard was last put on purpose. A dialog only borrows it, so neither that nor its return counts. */
let holder: EventTarget | null = null;
let isHandingBack = false;
let lastKey: KeyboardEvent | undefined;
let claims = 0;
let afterDialog = noop;

export function watchFocus(): void {
  const follow = ({ target }: FocusEvent): void => {
    if (!isHandingBack && !document.querySelector(DIALOG)) holder = target;
  };
  addEventListener('focusin', follow, { capture: true });
  addEventListener('keydown', (event) => void (lastKey = event), { capture: true });
}

/**
 * Call it when the user asks, and what it gives once the thing has been told to show.
 * The claim waits while a dialog is open. It lapses if the keyboard is put anywhere else, or claimed again.
 */
export function claimFocus(): Claim {
  const [claim, claimedFrom] = [++claims, holder];
  const isSettled = (place: () => boolean): boolean => {
    if (claim !== claims || holder !== claimedFrom) return true;
    if (!document.querySelector(DIALOG)) return place();
    afterDialog = () => take(place);
    return true;
  };
  const take: Claim = (place) =>
    beforeNextKey(() => isSettled(place) || requestAnimationFrame(() => setTimeout(isSettled, 0, place)));
  return take;
}

/** With the page as React would next draw it. The key that is being handled is not typed where the keyboard goes. */
export function beforeNextKey(move: () => unknown): void {
  queueMicrotask(() => {
    if (lastKey?.eventPhase) lastKey.preventDefault();
    flushSync(noop);
    move();
  });
}

/** A field's text is selected, as it is by Tab. */
export function focusWhenShown(selector: string, take = claimFocus(), within: ParentNode = document): void {
  take(() => {
    const element = within.querySelector<HTMLElement>(selector);
    element?.focus();
    if (element instanceof HTMLInputElement) element.select();
    return element === document.activeElement;
  });
}

/** For a dialog or menu that has closed, unless what it did has placed the keyboard. */
export function handBack(to: Element | null): void {
  afterDialog();
  afterDialog = noop;
  if (document.activeElement !== document.body || !(to instanceof HTMLElement)) return;
  isHandingBack = true;
  to.focus();
  isHandingBack = false;
}
