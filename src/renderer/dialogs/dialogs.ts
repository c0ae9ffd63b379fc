/** Which dialog is open. There is at most one. */
import { cloneElement, type ReactElement } from 'react';
import { create } from 'zustand';

export const useDialog = create<{ open: ReactElement | null }>(() => ({ open: null }));

let focusedBefore: Element | null = null;
let shown = 0;

/** Each starts afresh, even in the place of another of its kind. */
export function showDialog(dialog: ReactElement): void {
  if (useDialog.getState().open === null) focusedBefore = document.activeElement;
  useDialog.setState({ open: cloneElement(dialog, { key: ++shown }) });
}

export function closeDialog(): void {
  useDialog.setState({ open: null });
}

/** Gives the focus back after a dialog, unless what the dialog did has placed it. */
export function restoreFocus(): void {
  if (document.activeElement === document.body && focusedBefore instanceof HTMLElement) focusedBefore.focus();
}
