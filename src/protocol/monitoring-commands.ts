import type { CommandInfo } from './command-info.ts';

export const MONITORING_COMMANDS = {
  showMonitoring: { menu: 'View', title: 'Show Self-monitoring' },
} as const satisfies Record<string, CommandInfo>;
