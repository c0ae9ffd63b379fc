import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { CommandId } from '../../protocol/commands.ts';
import { COMMAND_IDS, COMMANDS } from '../../protocol/commands.ts';
import { execute, isAvailable } from '../commands/commands.ts';
import { Shortcut } from '../commands/shortcut.tsx';
import { GRAPH_KEYS } from '../graph/keys.ts';
import { TIMELINE_KEYS } from '../timeline/keys.ts';
import { useWorkspace } from '../workspace/workspace.ts';
import { SPACE_KEYS } from '../world/space-keys.ts';
import { closeDialog, restoreFocus } from './dialogs.ts';
import { Choice, Chooser, Modal } from './modal.tsx';

export function Palette(): ReactNode {
  // A project may still be opening, and most commands come with it.
  const folder = useWorkspace((workspace) => workspace.folder);
  const panelKeys: Partial<Record<CommandId, string>> = { ...GRAPH_KEYS, ...TIMELINE_KEYS, ...SPACE_KEYS };
  return (
    <Modal title="Commands">
      <Chooser prompt="Type a command" revision={folder}>
        {COMMAND_IDS.filter((command) => command !== 'palette' && isAvailable(command)).map((command) => (
          <Choice key={command} value={COMMANDS[command].title} onChoose={() => choose(command)}>
            <span>{COMMANDS[command].title}</span> <Shortcut command={command} />
            {panelKeys[command] && (
              <kbd className="shortcut" title="While its panel has the keyboard">
                {panelKeys[command]}
              </kbd>
            )}
          </Choice>
        ))}
      </Chooser>
    </Modal>
  );
}

function choose(command: CommandId): void {
  // Undo and its like act on whatever has the focus, which must no longer be the palette.
  flushSync(closeDialog);
  restoreFocus();
  execute(command);
}
