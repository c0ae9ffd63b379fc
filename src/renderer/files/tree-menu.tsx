import { ContextMenu } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import type { CommandId } from '../../protocol/commands.ts';
import { COMMANDS } from '../../protocol/commands.ts';
import { execute } from '../commands/commands.ts';
import { Shortcut } from '../commands/shortcut.tsx';
import { useTree } from './tree.ts';

const FOR_A_ROW: readonly CommandId[] = ['newFile', 'newFolder', 'renameFile', 'deleteFile', 'restoreFile'];
const FOR_THE_FOLDER: readonly CommandId[] = ['newFile', 'newFolder', 'restoreFile'];
/** These hold in the tree only, so the table of commands lacks them. */
const ROW_KEYS: Partial<Record<CommandId, string>> = { renameFile: 'F2', deleteFile: 'Delete' };

/** The menu of the right mouse button and the menu key. Its commands act on the row that was chosen as it opened. */
export function TreeMenu({ children }: { children: ReactNode }): ReactNode {
  const [chosen, setChosen] = useState<string | null>(null);
  const act = (command: CommandId): void => {
    useTree.setState({ chosen });
    execute(command);
  };
  return (
    <ContextMenu.Root modal={false} onOpenChange={(isOpen) => isOpen && setChosen(useTree.getState().chosen)}>
      <ContextMenu.Trigger asChild>{children}</ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content className="menu" aria-label="File commands">
          {(chosen === null ? FOR_THE_FOLDER : FOR_A_ROW).map((command) => (
            <ContextMenu.Item key={command} className="menu-item" onSelect={() => act(command)}>
              <span>{COMMANDS[command].title}</span> <Shortcut command={command} />
              {ROW_KEYS[command] && <kbd className="shortcut">{ROW_KEYS[command]}</kbd>}
            </ContextMenu.Item>
          ))}
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}
