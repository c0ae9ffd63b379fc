import type { CommandInfo } from './command-info.ts';

export const WORLD_COMMANDS = {
  showWorld: { menu: 'View', title: 'Show World' },
  playWorld: { menu: 'Run', title: 'Play or Pause the Recorded World' },
  actInWorld: { menu: 'Run', title: 'Act in the Agent’s Place' },
  disturbWorld: { menu: 'Run', title: 'Disturb the World' },
} as const satisfies Record<string, CommandInfo>;
