import type { CommandInfo } from './command-info.ts';

export const RECORDING_COMMANDS = {
  showRecordings: { menu: 'View', title: 'Show Recordings' },
} as const satisfies Record<string, CommandInfo>;
