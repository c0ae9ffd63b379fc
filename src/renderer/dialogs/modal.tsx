import './dialogs.css';
import { Command } from 'cmdk';
import { Dialog } from 'radix-ui';
import type { ReactNode } from 'react';
import { closeDialog, restoreFocus } from './dialogs.ts';

export function Modal({
  title,
  className = '',
  children,
}: {
  title: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content
          className={`dialog nokey ${className}`}
          aria-describedby={undefined}
          onCloseAutoFocus={restoreFocus}
        >
          <Dialog.Title>{title}</Dialog.Title>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** A list of `Choice`s that narrows as the user types. */
export function Chooser({
  prompt,
  nothing,
  children,
}: {
  prompt: string;
  nothing?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Command label={prompt} loop>
      <Command.Input placeholder={prompt} autoFocus />
      <Command.Empty>{nothing ?? 'Nothing matches.'}</Command.Empty>
      <Command.List tabIndex={0}>{children}</Command.List>
    </Command>
  );
}

export function Choice(props: { value: string; onChoose: () => void; children: ReactNode }): ReactNode {
  return (
    <Command.Item className="menu-item" value={props.value} onSelect={props.onChoose}>
      {props.children}
    </Command.Item>
  );
}
