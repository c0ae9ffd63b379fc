/** Moving the keyboard to something that may have yet to be loaded or drawn, without taking it from the user. */
import { noop } from 'es-toolkit';
import { flushSync } from 'react-dom';

/** Says whether it now has the keyboard. */
type Placing = () => boolean;

/** Where the keyboard was last put on purpose. What a closing dialog or menu hands back does not count. */
let holder: EventTarget | null = null;
let isHandingBack = false;
let lastKey: KeyboardEvent | undefined;
let claims = 0;

export function watchFocus(): void {
  addEventListener('focusin', ({ target }) => void (isHandingBack || (holder = target)), { capture: true });
  addEventListener('keydown', (event) => void (lastKey = event), { capture: true });
}

/**
 * Call it when the user asks, and what it gives once the thing has been told to show.
 * The claim lapses if the keyboard is put anywhere in between, or claimed again.
 */
export function claimFocus(): (place: Placing) => void {
  const [claim, claimedFrom] = [++claims, holder];
  const isSettled = (place: Placing): boolean => claim !== claims || holder !== claimedFrom || place();
  return (place) =>
    // Before the next key can arrive, and failing that after the next layout.
    queueMicrotask(() => {
      // The key that asked must not be typed where the keyboard goes.
      if (lastKey?.eventPhase) lastKey.preventDefault();
      flushSync(noop);
      if (!isSettled(place)) requestAnimationFrame(() => setTimeout(isSettled, 0, place));
    });
}

/** A field's text is selected, as it is by Tab. */
export function focusWhenShown(selector: string, within: ParentNode = document): void {
  claimFocus()(() => {
    const element = within.querySelector<HTMLElement>(selector);
    element?.focus();
    if (element instanceof HTMLInputElement) element.select();
    return element === document.activeElement;
  });
}

/** For a dialog or menu that has closed, unless what it did has placed the keyboard. Claims still stand. */
export function handBack(to: Element | null): void {
  if (document.activeElement !== document.body || !(to instanceof HTMLElement)) return;
  isHandingBack = true;
  to.focus();
  isHandingBack = false;
}
