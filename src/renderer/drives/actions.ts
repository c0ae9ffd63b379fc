import type { AGENT_COMMANDS } from '../../protocol/agent-commands.ts';
import { focusPanel } from '../shell/layout.ts';

export const AGENT_ACTIONS: Readonly<Record<keyof typeof AGENT_COMMANDS, () => unknown>> = {
  showDrives: () => focusPanel('drives'),
  showThresholds: () => focusPanel('thresholds'),
  showMemory: () => focusPanel('memory'),
};
