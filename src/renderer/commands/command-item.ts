import { COMMANDS, type CommandId } from '../../protocol/commands.ts';
import type { Item } from '../shell/menu.tsx';
import { execute } from './commands.ts';
import { shortcutOf } from './shortcut.tsx';

/** `keys` are for a command that has keys of its own within a panel. */
export function commandItem(command: CommandId, keys = shortcutOf(command)): Item {
  return { title: COMMANDS[command].title, keys, act: () => execute(command) };
}
