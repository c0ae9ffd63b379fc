import type { CommandInfo } from './command-info.ts';

export const PROFILER_COMMANDS = {
  showProfiler: { menu: 'View', title: 'Show Profiler' },
} as const satisfies Record<string, CommandInfo>;
