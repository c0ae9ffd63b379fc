import type { ReactNode } from 'react';
import type { CommandId } from '../../protocol/commands.ts';
import { COMMANDS } from '../../protocol/commands.ts';

const MODIFIER = navigator.userAgent.includes('Macintosh') ? '⌘' : 'Ctrl';

export function shortcutOf(command: CommandId): string | undefined {
  return COMMANDS[command].keys?.[0]?.replace('Mod', MODIFIER);
}

export function Shortcut({ command }: { command: CommandId }): ReactNode {
  const keys = shortcutOf(command);
  return keys && <kbd className="shortcut">{keys}</kbd>;
}
