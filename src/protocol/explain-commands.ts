import type { CommandInfo } from './command-info.ts';

export const EXPLAIN_COMMANDS = {
  showExplain: { menu: 'View', title: 'Show Explain' },
  why: { menu: 'Run', title: 'Why Did This Act?', keys: ['Alt+Y'] },
  whyNot: { menu: 'Run', title: 'Why Did This Not Act?', keys: ['Shift+Alt+Y'] },
  explainFailure: { menu: 'Run', title: 'Explain the First Failure' },
  whyNotLearned: { menu: 'Run', title: 'Why Was Nothing Learned Here?' },
  previousQuestion: { menu: 'Run', title: 'Go to the Previous Question' },
  nextQuestion: { menu: 'Run', title: 'Go to the Next Question' },
  toggleDerivation: { menu: 'Run', title: 'Show the Derivation in Words or as a Graph' },
} as const satisfies Record<string, CommandInfo>;
