import { mapValues } from 'es-toolkit';
import { ChevronDown, CircleHelp, Moon, Search, Sun } from 'lucide-react';
import { basename } from 'pathe';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import icon from '../../../resources/icons/icon.svg';
import type { CommandId } from '../../protocol/commands.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { commandItem } from '../commands/command-item.ts';
import { Shortcut } from '../commands/shortcut.tsx';
import { exampleAt } from '../connection/environment.ts';
import { RunControls } from '../run/run-controls.tsx';
import { useWorkspace } from '../workspace/workspace.ts';
import { Choices } from './choices.tsx';
import { choosePreset, usePreset } from './layout.ts';
import { Items, Menu } from './menu.tsx';
import { PRESETS } from './presets.ts';
import { useTheme } from './theme.ts';

const PRODUCT = 'Masterplan Workbench';
const PROJECT_COMMANDS: readonly CommandId[] = [
  'newFile',
  'goToFile',
  'save',
  'saveAll',
  'showSettings',
  'newProject',
  'openFolder',
  'openRecent',
  'welcome',
];

export function Toolbar(): ReactNode {
  const folder = useWorkspace((workspace) => workspace.folder);
  const theme = useTheme((state) => state.theme);
  return (
    <header className="toolbar">
      <img src={icon} alt="" width={22} height={22} />
      {folder === null ? <b>{PRODUCT}</b> : <ProjectMenu folder={folder} />}
      {folder !== null && <RunControls />}
      <span className="spacer" />
      {folder !== null && <Presets />}
      <CommandButton command="palette" icon={Search} className="outlined">
        Commands <Shortcut command="palette" />
      </CommandButton>
      <CommandButton command="toggleTheme" icon={theme === 'dark' ? Sun : Moon} />
      <CommandButton command="help" icon={CircleHelp} />
    </header>
  );
}

function Presets(): ReactNode {
  const preset = usePreset((state) => state.preset);
  return (
    <Choices label="Layout" options={mapValues(PRESETS, ({ title }) => title)} value={preset} onChange={choosePreset} />
  );
}

function ProjectMenu({ folder }: { folder: string }): ReactNode {
  const example = exampleAt(folder);
  const name = example?.title ?? basename(folder);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button project" title={folder}>
        <b>{name}</b>
        {example && <small title="Your first edit makes a copy">example</small>}
        <ChevronDown className="muted" />
      </DropdownMenu.Trigger>
      <Menu>
        <Items sections={[PROJECT_COMMANDS.map((command) => commandItem(command))]} />
      </Menu>
    </DropdownMenu.Root>
  );
}
