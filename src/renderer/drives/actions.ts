import type { AGENT_COMMANDS } from '../../protocol/agent-commands.ts';
import { focusPanel } from '../shell/layout.ts';
import { keepAll, revertAll } from '../thresholds/keep.ts';
import { muteSelected, resetDrives } from './overrule.ts';

export const AGENT_ACTIONS: Readonly<Record<keyof typeof AGENT_COMMANDS, () => unknown>> = {
  showDrives: () => focusPanel('drives'),
  showThresholds: () => focusPanel('thresholds'),
  showMemory: () => focusPanel('memory'),
  muteDrive: muteSelected,
  resetDrives,
  keepThresholds: keepAll,
  revertThresholds: revertAll,
};
