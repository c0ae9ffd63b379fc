/** Which dialog is open. There is at most one. */
import { cloneElement, type ReactElement } from 'react';
import { create } from 'zustand';
import { focusedOutsideMenus, handBack, handBackSoon, isDialogShown } from '../shell/focus.ts';

export const useDialog = create<{ open: ReactElement | null }>(() => ({ open: null }));

let focusedBefore: Element | null = null;
let shown = 0;

/** Each starts afresh, even in the place of another of its kind. */
export function showDialog(dialog: ReactElement): void {
  if (!isDialogShown()) focusedBefore = focusedOutsideMenus();
  useDialog.setState({ open: cloneElement(dialog, { key: ++shown }) });
}

export function closeDialog(): void {
  useDialog.setState({ open: null });
  handBackSoon(focusedBefore);
}

export function restoreFocus(): void {
  handBack(focusedBefore);
}

/** Something behind the dialog has taken the keyboard. It must wait for it until the dialog closes. */
export function keepFocusAt(control: HTMLElement | null): void {
  if (useDialog.getState().open === null) return;
  focusedBefore = document.activeElement;
  control?.focus();
}
