import type { CommandInfo } from './command-info.ts';

export const MONITORING_COMMANDS = {
  showMonitoring: { menu: 'View', title: 'Show Self-monitoring' },
  runBudgeted: { menu: 'Run', title: 'Run on the Budgeted Clock' },
  previousCountermeasure: { menu: 'Run', title: 'Seek to the Previous Countermeasure' },
  nextCountermeasure: { menu: 'Run', title: 'Seek to the Next Countermeasure' },
  resetCountermeasures: { menu: 'Run', title: 'Reset the Countermeasures Set by Hand' },
} as const satisfies Record<string, CommandInfo>;
