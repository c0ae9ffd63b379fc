import type { CommandInfo } from './command-info.ts';

export const PROFILER_COMMANDS = {
  showProfiler: { menu: 'View', title: 'Show Profiler' },
  profileRun: { menu: 'Run', title: 'Profile the Whole Run' },
  profileSurge: { menu: 'Run', title: 'Profile the Busiest Stretch' },
  profileShown: { menu: 'Run', title: 'Profile What the Timeline Shows' },
  cancelProfile: { menu: 'Run', title: 'Cancel Profiling' },
  switchMeasure: { menu: 'View', title: 'Switch the Profile Between Work and Wall Time' },
  toggleHeat: { menu: 'View', title: 'Show or Hide the Profile’s Heat' },
} as const satisfies Record<string, CommandInfo>;
