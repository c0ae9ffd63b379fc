import type { CommandInfo } from './command-info.ts';

export const TIMELINE_COMMANDS = {
  showTimeline: { menu: 'View', title: 'Show Timeline' },
} as const satisfies Record<string, CommandInfo>;
