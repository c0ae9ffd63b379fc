import type { WORLD_COMMANDS } from '../../protocol/world-commands.ts';
import { focusPanel, showPanel } from '../shell/layout.ts';
import { togglePlaying } from './playback.ts';
import { useWorldView } from './view.ts';

/** The panel may have yet to be laid out. */
function focusWithin(selector: string): void {
  showPanel('world');
  requestAnimationFrame(() => setTimeout(() => document.querySelector<HTMLElement>(`.world ${selector}`)?.focus()));
}

export const WORLD_ACTIONS: Readonly<Record<keyof typeof WORLD_COMMANDS, () => unknown>> = {
  showWorld: () => focusPanel('world'),
  playWorld: () => (showPanel('world'), togglePlaying()),
  actInWorld: () => (useWorldView.setState({ isActing: true }), focusWithin('.act select')),
  disturbWorld: () => (useWorldView.setState({ tab: 'things' }), focusWithin('[role="listbox"]')),
};
