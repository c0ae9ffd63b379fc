import type { CommandInfo } from './command-info.ts';

export const AGENT_COMMANDS = {
  showDrives: { menu: 'View', title: 'Show Drives' },
  showThresholds: { menu: 'View', title: 'Show Thresholds' },
  showMemory: { menu: 'View', title: 'Show Memory' },
} as const satisfies Record<string, CommandInfo>;
