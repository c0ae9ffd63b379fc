import { mapValues } from 'es-toolkit';
import { SPACE_COMMANDS, type SpaceCommand, type WORLD_COMMANDS } from '../../protocol/world-commands.ts';
import { focusPanel, showPanel } from '../shell/layout.ts';
import { notify } from '../shell/notices.ts';
import { togglePlaying } from './playback.ts';
import { useWorldView } from './view.ts';

/** It leaves the keyboard on the picture, whose keys then repeat the command. */
function inSpace(command: SpaceCommand): void {
  const { obeyInSpace } = useWorldView.getState();
  if (obeyInSpace) obeyInSpace(command);
  else notify('info', 'Run a Masterplan with a physical world, and choose Space in the World panel.');
  focusPanel('world', '.space canvas');
}

export const WORLD_ACTIONS: Readonly<Record<keyof typeof WORLD_COMMANDS, () => unknown>> = {
  ...mapValues(SPACE_COMMANDS, (_, command) => () => inSpace(command)),
  showWorld: () => focusPanel('world'),
  playWorld: () => (showPanel('world'), togglePlaying()),
  actInWorld: () => (useWorldView.setState({ isActing: true }), focusPanel('world', '.act select')),
  disturbWorld: () => (useWorldView.setState({ tab: 'things' }), focusPanel('world', '[role="listbox"]')),
};
