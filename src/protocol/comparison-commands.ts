import type { CommandInfo } from './command-info.ts';

export const COMPARISON_COMMANDS = {
  showComparison: { menu: 'View', title: 'Show Comparison' },
  compareCountermeasures: { menu: 'Run', title: 'Compare Countermeasures' },
  cancelComparison: { menu: 'Run', title: 'Cancel the Comparison' },
  runPolicy: { menu: 'Run', title: 'Run with the Chosen Countermeasure' },
  keepPolicy: { menu: 'Run', title: 'Keep the Chosen Countermeasure' },
} as const satisfies Record<string, CommandInfo>;
