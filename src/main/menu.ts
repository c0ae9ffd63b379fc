import type { MenuItemConstructorOptions } from 'electron';
import { Menu } from 'electron';
import type { CommandInfo } from '../protocol/command-info.ts';
import type { CommandId } from '../protocol/commands.ts';
import { COMMAND_IDS, COMMANDS } from '../protocol/commands.ts';

type Item = MenuItemConstructorOptions;

const SEPARATOR: Item = { type: 'separator' };

/** Undo, Redo and Select All are commands of the page, because Electron's roles for them bypass the editor. */
const ROLES: readonly (readonly [CommandInfo['menu'], readonly Item[]])[] = [
  ['File', process.platform === 'darwin' ? [] : [SEPARATOR, { role: 'quit' }]],
  ['Edit', [SEPARATOR, { role: 'cut' }, { role: 'copy' }, { role: 'paste' }]],
  ['View', [SEPARATOR, { role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }]],
  ['Graph', []],
  ['Run', []],
  ['Help', []],
];

export function buildMenu(execute: (command: CommandId) => void): Menu {
  const item = (id: CommandId): Item => ({
    label: COMMANDS[id].title,
    accelerator: COMMANDS[id].keys?.[0]?.replace('Mod', 'CmdOrCtrl'),
    // The page handles the keys, as it does in a browser. The menu only shows them.
    registerAccelerator: false,
    click: () => execute(id),
  });
  const menus = ROLES.map(([label, roles]): Item => {
    return { label, submenu: [...COMMAND_IDS.filter((id) => COMMANDS[id].menu === label).map(item), ...roles] };
  });
  return Menu.buildFromTemplate(
    process.platform === 'darwin' ? [{ role: 'appMenu' }, ...menus.toSpliced(-1, 0, { role: 'windowMenu' })] : menus,
  );
}
