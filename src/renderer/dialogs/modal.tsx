import './dialogs.css';
import { Command } from 'cmdk';
import { Dialog } from 'radix-ui';
import { useRef, useState, type ReactNode } from 'react';
import { closeDialog, keepFocusAt } from './dialogs.ts';

export function Modal({
  title,
  className = '',
  children,
}: {
  title: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  // Radix's own trap knows nothing of a control that took the focus as it was mounted.
  const focused = useRef<HTMLElement>(null);
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content
          className={`dialog nokey ${className}`}
          aria-describedby={undefined}
          onFocus={({ target }) => (focused.current = target)}
          onFocusOutside={() => keepFocusAt(focused.current)}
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
  isLoading = false,
  revision,
  children,
}: {
  prompt: string;
  nothing?: string;
  isLoading?: boolean;
  /** Changes when the choices do. */
  revision?: string | null;
  children: ReactNode;
}): ReactNode {
  const [typed, setTyped] = useState('');
  // If choices arrive together with a key, cmdk selects the first before it has filtered them. So it starts afresh.
  return (
    <Command key={`${isLoading} ${revision}`} label={prompt} loop>
      <Command.Input placeholder={prompt} value={typed} onValueChange={setTyped} autoFocus />
      {!isLoading && <Command.Empty>{nothing ?? 'Nothing matches.'}</Command.Empty>}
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
