import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CommandId } from '../../protocol/commands.ts';
import { COMMANDS } from '../../protocol/commands.ts';
import { execute } from './commands.ts';
import { shortcutOf } from './shortcut.tsx';

interface Props {
  readonly command: CommandId;
  readonly icon: LucideIcon;
  readonly className?: string;
  readonly disabled?: boolean;
  /** Without them the button is its icon, named after the command. */
  readonly children?: ReactNode;
}

export function CommandButton({ command, icon: Icon, className = '', disabled, children }: Props): ReactNode {
  const { title } = COMMANDS[command];
  const keys = shortcutOf(command);
  return (
    <button
      type="button"
      className={`button ${children ? className : 'icon-only'}`}
      title={keys === undefined ? title : `${title} (${keys})`}
      aria-label={children ? undefined : title}
      disabled={disabled}
      onClick={() => execute(command)}
    >
      <Icon />
      {children}
    </button>
  );
}
