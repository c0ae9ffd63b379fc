import type { CommandInfo } from './command-info.ts';

export const LEARNED_COMMANDS = {
  showLearned: { menu: 'View', title: 'Show Learned' },
} as const satisfies Record<string, CommandInfo>;
