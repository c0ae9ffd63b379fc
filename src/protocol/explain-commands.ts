import type { CommandInfo } from './command-info.ts';

export const EXPLAIN_COMMANDS = {
  showExplain: { menu: 'View', title: 'Show Explain' },
} as const satisfies Record<string, CommandInfo>;
