import type { CommandInfo } from './command-info.ts';

export const AUTHORING_COMMANDS = {
  showInspector: { menu: 'View', title: 'Show Inspector' },
} as const satisfies Record<string, CommandInfo>;
