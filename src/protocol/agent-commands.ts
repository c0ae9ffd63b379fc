import type { CommandInfo } from './command-info.ts';

export const AGENT_COMMANDS = {
  showDrives: { menu: 'View', title: 'Show Drives' },
  showThresholds: { menu: 'View', title: 'Show Thresholds' },
  showMemory: { menu: 'View', title: 'Show Memory' },
  muteDrive: { menu: 'Run', title: 'Mute or Unmute the Selected Drive' },
  resetDrives: { menu: 'Run', title: 'Reset All Drives' },
  keepThresholds: { menu: 'Run', title: 'Keep All Moved Thresholds' },
  revertThresholds: { menu: 'Run', title: 'Revert All Moved Thresholds' },
} as const satisfies Record<string, CommandInfo>;
