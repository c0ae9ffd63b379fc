import type { CommandInfo } from './command-info.ts';

export const COMPARISON_COMMANDS = {
  showComparison: { menu: 'View', title: 'Show Comparison' },
} as const satisfies Record<string, CommandInfo>;
